// Most contacts of rigid bodies and loose particles last, and hardly shift.
// For the rest of a step these leave their list for rows of four, and keep their plane until a corner has drifted.
// No particle or rigid body is twice in one row.
import { ColliderFlag, Particles, Rigids } from "../generated/layout";
import { add, choose, get, HAS_Z, most, set, splat, sub } from "../lanes";
import { lesser, onAnyAxis } from "../quads";
import { Frame, frameOf } from "../rigid/bodies";
import { freeWeightsOf, rigidOf, rigidsByCorner } from "../rigid/contacts";
import { intAt, QUAD } from "../state";
import { clearBusy, Head, headOf, headSize, setBusy } from "./busy";
import { is } from "./colliders";
import {
  Contact,
  colliderOf,
  counterOf,
  firstOf,
  has,
  isStacked,
  mark,
  noticeableOf,
  noticeableShift,
  State,
} from "./contact";
import { anchorOf, quadsOf } from "./corners";
import { kickSize } from "./courses";
import { bump } from "./known";
import { Law, LIGHT_KICKS } from "./response";

/** How far a corner may drift against the first, in what is noticeable. */
const DRIFT: f32 = 1.5;
/** With little friction it may drift less, so that a stale normal never gives more energy than friction takes. */
const DRIFT_PER_FRICTION: f32 = 15;
/** A contact joins a row if its plane should last this many substeps. */
const WORTHWHILE: f32 = 2;
const OPEN_ROWS: usize = 8;
export const CORNERS: usize = DIMENSION + 1;

/** What one contact needs to read and push its corners. A free lane is all zeros. */
export namespace Lane {
  /** The byte offsets of its corners' quads. */
  export const quads: usize = 0;
  export const weights: usize = 16;
  /** For each corner but the first, its `start` less the first one's when the plane was found. */
  export const reference: usize = 32;
  /** The weights of the corners that are in no rigid body, and each rigid body's lever and heap block. */
  export const freeWeights: usize = reference + QUAD * (CORNERS - 1);
  export const levers: usize = freeWeights + 16;
  /** Each lever's tip, less the first corner's `start`. A lever that stayed as it was would feed a swing. */
  export const tips: usize = levers + 32;
  export const frames: usize = tips + 32;
  /** One more than its offset in its list. */
  export const contact: usize = frames + 8;
  export const size: usize = frames + 16;
}

/** After a `Law`, with one value a lane. */
export namespace Steady {
  export const gap: usize = Law.size;
  /** The gap when the plane was found, and the drift that the plane is good for. */
  export const firstGap: usize = gap + 16;
  export const drift: usize = firstGap + 16;
  export const grip: usize = drift + 16;
  export const earlier: usize = grip + 16;
  export const total: usize = earlier + 16;
  export const noticeable: usize = total + 16;
  /** Impulses: the least that calls for another round, and the most that has no speed to take back. */
  export const striking: usize = noticeable + 16;
  export const light: usize = striking + 16;
  export const isStacked: usize = light + 16;
  export const bounces: usize = Steady.isStacked + 16;
  /** For each corner, what it moves: a particle, minus a rigid body, or 0. */
  export const movers: usize = bounces + 16;
  export const lanes: usize = movers + 16 * CORNERS;
  export const size: usize = lanes + 4 * Lane.size;
}

export function firstSteady(withColliders: bool): usize {
  return headOf(withColliders) + load<usize>(headOf(withColliders) + Head.size);
}

export function steadyRows(withColliders: bool): usize {
  return load<usize>(headOf(withColliders) + Head.rows);
}

export function endOfSteady(withColliders: bool): usize {
  return firstSteady(withColliders) + Steady.size * steadyRows(withColliders);
}

function rowsFor(contacts: usize): usize {
  return min(contacts, contacts / 4 + 2 * OPEN_ROWS);
}

/** The quads that a list of this many contacts needs for its head and rows. */
export function steadySpace(contacts: usize): usize {
  return (headSize(contacts) + rowsFor(contacts) * Steady.size) / QUAD;
}

export function beginSteady(withColliders: bool): void {
  const contacts = intAt(counterOf(withColliders), 0);
  clearBusy(withColliders, contacts);
  store<usize>(headOf(withColliders) + Head.mostRows, rowsFor(contacts));
}

/** A cell is a row's address plus four times a lane. */
export function laneOf(cell: usize): usize {
  return (cell & ~15) + Steady.lanes + Lane.size * ((cell & 15) >> 2);
}

export function contactIn(cell: usize, withColliders: bool): usize {
  return firstOf(withColliders) + load<usize>(laneOf(cell) + Lane.contact) - 1;
}

/** An unused corner repeats the first, so that it never drifts. */
function cornerQuads(contact: usize): v128 {
  const quads = quadsOf(contact);
  return choose(i32x4.eq(get(contact), i32x4.splat(0)), v128.shuffle<i32>(quads, quads, 0, 0, 0, 0), quads);
}

function driftOf(contact: usize): f32 {
  return noticeableOf(contact) * lesser(DRIFT, DRIFT_PER_FRICTION * load<f32>(contact + Contact.slidingFriction));
}

/** After `linearise`: whether its plane may be kept. */
export function isSteady(contact: usize): bool {
  const special =
    State.sensor | State.soft | State.slider | State.tangled | State.muted | State.exit | State.within | State.passing;
  // What bends is never solved in full, so it would feel each change in the order of its contacts, and buzz.
  if (has(contact, special | State.linked) || load<f32>(contact + Contact.allowance) > 0) return false;
  if (is(colliderOf(contact), ColliderFlag.changed | ColliderFlag.oneWay)) return false;
  const quads = cornerQuads(contact);
  const moves = Particles.move();
  const first = get(moves + i32x4.extract_lane(quads, 0));
  let fastest = f32x4.abs(sub(get(moves + i32x4.extract_lane(quads, 1)), first));
  fastest = most(fastest, f32x4.abs(sub(get(moves + i32x4.extract_lane(quads, 2)), first)));
  if (HAS_Z) fastest = most(fastest, f32x4.abs(sub(get(moves + i32x4.extract_lane(quads, 3)), first)));
  return !onAnyAxis(f32x4.ge(fastest, splat(driftOf(contact) / WORTHWHILE)));
}

/** Copies the plane that `linearise` has just found. */
export function takePlane(cell: usize, contact: usize): void {
  const lane = laneOf(cell);
  const mass = load<f32>(contact + Contact.mass);
  const isRigid = has(contact, State.rigid);
  const first = get(Particles.start() + intAt(lane, 0));
  for (let corner: usize = 1; corner < CORNERS; corner++)
    set(lane + Lane.reference + QUAD * (corner - 1), sub(get(Particles.start() + intAt(lane, corner)), first));
  set(lane + Lane.weights, get(contact + Contact.weights));
  set(lane + Lane.freeWeights, isRigid ? freeWeightsOf(contact) : get(contact + Contact.weights));
  for (let side: usize = 0; isRigid && side < 2; side++) {
    const rigid = rigidOf(contact, side);
    if (!rigid) continue;
    const lever = get(contact + Contact.levers + QUAD * side);
    set(lane + Lane.levers + QUAD * side, lever);
    set(lane + Lane.tips + QUAD * side, sub(add(lever, get(frameOf(rigid) + Frame.centre)), first));
    store<usize>(lane + Lane.frames + 4 * side, QUAD * intAt(Rigids.frame(), rigid));
  }
  for (let axis: usize = 0; axis < <usize>DIMENSION; axis++)
    store<f32>(cell + Law.normal + 16 * axis, load<f32>(contact + Contact.normal + 4 * axis));
  store<f32>(cell + Law.mass, mass);
  store<f32>(cell + Steady.grip, isRigid ? mass * load<f32>(contact + Contact.grip) : mass);
  store<f32>(cell + Steady.gap, load<f32>(contact + Contact.gap));
  store<f32>(cell + Steady.firstGap, load<f32>(contact + Contact.gap));
  store<f32>(cell + Steady.striking, isRigid || colliderOf(contact) ? mass * noticeableShift(contact) : Infinity);
  store<f32>(cell + Steady.light, isRigid ? 0 : LIGHT_KICKS * mass * kickSize(anchorOf(contact)));
  mark(contact, State.live | State.pressed, false);
}

function moversOf(contact: usize): v128 {
  const particles = i32x4.max_s(get(contact), i32x4.splat(0));
  if (!has(contact, State.rigid)) return particles;
  const rigids = rigidsByCorner(contact);
  return choose(i32x4.eq(rigids, i32x4.splat(0)), particles, i32x4.neg(rigids));
}

function isShared(row: usize, mover: i32): bool {
  const wanted = i32x4.splat(mover);
  let found = i32x4.eq(get(row + Steady.movers), wanted);
  for (let corner: usize = 1; corner < CORNERS; corner++)
    found = v128.or(found, i32x4.eq(get(row + Steady.movers + 16 * corner), wanted));
  return <bool>(<i32>(mover !== 0) & <i32>v128.any_true(found));
}

/** A cell that has not been used, in a row that has none of these movers; or 0. */
function freeCell(withColliders: bool, movers: v128): usize {
  const end = endOfSteady(withColliders);
  const rows = steadyRows(withColliders);
  for (let row = end - Steady.size * min(OPEN_ROWS, rows); row < end; row += Steady.size) {
    const unused = i32x4.bitmask(i32x4.eq(get(row + Steady.noticeable), i32x4.splat(0)));
    if (!unused || isShared(row, i32x4.extract_lane(movers, 0)) || isShared(row, i32x4.extract_lane(movers, 1)))
      continue;
    if (isShared(row, i32x4.extract_lane(movers, 2)) || (HAS_Z && isShared(row, i32x4.extract_lane(movers, 3))))
      continue;
    return row + 4 * <usize>ctz(unused);
  }
  if (rows === load<usize>(headOf(withColliders) + Head.mostRows)) return 0;
  bump(headOf(withColliders) + Head.rows, 1);
  for (let at = end; at < end + Steady.size; at += 16) set(at, splat(0));
  return end;
}

/** Moves a steady contact into a row, if there is room. */
export function enrol(contact: usize): void {
  const withCollider = colliderOf(contact) !== 0;
  const movers = moversOf(contact);
  const cell = freeCell(withCollider, movers);
  if (!cell) return;
  const lane = laneOf(cell);
  set(lane + Lane.quads, cornerQuads(contact));
  store<usize>(lane + Lane.contact, contact - firstOf(withCollider) + 1);
  v128.store32_lane(cell + Steady.movers, movers, 0);
  v128.store32_lane(cell + Steady.movers + 16, movers, 1);
  v128.store32_lane(cell + Steady.movers + 32, movers, 2);
  if (HAS_Z) v128.store32_lane(cell + Steady.movers + 48, movers, 3);
  for (let axis: usize = 0; axis < <usize>DIMENSION; axis++)
    store<f32>(cell + Law.friction + 16 * axis, load<f32>(contact + Contact.friction + 4 * axis));
  store<f32>(cell + Law.impulse, load<f32>(contact + Contact.impulse));
  store<f32>(cell + Law.staticFriction, load<f32>(contact + Contact.staticFriction));
  store<f32>(cell + Law.slidingFriction, load<f32>(contact + Contact.slidingFriction));
  store<f32>(cell + Steady.earlier, load<f32>(contact + Contact.earlier));
  store<f32>(cell + Steady.total, load<f32>(contact + Contact.total));
  store<f32>(cell + Steady.noticeable, noticeableOf(contact));
  store<f32>(cell + Steady.drift, driftOf(contact));
  store<i32>(cell + Steady.isStacked, isStacked(contact) ? -1 : 0);
  store<i32>(cell + Steady.bounces, load<f32>(contact + Contact.restitution) > 0 ? -1 : 0);
  takePlane(cell, contact);
  mark(contact, State.steady, true);
  setBusy(withCollider, contact, false);
}

/** Brings a contact's own record up to date. */
export function report(cell: usize, contact: usize): void {
  for (let axis: usize = 0; axis < <usize>DIMENSION; axis++)
    store<f32>(contact + Contact.friction + 4 * axis, load<f32>(cell + Law.friction + 16 * axis));
  store<f32>(contact + Contact.impulse, load<f32>(cell + Law.impulse));
  store<f32>(contact + Contact.earlier, load<f32>(cell + Steady.earlier));
  store<f32>(contact + Contact.total, load<f32>(cell + Steady.total));
  store<f32>(contact + Contact.gap, load<f32>(cell + Steady.gap));
  mark(contact, State.live, true);
  mark(contact, State.pressed, load<f32>(cell + Law.impulse) > 0);
}

/** After `report`: gives a contact back to its list. */
export function dismiss(cell: usize, contact: usize): void {
  mark(contact, State.steady, false);
  mark(contact, State.live, false);
  setBusy(colliderOf(contact) !== 0, contact, true);
  for (let at = cell; at < cell + Steady.lanes; at += 16) store<i32>(at, 0);
  for (let at = laneOf(cell), end = at + Lane.size; at < end; at += 16) set(at, splat(0));
}

/** At the end of a step. */
export function dismissAll(withColliders: bool): void {
  for (let row = firstSteady(withColliders), end = endOfSteady(withColliders); row < end; row += Steady.size) {
    for (let cell = row; cell < row + 16; cell += 4) {
      if (!load<usize>(laneOf(cell) + Lane.contact)) continue;
      const contact = contactIn(cell, withColliders);
      inline.always(report(cell, contact));
      mark(contact, State.steady, false);
    }
  }
}
