// A contact between two simple shapes, made linear once a substep: the gap at its start, plus the normal times the
// weighted moves of the corners, must not go below zero. For convex shapes that holds at any speed.
import { BodyContacts, ColliderContacts, ColliderFlag, ParticleFlag, Particles, Search } from "../generated/layout";
import {
  add,
  choose,
  dot,
  firstLanes,
  fourthLanes,
  get,
  least,
  mul,
  secondLanes,
  set,
  splat,
  sub,
  thirdLanes,
} from "../lanes";
import { rigidMove, weighRigid } from "../rigid/contacts";
import { intAt, QUAD, scaled, substepTime, withoutSpare } from "../state";
import {
  AT,
  approach,
  BY,
  FACE,
  facing,
  findClosest,
  isOnFace,
  normal,
  Shapes,
  weighted,
  weightedAt,
  weights,
} from "./closest";
import { is, turnAt, wayOf } from "./colliders";
import { anchorOf, loadCorners, quadsOf, Span, since, until } from "./corners";
import { kickSize } from "./courses";
import { isFlagged, radiusOf, reflag } from "./materials";
import { greater, inner, lane0, lesser, sizeOf, swing, unit } from "./quads";
import { PARTING_SPEED, rebound } from "./response";

/** A sweep may go this share of the radius deep and still count as a graze, which keeps seams from being bumps. */
const GRAZE: f32 = 0.05;
const SWEEP_ROUNDS = 12;
/** A particle that is made within this share of its radius of a thin surface is on neither side of it. */
const LAID: f32 = 0.1;
/** The cosine of the bend below which a seam is taken for part of the face beside it. */
const FLAT: f32 = 0.9995;
/**
 * A rigid body's rounded rim would shed what stands flush with it. So within the first of these cosines of a face's
 * normal the face is taken to go on, and beyond the second the contact is left to the next face.
 */
const OVER: f32 = 0.9;
const BESIDE: f32 = 0.42;
/** Radians. */
const LEAST_CROSSING: f32 = 0.02;
/** Things made overlapping also part by this share of their depth a second, and by this many kicks a substep. */
const PARTING_PER_DEPTH: f32 = 2;
const PARTING_KICKS: f32 = 4;
/** The least cosine between a one-way collider's direction and a normal. */
const ONE_WAY_COSINE: f32 = 0.3;
/** A point this near to a pin, as a share of its segment or face, has no leverage. */
const LEAST_LEVERAGE: f32 = 0.03;

export namespace Contact {
  export const corners: usize = 0;
  export const normal: usize = 16;
  /** Each corner's height along the normal when the step began; turned over for the second shape. See `isClear`. */
  export const heights: usize = 32;
  export const flags: usize = 48;
  export const collider: usize = 52;
  export const radius: usize = 56;
  export const impulse: usize = 60;
  export const weights: usize = 64;
  export const friction: usize = 80;
  /** What a moving collider adds to the relative move. */
  export const carry: usize = 96;
  /** At the start of the substep, counting from the overlap that is allowed. */
  export const gap: usize = 112;
  /** How deep they may still overlap, having been made so. */
  export const allowance: usize = 116;
  export const rebound: usize = 120;
  export const mass: usize = 124;
  export const staticFriction: usize = 128;
  export const slidingFriction: usize = 132;
  export const restitution: usize = 136;
  /** The impulse over the step, and that of the substep before the last. */
  export const total: usize = 140;
  export const earlier: usize = 144;
  /** In an island: the next contact, and how far this one slips in a substep. */
  export const next: usize = 148;
  export const slip: usize = 152;
  export const slider: usize = 156;
  /** The rest is for rigid bodies: the row and lever of each shape's, the weights of other corners, and `grip`. */
  export const levers: usize = 160;
  export const freeWeights: usize = 192;
  export const rigids: usize = 208;
  /** The mass across the normal, as a share of that along it. */
  export const grip: usize = 216;
  export const size: usize = 224;
}

/** Bits of a contact's flags. The lowest three are its `Shapes`. */
export namespace State {
  export const shapes = 7;
  /** It has been made linear for this substep; it pushed in the last; an island has solved it in this one. */
  export const live = 8;
  export const pressed = 16;
  export const solved = 32;
  /** It leads a buried particle out of a solid; it is inside a hollow ball; it holds a slider. */
  export const exit = 64;
  export const within = 128;
  export const slider = 256;
  /** Some corner has links, or is in a face that can bend. */
  export const linked = 512;
  /** Its collider is a sensor, or soft. */
  export const sensor = 1024;
  export const soft = 2048;
  /** It is switched on in this round of an island's solve. */
  export const active = 4096;
  /** Two linked things that were made overlapping, and may be unable to part; if `ghostly` they do not try. */
  export const tangled = 8192;
  export const ghostly = 16384;
  /** Its plane is only good for the path that it was made for: the start is behind it. */
  export const passing = 32768;
  /** Some corner is in a network, so no island can take it. */
  export const networked = 65536;
  export const rigid = 131072;
  /** One of the two has an inside. If the first shape is a particle and the second a face, that one does. */
  export const solid = 262144;
  /** It is ghostly, or next to a contact that is, and sits this step out. */
  export const muted = 524288;
  /** From here up, for a particle against a collider's face: the bits of the vertices and edges that the face owns. */
  export const ownedShift = 20;
}

export function has(contact: usize, flag: i32): bool {
  return (load<i32>(contact + Contact.flags) & flag) !== 0;
}

export function mark(contact: usize, flag: i32, isSet: bool): void {
  store<i32>(contact + Contact.flags, (load<i32>(contact + Contact.flags) & ~flag) | (isSet ? flag : 0));
}

export function shapesOf(contact: usize): i32 {
  return load<i32>(contact + Contact.flags) & State.shapes;
}

/** The first corner of its second shape. */
export function secondShapeOf(contact: usize): usize {
  return contact + (shapesOf(contact) === Shapes.segments ? 8 : 4);
}

export function colliderOf(contact: usize): usize {
  return load<usize>(contact + Contact.collider);
}

/** There are two lists: contacts among bodies, and those with colliders. */
export function firstOf(withColliders: bool): usize {
  return withColliders ? ColliderContacts.words() : BodyContacts.words();
}

export function counterOf(withColliders: bool): usize {
  return withColliders ? Search.colliderContacts() : Search.bodyContacts();
}

export function endOf(withColliders: bool): usize {
  return firstOf(withColliders) + Contact.size * intAt(counterOf(withColliders), 0);
}

/** The weighted sum of one column over the corners. */
export function sumOver(contact: usize, weights: v128, column: usize): v128 {
  const quads = quadsOf(contact);
  return inline.always(
    weighted(
      weights,
      get(column + i32x4.extract_lane(quads, 0)),
      get(column + i32x4.extract_lane(quads, 1)),
      get(column + i32x4.extract_lane(quads, 2)),
      get(column + i32x4.extract_lane(quads, 3)),
    ),
  );
}

/** The first shape's move in this substep, as the second sees it. */
export function relativeMove(contact: usize): v128 {
  if (has(contact, State.rigid)) return rigidMove(contact);
  const shares = get(contact + Contact.weights);
  const move = sub(
    inline.always(sumOver(contact, shares, Particles.offset())),
    inline.always(sumOver(contact, shares, Particles.start())),
  );
  return withoutSpare(add(move, get(contact + Contact.carry)));
}

/** By lane, how far each of four quads goes along a direction. */
function heightsOf(direction: v128, a: v128, b: v128, c: v128, d: v128): v128 {
  return dot(
    firstLanes(a, b, c, d),
    secondLanes(a, b, c, d),
    thirdLanes(a, b, c, d),
    v128.shuffle<f32>(direction, direction, 0, 0, 0, 0),
    v128.shuffle<f32>(direction, direction, 1, 1, 1, 1),
    v128.shuffle<f32>(direction, direction, 2, 2, 2, 2),
  );
}

function signsOf(shapes: i32): v128 {
  return shapes === Shapes.segments ? f32x4(1, 1, -1, -1) : f32x4(1, -1, -1, -1);
}

/** What the corners' quads in this column add to the `heights`. */
export function riseOf(contact: usize, column: usize): v128 {
  const quads = quadsOf(contact);
  const a = get(column + i32x4.extract_lane(quads, 0));
  const b = get(column + i32x4.extract_lane(quads, 1));
  const c = get(column + i32x4.extract_lane(quads, 2));
  const d = get(column + i32x4.extract_lane(quads, 3));
  return mul(inline.always(heightsOf(get(contact + Contact.normal), a, b, c, d)), signsOf(shapesOf(contact)));
}

/** The least height of the first shape plus that of the second. */
export function clearanceOf(heights: v128, shapes: i32): f32 {
  const pairs = least(heights, v128.shuffle<f32>(heights, heights, 1, 0, 3, 2));
  const last = f32x4.extract_lane(pairs, 2);
  if (shapes === Shapes.segments) return lane0(pairs) + last;
  return lane0(heights) + lesser(last, f32x4.extract_lane(heights, 1));
}

/** The heights of the loaded corners in `AT` or `BY`, with `unused` for those that there are not. */
export function heightsIn(corners: usize, direction: v128, shapes: i32, unused: f32): v128 {
  const heights = heightsOf(direction, get(corners), get(corners + 16), get(corners + 32), get(corners + 48));
  const used = i32x4(-1, -1, shapes > Shapes.plane ? -1 : 0, shapes > Shapes.pointSegment ? -1 : 0);
  return choose(used, mul(heights, signsOf(shapes)), splat(unused));
}

/** Whether the plane that it was last given still lies between the two shapes: far quicker than finding a new one. */
export function isClear(contact: usize): bool {
  const heights = add(get(contact + Contact.heights), inline.always(riseOf(contact, Particles.offset())));
  return inline.always(clearanceOf(heights, shapesOf(contact))) > load<f32>(contact + Contact.radius);
}

export function inverseInertias(contact: usize): v128 {
  const quads = quadsOf(contact);
  const offsets = Particles.offset();
  return fourthLanes(
    get(offsets + i32x4.extract_lane(quads, 0)),
    get(offsets + i32x4.extract_lane(quads, 1)),
    get(offsets + i32x4.extract_lane(quads, 2)),
    get(offsets + i32x4.extract_lane(quads, 3)),
  );
}

export function sumOfLanes(quad: v128): f32 {
  const pairs = add(quad, v128.shuffle<f32>(quad, quad, 2, 3, 0, 1));
  return lane0(pairs) + f32x4.extract_lane(pairs, 1);
}

/** Sets the mass, and returns whether anything can move. */
export function weigh(contact: usize): bool {
  if (has(contact, State.rigid)) return weighRigid(contact);
  const shares = get(contact + Contact.weights);
  const inverses = inverseInertias(contact);
  const leverage = sumOfLanes(v128.and(f32x4.gt(inverses, splat(0)), f32x4.abs(shares)));
  store<f32>(contact + Contact.mass, 1 / sumOfLanes(mul(mul(shares, shares), inverses)));
  return leverage > LEAST_LEVERAGE;
}

export function anyFlagged(first: usize, end: usize, flag: usize): bool {
  for (let corner = first; corner < end; corner += 4) {
    if (load<i32>(corner) > 0 && isFlagged(load<i32>(corner), flag)) return true;
  }
  return false;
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

/**
 * After `findClosest`: whether a particle is beside a collider's face, nearest to a vertex or edge that the face does
 * not own. Some other face then has the contact, and this one would only be a bump.
 */
function isAtSeam(contact: usize): bool {
  if (isOnFace || load<i32>(contact) < 0 || load<i32>(contact + 4) > 0) return false;
  if (shapesOf(contact) !== FACE) return false;
  const used = i32x4.bitmask(f32x4.ne(weights, splat(0))) >> 1;
  // The sets of one or two corners, from 1 to 6, each have their bit's place in one digit here.
  const place = (0x4523100 >> (4 * used)) & 15;
  return !has(contact, 1 << (State.ownedShift + place)) && !has(contact, State.exit);
}

/** After `findClosest`. Where rigid edges are nearly parallel, the closest point jumps about, and their ends do its job. */
function doCross(): bool {
  const sine = sizeOf(facing) / (sizeOf(sub(get(AT + 16), get(AT))) * sizeOf(sub(get(AT + 48), get(AT + 32))));
  return isOnFace && sine > LEAST_CROSSING;
}

function keepFit(contact: usize, side: f32): void {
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
    keepFit(contact, 1);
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
    keepFit(contact, -1);
    return room - inner(normal, weightedAt(weights, AT));
  }
  const outward = inner(move, normal);
  return sqrt<f32>(greater(0, room * room - inner(move, move) + outward * outward)) - distance;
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
  keepFit(contact, side);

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
  if (has(contact, State.within)) gap = gapWithin(contact, distance, allowance - radius);
  else if (side > 0 && shapes !== Shapes.plane && approach() > greater(gap, 1e-5 * distance))
    gap = sweep(contact, gap, radius - allowance);
  let applies = side !== 0 && !has(contact, State.ghostly);
  if (shapes === Shapes.segments && has(contact, State.rigid) && !has(contact, State.linked) && !doCross())
    applies = false;
  const isSeam = isAtSeam(contact);
  const isRim =
    !isSeam &&
    !has(contact, State.exit) &&
    !isOnFace &&
    shapes === FACE &&
    has(contact, State.rigid) &&
    !has(contact, State.linked) &&
    load<i32>(contact + 4) > 0;
  if (isSeam || isRim) {
    const cosine = inner(normal, unit(facing));
    const squareness = isRim || is(collider, ColliderFlag.solid) ? cosine : abs(cosine);
    applies = applies && squareness > (isRim ? BESIDE : FLAT);
    if (applies && (isSeam || squareness > OVER)) {
      set(contact + Contact.normal, scaled(unit(facing), cosine < 0 ? -1 : 1));
      gap = inner(get(contact + Contact.normal), weightedAt(weights, AT)) + allowance - radius;
    }
  }
  store<f32>(contact + Contact.gap, gap);

  const outward = get(contact + Contact.normal);
  const heights = heightsIn(AT, outward, shapes, Infinity);
  const isPassing =
    has(contact, State.within) || clearanceOf(heights, shapes) < lesser(radius, radius - depth) * (1 - 2 * GRAZE);
  mark(contact, State.passing, isPassing);
  set(contact + Contact.heights, isPassing ? splat(-Infinity) : sub(heights, riseOf(contact, Particles.start())));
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
