// A contact between two simple shapes: its record, and sums over its corners.
import { BodyContacts, ColliderContacts, Particles, Search } from "../generated/layout";
import { add, fourthLanes, get, sub } from "../lanes";
import { lane0, lesser } from "../quads";
import { rigidMove } from "../rigid/contacts";
import { intAt, withoutSpare } from "../state";
import { Shapes, weighted } from "./closest";
import { anchorOf, quadsOf } from "./corners";
import { kickSize } from "./courses";
import { isFlagged, radiusOf } from "./materials";
import { NOTICEABLE, USUAL_KICKS } from "./response";

/** A rigid body shows an error of this share of what a particle would. */
const RIGID_CARE: f32 = 0.1;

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
  /** With a rigid body: in place of `slider`, the mass across the normal as a share of that along it; each shape's lever. */
  export const grip: usize = 156;
  export const levers: usize = 160;
  /** An odd number of cache lines, of which one that is only near needs the first alone. */
  export const size: usize = 192;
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
  /** No island can take it: it touches no chain, or a network too. */
  export const networked = 65536;
  export const rigid = 131072;
  /** One of the two has an inside. If the first shape is a particle and the second a face, that one does. */
  export const solid = 262144;
  /** It is ghostly, or next to a contact that is, and sits this step out. */
  export const muted = 524288;
  /** From here up, for a particle against a collider's face: the bits of the vertices and edges that the face owns. */
  export const ownedShift = 20;
  /** A row has taken it over (see steady-rows.ts). */
  export const steady = 1 << 28;
  /** It has been busy since its `total` was last cleared. */
  export const counted = 1 << 29;
}

export function has(contact: usize, flag: i32): bool {
  return (load<i32>(contact + Contact.flags) & flag) !== 0;
}

export function mark(contact: usize, flag: i32, isSet: bool): void {
  store<i32>(contact + Contact.flags, (load<i32>(contact + Contact.flags) & ~flag) | (isSet ? flag : 0));
}

/** Whether it is a rigid body against something that does not bend, and so can be part of a tall stack. */
export function isStacked(contact: usize): bool {
  return has(contact, State.rigid) && !has(contact, State.linked);
}

/** The least overlap that shows. */
export function noticeableOf(contact: usize): f32 {
  return NOTICEABLE * lesser(abs(load<f32>(contact + Contact.radius)), 2 * radiusOf(anchorOf(contact)));
}

/** A push that moves its corners by more than this calls for another round. */
export function noticeableShift(contact: usize): f32 {
  return (
    noticeableOf(contact) * (has(contact, State.rigid) ? RIGID_CARE : 1) + USUAL_KICKS * kickSize(anchorOf(contact))
  );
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

export function anyFlagged(first: usize, end: usize, flag: usize): bool {
  for (let corner = first; corner < end; corner += 4) {
    if (load<i32>(corner) > 0 && isFlagged(load<i32>(corner), flag)) return true;
  }
  return false;
}
