// Makes a contact linear, once a substep: the gap at its start, plus the normal times the weighted moves of the corners,
// must not go below zero. For convex shapes that holds at any speed.
import { ColliderFlag, ParticleFlag, Particles, Search } from "../generated/layout";
import { add, get, mul, set, splat, sub } from "../lanes";
import { greater, inner, lane0, lesser, sizeOf, swing } from "../quads";
import { weighRigid } from "../rigid/contacts";
import { QUAD, scaled, substepTime } from "../state";
import { AT, approach, BY, FACE, facing, findClosest, isOnFace, normal, Shapes, weightedAt, weights } from "./closest";
import { is, turnAt, wayOf } from "./colliders";
import {
  anyFlagged,
  Contact,
  colliderOf,
  has,
  inverseInertias,
  mark,
  relativeMove,
  State,
  shapesOf,
  sumOfLanes,
  sumOver,
} from "./contact";
import { anchorOf, loadCorners, Span, since, until } from "./corners";
import { kickSize } from "./courses";
import { keepsAtEdge } from "./edges";
import { clearanceOf, heightsIn, riseOf } from "./heights";
import { radiusOf, reflag } from "./materials";
import { PARTING_SPEED, rebound } from "./response";

/** A sweep may go this share of the radius deep and still count as a graze, which keeps seams from being bumps. */
const GRAZE: f32 = 0.05;
const SWEEP_ROUNDS = 12;
/** A particle that is made within this share of its radius of a thin surface is on neither side of it. */
const LAID: f32 = 0.1;
/** Things made overlapping also part by this share of their depth a second, and by this many kicks a substep. */
const PARTING_PER_DEPTH: f32 = 2;
const PARTING_KICKS: f32 = 4;
/** The least cosine between a one-way collider's direction and a normal. */
const ONE_WAY_COSINE: f32 = 0.3;
/** A point this near to a pin, as a share of its segment or face, has no leverage. */
const LEAST_LEVERAGE: f32 = 0.03;

/** Sets the mass, and returns whether anything can move. */
export function weigh(contact: usize): bool {
  if (has(contact, State.rigid)) return weighRigid(contact);
  const shares = get(contact + Contact.weights);
  const inverses = inverseInertias(contact);
  const leverage = sumOfLanes(v128.and(f32x4.gt(inverses, splat(0)), f32x4.abs(shares)));
  store<f32>(contact + Contact.mass, 1 / sumOfLanes(mul(mul(shares, shares), inverses)));
  return leverage > LEAST_LEVERAGE;
}

export function suspect(particle: usize): void {
  reflag(particle, 0, ParticleFlag.suspect);
  store<i32>(Search.anySuspect(), 1);
}

/** After `findClosest`: 1 if the first shape is where it should be, -1 if it is on the wrong side, 0 if this is no contact. */
function sideOf(contact: usize, distance: f32): f32 {
  const isSolid = has(contact, State.solid);
  const isPoint = load<i32>(contact) > 0 && (load<i32>(contact + 4) < 0 || (isSolid && shapesOf(contact) === FACE));
  if (has(contact, State.within)) return -1;
  if (has(contact, State.exit)) return inner(normal, facing) < 0 ? -1 : 1;
  if (isSolid && !(isPoint && colliderOf(contact)) && anyFlagged(contact, contact + 16, ParticleFlag.buried)) return 0;
  if (
    isOnFace &&
    has(contact, State.pressed) &&
    !has(contact, State.tangled) &&
    inner(normal, get(contact + Contact.normal)) < 0
  ) {
    if (isSolid && isPoint) suspect(load<i32>(contact));
    return -1;
  }
  if (!isPoint || !isOnFace) return 1;
  if (isSolid && inner(normal, facing) >= 0) return 1;
  if (isSolid && !colliderOf(contact) && distance < load<f32>(contact + Contact.radius)) suspect(load<i32>(contact));
  if (isSolid) return 0;
  // What is laid right on a thin surface goes on top of it.
  const isLaid = load<f32>(contact + Contact.allowance) > 0 && distance < LAID * load<f32>(contact + Contact.radius);
  return isLaid && inner(normal, get(Particles.kick() + QUAD * load<usize>(contact))) > 0 ? -1 : 1;
}

function keepPlane(contact: usize, side: f32): void {
  set(contact + Contact.normal, side < 0 ? f32x4.neg(normal) : normal);
  set(contact + Contact.weights, weights);
}

/** Advances to where they first touch or pass closest, and keeps the plane there. Returns its gap at the start. */
function sweep(contact: usize, gap: f32, radius: f32): f32 {
  const graze = GRAZE * greater(radius, 0);
  let time: f32 = 0;
  let closing = approach();
  for (let round = 0; round < SWEEP_ROUNDS && time < 1 && closing > 0 && gap > -graze / 2; round++) {
    const next = lesser(1, time + (gap + graze) / closing);
    const distance = findClosest(shapesOf(contact), next);
    if (inner(normal, get(contact + Contact.normal)) <= 0) break;
    keepPlane(contact, 1);
    time = next;
    gap = distance - radius;
    closing = approach();
  }
  return gap + closing * time;
}

/** Inside a hollow ball the wall curves toward the particle, so the plane is brought in to meet its path. */
function gapWithin(contact: usize, distance: f32, room: f32): f32 {
  const move = weightedAt(weights, BY);
  if (room - distance > GRAZE * sizeOf(move)) {
    findClosest(Shapes.points, 1);
    keepPlane(contact, -1);
    return room - inner(normal, weightedAt(weights, AT));
  }
  const outward = inner(move, normal);
  return sqrt<f32>(greater(0, room * room - inner(move, move) + outward * outward)) - distance;
}

/** After `findClosest`: whether it moves so little that a sweep would only find the same face again. */
function staysOnFace(contact: usize, distance: f32): bool {
  const move = weightedAt(weights, BY);
  return isOnFace && has(contact, State.pressed) && inner(move, move) < GRAZE * GRAZE * distance * distance;
}

/** `least` is the clearance that the start has, if the plane was found further on. */
function keepHeights(contact: usize, least: f32): void {
  const heights = heightsIn(AT, get(contact + Contact.normal), shapesOf(contact), Infinity);
  if (clearanceOf(heights, shapesOf(contact)) < least * (1 - 2 * GRAZE)) mark(contact, State.passing, true);
  else set(contact + Contact.heights, sub(heights, riseOf(contact, Particles.start())));
}

function setCarry(contact: usize, collider: usize): void {
  const shares = get(contact + Contact.weights);
  const ofCollider = v128.and(shares, i32x4.lt_s(get(contact), i32x4.splat(0)));
  // A round collider's surface is this far from its corners, and turns with it.
  const lever = scaled(get(contact + Contact.normal), load<f32>(contact + Contact.radius));
  const spin = sub(swing(turnAt(collider, since), lever), swing(turnAt(collider, until), lever));
  const across = sub(spin, scaled(get(contact + Contact.normal), inner(spin, get(contact + Contact.normal))));
  set(contact + Contact.carry, add(weightedAt(ofCollider, BY), across));
}

function setRebound(contact: usize, kick: f32): void {
  const outward = get(contact + Contact.normal);
  const gain = -inner(outward, sumOver(contact, get(contact + Contact.weights), Particles.kick()));
  const closing = -inner(outward, relativeMove(contact));
  const restitution = splat(load<f32>(contact + Contact.restitution));
  const leaving = rebound(
    restitution,
    v128.load32_splat(contact + Contact.gap),
    splat(closing),
    splat(gain),
    splat(kick),
  );
  store<f32>(contact + Contact.rebound, lane0(leaving));
}

/** Makes a contact linear for this substep. Returns false if it is not to push. */
export function linearise(contact: usize): bool {
  const shapes = shapesOf(contact);
  const collider = colliderOf(contact);
  const radius = load<f32>(contact + Contact.radius);
  loadCorners(contact, shapes, collider, Span.substep);
  const distance = findClosest(shapes, 0);
  const side = sideOf(contact, distance);
  keepPlane(contact, side);

  const kick = kickSize(anchorOf(contact));
  const depth = radius - (side < 0 ? -distance : distance);
  let allowance = load<f32>(contact + Contact.allowance);
  if (has(contact, State.tangled) && depth > 0) allowance = depth;
  else mark(contact, State.tangled | State.ghostly, false);
  if (allowance > 0) {
    // A large collider must not make a small thing leave it quickly.
    const own = radiusOf(anchorOf(contact));
    const speed = PARTING_SPEED * lesser(abs(radius), 2 * own) + lesser(PARTING_PER_DEPTH * depth, 6 * own + depth);
    allowance = greater(0, lesser(allowance, depth) - speed * <f32>substepTime() - PARTING_KICKS * kick);
    store<f32>(contact + Contact.allowance, allowance);
  }
  let gap = allowance - depth;
  const isSwept =
    side > 0 &&
    shapes !== Shapes.plane &&
    approach() > greater(gap, 1e-5 * distance) &&
    !staysOnFace(contact, distance);
  if (has(contact, State.within)) gap = gapWithin(contact, distance, allowance - radius);
  else if (isSwept) gap = sweep(contact, gap, radius - allowance);
  store<f32>(contact + Contact.gap, gap);
  let applies = side !== 0 && !has(contact, State.ghostly) && keepsAtEdge(contact, radius - allowance);

  const outward = get(contact + Contact.normal);
  set(contact + Contact.heights, splat(-Infinity));
  mark(contact, State.passing, has(contact, State.within));
  // One that is pressed is looked at afresh in the next substep anyway.
  if ((isSwept || !has(contact, State.pressed)) && !has(contact, State.within))
    keepHeights(contact, isSwept ? lesser(radius, radius - depth) : -Infinity);
  set(contact + Contact.carry, splat(0));
  if (is(collider, ColliderFlag.moving)) setCarry(contact, collider);
  const canMove = weigh(contact);
  store<f32>(contact + Contact.rebound, 0);
  if (load<f32>(contact + Contact.restitution) > 0 && !has(contact, State.pressed)) setRebound(contact, kick);

  if (is(collider, ColliderFlag.oneWay)) {
    const hasArrived = has(contact, State.pressed) || depth < 0.1 * abs(radius) + PARTING_KICKS * kick;
    const way = scaled(wayOf(collider), load<i32>(contact) < 0 ? -1 : 1);
    applies = applies && hasArrived && inner(outward, way) > ONE_WAY_COSINE;
  }
  // Whatever overlap it has when it next applies is none of its doing.
  if (!applies && !has(contact, State.sensor | State.soft)) store<f32>(contact + Contact.allowance, Infinity);
  return applies && (canMove || has(contact, State.sensor));
}
