// Deciding whether two simple shapes may touch in this step, and keeping the lists of those that may.
import { Bodies, BodyContacts, ColliderContacts, ColliderFlag, Colliders, Full, Search } from "../generated/layout";
import { add, get, set, splat } from "../lanes";
import { greater, lesser, sizeOf } from "../quads";
import { rigidAt } from "../rigid/contacts";
import { isSettled, rouse } from "../sleep/sleepers";
import { floatAt, intAt } from "../state";
import { AT, BY, findClosest, normal, Shapes, weightedAt, weights } from "./closest";
import { halfTurnOf, is } from "./colliders";
import { Contact, colliderOf, counterOf, endOf, firstOf, has, mark, State, secondShapeOf, shapesOf } from "./contact";
import { anchorOf, loadCorners, Span, writeCorners } from "./corners";
import { kickSize, reachOf } from "./courses";
import { clearanceOf, heightsIn } from "./heights";
import { touchesNetwork } from "./islands";
import { bump, forgetAll, hasRoom, isKnown, mixed, remember, runOut } from "./known";
import { linearise } from "./linear";
import {
  bodiesMeet,
  bodyOf,
  isClosed,
  isGone,
  isLinked,
  radiusOf,
  restitution,
  slidingFriction,
  staticFriction,
} from "./materials";
import { addPair, pairKey, prunePairs, rememberPairs } from "./pair-rows";
import { areNeighbours, areTied, isPinnedInside } from "./ties";

/** Things with no radius keep this share of a face's size from it, so that rounding cannot put them behind it. */
const SKIN: f32 = 4e-6;

/** Shares of their summed radii. Linked things that are found this deep in each other are tangled; deeper, on no side. */
const TANGLED: f32 = 0.1;
const SIDELESS: f32 = 0.75;

/** The candidate that is being considered. */
export const DRAFT: usize = memory.data(<i32>Contact.size, 16);

/** A round collider may sink this share of their radius into the segments between particles. */
const HIDDEN_SAG: f32 = 0.15;
let span: f32 = 0;

/** Has the next particles keep far enough from a round collider for segments of this length to clear it. */
export function setSpan(length: f32): void {
  span = length;
}

/** Whether it is a particle against a plane or a ball, which may be kept as a footing instead. */
function isSimple(contact: usize): bool {
  return shapesOf(contact) <= Shapes.plane && load<i32>(contact + 4) < 0;
}

export function keyOf(contact: usize): u64 {
  if (isSimple(contact)) return pairKey(load<usize>(contact), 0, colliderOf(contact));
  const kind =
    ((<u64>colliderOf(contact)) << 32) | <u64>(load<i32>(contact + Contact.flags) & (State.shapes | State.exit));
  return mixed(mixed(mixed(kind, 0), load<u64>(contact)), load<u64>(contact + 8)) | 1;
}

/** The gap now, as `mayTouch` last found it. */
let presentGap: f32 = 0;

/** Whether the corners' courses bring the two shapes within reach of each other. */
function mayTouch(contact: usize): bool {
  const shapes = shapesOf(contact);
  const collider = colliderOf(contact);
  const split = secondShapeOf(contact);
  let firstReach: f32 = 0;
  let secondReach: f32 = 0;
  for (let corner = contact; corner < contact + 16; corner += 4) {
    if (load<i32>(corner) <= 0) continue;
    const reach = reachOf(load<i32>(corner), collider !== 0);
    if (corner < split) firstReach = greater(firstReach, reach);
    else secondReach = greater(secondReach, reach);
  }
  loadCorners(contact, shapes, collider, Span.course);
  const distance = findClosest(shapes, 0);
  const radius = load<f32>(contact + Contact.radius);
  let reach = firstReach + secondReach;
  if (is(collider, ColliderFlag.moving)) {
    // A turning collider's corners bulge from the straight paths that they are given here.
    const spin = halfTurnOf(collider);
    reach += spin * spin * (shapes === Shapes.plane ? sizeOf(get(AT + 16)) : floatAt(Colliders.extent(), collider));
  }
  if (has(contact, State.within)) {
    presentGap = -distance - radius;
    return presentGap < reach + sizeOf(weightedAt(weights, BY));
  }
  presentGap = distance - radius;
  if (presentGap < reach) return true;
  const ahead = add(heightsIn(AT, normal, shapes, Infinity), heightsIn(BY, normal, shapes, 0));
  return clearanceOf(ahead, shapes) - radius < reach;
}

function thinnest(first: usize, end: usize, collider: usize): f32 {
  if (load<i32>(first) < 0) return floatAt(Colliders.radius(), collider);
  let radius: f32 = Infinity;
  for (let corner = first; corner < end && load<i32>(corner); corner += 4)
    radius = lesser(radius, radiusOf(load<i32>(corner)));
  return radius;
}

export function draft(shapes: i32, flags: i32, collider: usize, a: i32, b: i32, c: i32, d: i32): void {
  writeCorners(DRAFT, shapes, a, b, c, d);
  store<i32>(DRAFT + Contact.flags, shapes | flags);
  store<usize>(DRAFT + Contact.collider, collider);
}

/** Adds the draft to its list, and returns it there; or 0 if there is no room. */
export function append(): usize {
  const withCollider = colliderOf(DRAFT) !== 0;
  const contact = endOf(withCollider);
  if (!hasRoom()) return 0;
  if (contact + Contact.size > (withCollider ? ColliderContacts.end() : BodyContacts.end())) {
    runOut(withCollider ? Full.colliderContacts : Full.bodyContacts);
    return 0;
  }
  rouse(DRAFT, colliderOf(DRAFT));
  bump(counterOf(withCollider), 1);
  remember(keyOf(DRAFT));
  for (let at: usize = 0; at < Contact.size; at += 16)
    set(contact + at, at < Contact.weights ? get(DRAFT + at) : splat(0));
  return contact;
}

/** Adds the draft, and returns true, if its shapes may touch and it is new. Its bodies are known to meet. */
export function consider(): bool {
  const shapes = shapesOf(DRAFT);
  const collider = colliderOf(DRAFT);
  if (isSettled(DRAFT, collider) || (!collider && areNeighbours(DRAFT)) || isKnown(keyOf(DRAFT))) return false;
  const split = secondShapeOf(DRAFT);
  const own = thinnest(DRAFT, split, collider);
  const other = thinnest(split, DRAFT + 16, collider);
  const reach = sqrt<f32>((own + other) * (own + other) + (span * span) / 4) - HIDDEN_SAG * own;
  store<f32>(DRAFT + Contact.radius, span > 0 ? greater(own + other, reach) : own + other);
  if (is(collider, ColliderFlag.shell)) {
    loadCorners(DRAFT, shapes, collider, Span.course);
    mark(DRAFT, State.within, findClosest(shapes, 0) < other);
    if (has(DRAFT, State.within)) store<f32>(DRAFT + Contact.radius, own - other);
  }
  if (!mayTouch(DRAFT) && !has(DRAFT, State.exit)) return false;
  if (shapes > Shapes.plane) {
    const size = greater(floatAt(Colliders.longestEdge(), collider), sizeOf(f32x4.sub(get(AT + 32), get(AT + 16))));
    store<f32>(DRAFT + Contact.radius, greater(own + other, SKIN * size));
  }

  const anchor = anchorOf(DRAFT);
  const partner: usize = collider ? 0 : load<usize>(split);
  const anyLinked = isLinked(anchor) || isLinked(partner);
  const anyRigid = (rigidAt(DRAFT) | rigidAt(split)) !== 0;
  const anyBends =
    (isLinked(anchor) && !intAt(Bodies.rigid(), bodyOf(anchor))) ||
    (isLinked(partner) && !intAt(Bodies.rigid(), bodyOf(partner)));
  const isHard =
    !is(collider, ColliderFlag.sensor) && !(collider && floatAt(Colliders.stiffness(), collider) < Infinity);
  if (collider) {
    const overlaps = presentGap < 0 || has(DRAFT, State.exit);
    if (anyLinked && overlaps && !is(collider, ColliderFlag.sensor) && isPinnedInside(DRAFT)) return false;
  } else if (areTied(DRAFT)) return false;

  const isNetworked = anyLinked && touchesNetwork(DRAFT);
  const isPlain = isHard && !is(collider, ColliderFlag.shell | ColliderFlag.oneWay | ColliderFlag.driven);
  const isOutside = presentGap > -kickSize(anchor) || is(collider, ColliderFlag.bounds);
  if (isSimple(DRAFT) && isPlain && isOutside && !anyRigid && (isNetworked || !anyLinked)) {
    addPair(anchor, 0, collider, load<f32>(DRAFT + Contact.radius));
    return true;
  }

  const contact = append();
  if (!contact) return false;
  mark(contact, State.linked, anyBends);
  mark(contact, State.rigid, anyRigid);
  const isApart = partner !== 0 && bodyOf(partner) !== bodyOf(anchor);
  const isSolid = isApart && (isClosed(bodyOf(partner)) || (shapes === Shapes.segments && isClosed(bodyOf(anchor))));
  mark(contact, State.solid, isSolid || is(collider, ColliderFlag.solid));
  mark(contact, State.networked, isNetworked || !anyLinked);
  if (!isHard) mark(contact, is(collider, ColliderFlag.sensor) ? State.sensor : State.soft, true);
  const body = bodyOf(anchor);
  store<f32>(contact + Contact.staticFriction, staticFriction(body, bodyOf(partner), collider));
  store<f32>(contact + Contact.slidingFriction, slidingFriction(body, bodyOf(partner), collider));
  store<f32>(contact + Contact.restitution, restitution(body, bodyOf(partner), collider));
  store<f32>(contact + Contact.allowance, isHard && !is(collider, ColliderFlag.bounds) ? Infinity : 0);
  if (!has(contact, State.exit) && isLinked(anchor) && isLinked(partner) && presentGap < -TANGLED * (own + other)) {
    const wereOne =
      body !== bodyOf(partner) && intAt(Bodies.lineage(), body) === intAt(Bodies.lineage(), bodyOf(partner));
    mark(
      contact,
      State.tangled | (!isSolid && (wereOne || presentGap < -SIDELESS * (own + other)) ? State.ghostly : 0),
      true,
    );
  }
  linearise(contact);
  return true;
}

function isUnchanged(collider: usize): bool {
  return intAt(Colliders.serial(), collider) !== 0 && !is(collider, ColliderFlag.fresh);
}

/** Whether a footing still holds. */
export function isNear(particle: usize, collider: usize, radius: f32): bool {
  draft(is(collider, ColliderFlag.plane) ? Shapes.plane : Shapes.points, 0, collider, <i32>particle, -1, 0, 0);
  store<f32>(DRAFT + Contact.radius, radius);
  return isUnchanged(collider) && mayTouch(DRAFT);
}

function stillHolds(contact: usize): bool {
  const collider = colliderOf(contact);
  for (let corner = contact; corner < contact + 16; corner += 4)
    if (load<i32>(corner) > 0 && isGone(load<i32>(corner))) return false;
  if (has(contact, State.exit | State.slider)) return false;
  if (collider) {
    if (!isUnchanged(collider)) return false;
  } else if (!bodiesMeet(bodyOf(intAt(contact, 0)), bodyOf(load<usize>(secondShapeOf(contact))))) {
    return false;
  }
  return has(contact, State.pressed) || mayTouch(contact);
}

/** Drops the candidates that are no longer near, and those of things that have been edited. */
export function prune(): void {
  for (let list = 0; list < 2; list++) {
    prunePairs(list > 0);
    const end = endOf(list > 0);
    store<usize>(counterOf(list > 0), 0);
    for (let contact = firstOf(list > 0); contact < end; contact += Contact.size) {
      if (!stillHolds(contact)) continue;
      mark(contact, State.networked, !has(contact, State.linked) || touchesNetwork(contact));
      const kept = endOf(list > 0);
      for (let at: usize = 0; kept < contact && at < Contact.size; at += 16) set(kept + at, get(contact + at));
      bump(counterOf(list > 0), 1);
    }
  }
  rememberAll();
  store<usize>(Search.kept(), intAt(Search.known(), 0));
  store<usize>(Search.anySuspect(), 0);
}

export function rememberAll(): void {
  forgetAll();
  for (let list = 0; list < 2; list++) {
    rememberPairs(list > 0);
    for (let contact = firstOf(list > 0), end = endOf(list > 0); contact < end; contact += Contact.size)
      remember(keyOf(contact));
  }
}
