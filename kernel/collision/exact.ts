// A contact as an element of a direct solve. Along its normal it is a very stiff spring, switched on and off from
// round to round. Across it, it is a damper whose strength is set to give Coulomb's force at the last slip.
import { addScaled, put, VECTOR } from "../doubles";
import { Element, ParticleFlag, Particles } from "../generated/layout";
import { add, get, HAS_Z, set, splat, sub } from "../lanes";
import { addBlock, addOuter } from "../matrix";
import { blockField } from "../plan";
import { greater, inner, lesser, sizeOf } from "../quads";
import { intAt, QUAD, quadXY, quadZ, scaled, spare, toQuad, withoutSpare } from "../state";
import { blockAt, vectorAt } from "../system";
import { weighted } from "./closest";
import { Contact, has, mark, relativeMove, State, sumOver } from "./contact";
import { reflag } from "./materials";

/** Stiffnesses, in masses of all that is being solved. Under its own weight that sinks 0.1 kicks, and creeps 1e-4. */
const PRESSING: f32 = 10;
const STICKING: f32 = 1e4;
/** A switch that would move things by less than this share of the radius is not worth another round. */
const SLIGHT: f32 = 1e-3;
/** Rounds in which any number of contacts may switch on. See `freeShare`. */
const FREE_ROUNDS = 3;
/** Friction that is this many times too strong is worth another round, among the first few. */
const OVERGRIP: f32 = 1.25;
const FRICTION_ROUNDS = 3;

/** The share of an island's kinetic energy that its contacts may add in a substep. They take as much in the next. */
const STRAY_WORK: f32 = 0.01;

function contactOf(element: usize): usize {
  return load<usize>(element + Element.id);
}

function acrossNormal(contact: usize, move: v128): v128 {
  const normal = get(contact + Contact.normal);
  return sub(move, scaled(normal, inner(move, normal)));
}

function gapAfter(contact: usize, move: v128): f32 {
  return load<f32>(contact + Contact.gap) + inner(move, get(contact + Contact.normal));
}

/** Before the first round. */
export function beginContact(contact: usize): void {
  const move = relativeMove(contact);
  const wasPressed = load<f32>(contact + Contact.impulse) > 0;
  mark(contact, State.active, wasPressed || gapAfter(contact, move) < 0);
  const isGuided = wasPressed && load<i32>(contact + 4) < 0 && load<i32>(contact) > 0;
  if (isGuided) reflag(load<i32>(contact), 0, ParticleFlag.guided);
  if (!wasPressed) store<f32>(contact + Contact.slip, sizeOf(acrossNormal(contact, move)));
}

function gripOf(contact: usize, mass: f32): f32 {
  if (has(contact, State.slider)) return PRESSING * mass;
  const impulse = load<f32>(contact + Contact.impulse);
  const slip = load<f32>(contact + Contact.slip);
  const holds = STICKING * mass * slip < load<f32>(contact + Contact.staticFriction) * impulse;
  return holds
    ? STICKING * mass
    : lesser(STICKING * mass, (load<f32>(contact + Contact.slidingFriction) * impulse) / (slip + 1e-30));
}

function putQuad(vector: usize, quad: v128): void {
  set(vector, quadXY(quad));
  if (HAS_Z) set(vector + 16, quadZ(withoutSpare(quad)));
}

export function addContact(element: usize, mass: f32, normal: usize): void {
  const contact = contactOf(element);
  if (!has(contact, State.active | State.slider)) return;
  const move = relativeMove(contact);
  const pressing = <f64>(has(contact, State.active) ? PRESSING * mass : 0);
  const grip = <f64>gripOf(contact, mass);
  const force = normal + VECTOR;
  const block = force + VECTOR;
  putQuad(normal, get(contact + Contact.normal));
  putQuad(force, scaled(acrossNormal(contact, move), <f32>-grip));
  if (pressing > 0) addScaled(force, -pressing * gapAfter(contact, move), normal);
  put(block, grip, 0, 0);
  put(block + VECTOR, 0, grip, 0);
  if (HAS_Z) put(block + 2 * VECTOR, 0, 0, grip);
  addOuter(block, pressing - grip, normal, normal);
  for (let j: usize = 0; j < 4; j++) {
    const weight = <f64>load<f32>(contact + Contact.weights + 4 * j);
    if (weight === 0) continue;
    addScaled(vectorAt(element + Element.node0 + 4 * j), weight, force);
    addBlock(blockAt(element + Element.node0 + 4 * j), weight * weight, block);
    for (let i: usize = 0; i < j; i++) {
      addBlock(blockAt(element + blockField(i, j)), weight * load<f32>(contact + Contact.weights + 4 * i), block);
    }
  }
}

function stepAt(field: usize): v128 {
  return withoutSpare(toQuad(get(vectorAt(field)), get(vectorAt(field) + 16)));
}

function stepOf(element: usize): v128 {
  const first = element + Element.node0;
  return weighted(
    get(contactOf(element) + Contact.weights),
    stepAt(first),
    stepAt(first + 4),
    stepAt(first + 8),
    stepAt(first + 12),
  );
}

/**
 * The share of the solved step that takes a contact that is off just past touching. Once the rounds drag on, no step
 * goes further than that: contacts then switch on one at a time, and cannot go round in circles.
 */
export function freeShare(element: usize, round: i32): f32 {
  const contact = contactOf(element);
  if (round < FREE_ROUNDS || has(contact, State.active)) return 1;
  const gap = greater(0, gapAfter(contact, relativeMove(contact))) + slightFor(contact);
  const closing = -inner(stepOf(element), get(contact + Contact.normal));
  return closing > gap ? gap / closing : 1;
}

function slightFor(contact: usize): f32 {
  return SLIGHT * abs(load<f32>(contact + Contact.radius));
}

/** Takes `share` of the solved step into the contact. Returns whether that calls for another round. */
export function advanceContact(element: usize, mass: f32, share: f32, round: i32): bool {
  const contact = contactOf(element);
  const step = stepOf(element);
  const before = relativeMove(contact);
  const after = add(before, scaled(step, share));
  const slip = acrossNormal(contact, after);
  const slight = slightFor(contact);
  if (!has(contact, State.active)) {
    mark(contact, State.active, gapAfter(contact, after) < 0);
    store<f32>(contact + Contact.slip, sizeOf(slip));
    return gapAfter(contact, after) < -slight / 2;
  }

  const grip = gripOf(contact, mass);
  const old = load<f32>(contact + Contact.impulse);
  const solved = -PRESSING * mass * (gapAfter(contact, before) + inner(step, get(contact + Contact.normal)));
  const impulse = greater(0, old + share * (solved - old));
  store<f32>(contact + Contact.impulse, impulse);
  set(contact + Contact.friction, impulse > 0 ? scaled(slip, -grip) : splat(0));
  const limit =
    greater(load<f32>(contact + Contact.staticFriction), load<f32>(contact + Contact.slidingFriction)) * impulse;
  const excess = limit > 0 ? (grip * sizeOf(slip)) / limit : 0;
  // A slip that is breaking away grows only by the excess in each round, so it is hurried on.
  store<f32>(contact + Contact.slip, sizeOf(slip) * lesser(greater(1, excess), 4));
  if (solved >= 0) return round < FRICTION_ROUNDS && (excess > OVERGRIP || (old === 0 && limit > 0));
  mark(contact, State.active, false);
  store<f32>(contact + Contact.impulse, 0);
  return -solved > slight * load<f32>(contact + Contact.mass);
}

/** The work that its push did in this substep. It can be above zero only through the errors of its linear form. */
export function workOf(element: usize): f32 {
  const contact = contactOf(element);
  const shares = get(contact + Contact.weights);
  const last = sub(sumOver(contact, shares, Particles.start()), sumOver(contact, shares, Particles.before()));
  const travel = add(relativeMove(contact), add(last, get(contact + Contact.carry)));
  return (load<f32>(contact + Contact.impulse) * inner(travel, get(contact + Contact.normal))) / 2;
}

/** If it matters, takes this much energy out of the velocities that the solve has added, and leaves the positions. */
export function takeBack(work: f32, nodes: usize, count: usize, predicted: usize): void {
  let along: f32 = 0;
  let energy: f32 = 0;
  let squared: f32 = 1e-30;
  for (let node: usize = 0; node < count; node++) {
    const offset = get(Particles.offset() + intAt(nodes, node));
    const change = sub(offset, get(predicted + QUAD * node));
    along += inner(change, sub(offset, get(Particles.start() + intAt(nodes, node)))) / spare(offset);
    const move = sub(offset, get(Particles.start() + intAt(nodes, node)));
    energy += inner(move, move) / (spare(offset) * 2);
    squared += inner(change, change) / spare(offset);
  }
  if (work < STRAY_WORK * energy) return;
  const share = min<f32>(1, (along - sqrt<f32>(max<f32>(0, along * along - squared * work * 2))) / squared);
  for (let node: usize = 0; share > 0 && node < count; node++) {
    const start = Particles.start() + intAt(nodes, node);
    set(
      start,
      add(get(start), scaled(sub(get(Particles.offset() + intAt(nodes, node)), get(predicted + QUAD * node)), share)),
    );
  }
}
