// Pairs are the simplest contacts, and are kept four to a row. There are two lists: loose particles against each other,
// and footings, which are particles against a plane or a ball that has never moved. No particle is twice in one row.
import { ColliderFlag, Footings, Full, Pairs, Particles, Search, Zones } from "../generated/layout";
import { add, addMul, get, HAS_Z, set, splat, sub, TINY } from "../lanes";
import { inner, share } from "../quads";
import { own } from "../sharing";
import { anyAsleep, cornersOf, rouse } from "../sleep/sleepers";
import { between, intAt, positionOf, QUAD, scaled } from "../state";
import { isNear } from "./candidates";
import { AT } from "./closest";
import { is, vertexOf } from "./colliders";
import { loadPlane } from "./corners";
import { reachOf } from "./courses";
import { bump, hasRoom, mixed, remember, runOut } from "./known";
import { bodyOf, isGone, isLinked, radiusOf, restitution, slidingFriction, staticFriction } from "./materials";
import { aimPairs } from "./pairs";
import { Law, VECTORS } from "./response";
import { overZones } from "./zones";

/** A new pair looks this many rows back for a free lane. */
const OPEN_ROWS: usize = 12;

/** After a `Law`. Particles are named by the byte offsets of their quads; a free lane has row 0 twice. */
export namespace Pair {
  export const a: usize = Law.size;
  export const b: usize = a + 16;
  export const gap: usize = b + 16;
  export const rebound: usize = gap + 16;
  export const total: usize = Pair.rebound + 16;
  export const radius: usize = total + 16;
  export const restitution: usize = radius + 16;
  /** From `b` to `a`, when the step began. */
  export const apart: usize = Pair.restitution + 16;
  /** The rest is for footings. A plane is taken for a ball that keeps its normal. */
  export const collider: usize = apart + VECTORS;
  export const isRound: usize = collider + 16;
  export const ownRadius: usize = isRound + 16;
  /** The impulse of the substep before the last, or infinity for a particle with no links. */
  export const earlier: usize = ownRadius + 16;
}

export function strideOfPairs(footings: bool): usize {
  return footings ? Pair.earlier + 16 : Pair.collider;
}

export function firstPairs(footings: bool): usize {
  return footings ? Footings.words() : Pairs.words();
}

/** See zones.ts. A footing's `b` is row 0, which is in no zone. */
export function zoneOf(a: usize, b: usize): usize {
  return intAt(Particles.zone(), a) === intAt(Particles.zone(), b) ? intAt(Particles.zone(), a) : 0;
}

function rowCounter(footings: bool, zone: usize): usize {
  return footings ? Search.footingRows() : Zones.rows() + 4 * zone;
}

export function firstInZone(footings: bool, zone: usize): usize {
  return footings ? Footings.words() : Pairs.words() + strideOfPairs(false) * intAt(Zones.first(), zone);
}

export function endOfZone(footings: bool, zone: usize): usize {
  return firstInZone(footings, zone) + strideOfPairs(footings) * load<usize>(rowCounter(footings, zone));
}

/** The rows between zones are zeros. */
export function endOfPairs(footings: bool): usize {
  return endOfZone(footings, 0);
}

export function particleAt(field: usize): usize {
  return load<usize>(field) / QUAD;
}

export function pairKey(a: usize, b: usize, collider: usize): u64 {
  return mixed(0, ((<u64>max(a, b)) << 32) | <u64>(collider ? ~collider : min(a, b))) | 1;
}

/** Whether their courses bring them within reach of each other. */
export function mayTouch(a: usize, b: usize): bool {
  const started = sub(get(Particles.start() + QUAD * a), get(Particles.start() + QUAD * b));
  const apart = add(between(positionOf(b), positionOf(a)), started);
  const travel = sub(sub(get(Particles.course() + QUAD * a), get(Particles.course() + QUAD * b)), started);
  const nearest = addMul(apart, travel, splat(share(-inner(apart, travel) / (inner(travel, travel) + TINY))));
  const reach = radiusOf(a) + radiusOf(b) + inline.always(reachOf(a, false)) + inline.always(reachOf(b, false));
  return inner(nearest, nearest) < reach * reach;
}

/** A free lane in a row that has neither particle, or 0 if the table is full. */
export function freeLane(a: usize, b: usize): usize {
  const zone = zoneOf(a, b);
  return (zone ? freeLaneIn(zone, a, b) : 0) || freeLaneIn(0, a, b);
}

function freeLaneIn(zone: usize, a: usize, b: usize): usize {
  const footings = b === 0;
  const stride = strideOfPairs(footings);
  const end = endOfZone(footings, zone);
  const rows = load<usize>(rowCounter(footings, zone));
  const first = i32x4.splat(<i32>(QUAD * a));
  const second = i32x4.splat(footings ? -1 : <i32>(QUAD * b));
  for (let row = end - stride * min(OPEN_ROWS, rows); row < end; row += stride) {
    if (load<usize>(row + Pair.a + 12)) continue;
    const as = get(row + Pair.a);
    const bs = get(row + Pair.b);
    const shared = v128.or(
      v128.or(i32x4.eq(as, first), i32x4.eq(as, second)),
      v128.or(i32x4.eq(bs, first), i32x4.eq(bs, second)),
    );
    if (!v128.any_true(shared)) return row + 4 * <usize>ctz(i32x4.bitmask(i32x4.eq(as, i32x4.splat(0))));
  }
  if (zone ? rows === intAt(Zones.room(), zone) : end + stride > (footings ? Footings.end() : Pairs.end())) return 0;
  bump(rowCounter(footings, zone), 1);
  for (let at = end; at < end + stride; at += 16) set(at, splat(0));
  return end;
}

/** Particles at one point are taken to be a hair apart, each in a direction of its own. */
function jitterOf(particle: usize): v128 {
  const bits = i16x8.extend_low_i8x16_s(i64x2.splat(mixed(1, particle) >> 32));
  return v128.and(f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(bits)), i32x4(-1, -1, HAS_Z ? -1 : 0, 0));
}

function apartOfFooting(lane: usize, position: usize): v128 {
  const collider = load<usize>(lane + Pair.collider);
  if (load<i32>(lane + Pair.isRound)) return between(vertexOf(collider, 0), position);
  const below = loadPlane(collider, position);
  const height = -inner(below, get(AT + 32));
  // The ball's centre is put behind the plane, and no farther than it need be, to keep the gap exact.
  const depth: f32 = 2 * abs(height) + 1e-12;
  store<f32>(lane + Pair.radius, load<f32>(lane + Pair.ownRadius) + depth);
  return scaled(get(AT + 32), height + depth);
}

export function cacheApart(lane: usize): void {
  const a = particleAt(lane + Pair.a);
  const b = particleAt(lane + Pair.b);
  if (!a) return;
  let apart = b ? between(positionOf(b), positionOf(a)) : apartOfFooting(lane, positionOf(a));
  if (!v128.any_true(apart)) apart = scaled(sub(jitterOf(a), jitterOf(b)), 1e-6 * load<f32>(lane + Pair.radius));
  v128.store32_lane(lane + Pair.apart, apart, 0);
  v128.store32_lane(lane + Pair.apart + 16, apart, 1);
  if (HAS_Z) v128.store32_lane(lane + Pair.apart + 32, apart, 2);
}

let isMidway = false;

/** Whether pairs that are added have missed the start of the substep. */
export function setMidway(value: bool): void {
  isMidway = value;
}

/** Adds `a` against the particle `b`, or else against the collider. */
export function addPair(a: usize, b: usize, collider: usize, radius: f32): void {
  if (!hasRoom()) return;
  const lane = freeLane(a, b);
  if (!lane) {
    runOut(collider ? Full.footings : Full.pairs);
    return;
  }
  remember(pairKey(a, b, collider));
  if (anyAsleep()) rouse(cornersOf(a, b, 0), collider);
  store<usize>(lane + Pair.a, QUAD * a);
  store<usize>(lane + Pair.b, QUAD * b);
  store<f32>(lane + Pair.radius, radius);
  store<f32>(lane + Pair.restitution, restitution(bodyOf(a), bodyOf(b), collider));
  store<f32>(lane + Law.staticFriction, staticFriction(bodyOf(a), bodyOf(b), collider));
  store<f32>(lane + Law.slidingFriction, slidingFriction(bodyOf(a), bodyOf(b), collider));
  if (collider) {
    store<usize>(lane + Pair.collider, collider);
    store<i32>(lane + Pair.isRound, is(collider, ColliderFlag.plane) ? 0 : -1);
    store<f32>(lane + Pair.ownRadius, radiusOf(a));
    store<f32>(lane + Pair.earlier, isLinked(a) ? 0 : Infinity);
  }
  cacheApart(lane);
  const row = lane & ~15;
  if (isMidway) aimPairs(collider !== 0, row, row + 1);
}

const HELD: usize = memory.data(<i32>Pair.earlier + 16, 16);

/** Packs the pairs that may still touch. The pairs of one row never need more than one new row, so this works in place. */
function pruneZone(footings: bool, zone: usize): void {
  const stride = strideOfPairs(footings);
  const end = endOfZone(footings, zone);
  const copy = own(HELD);
  store<usize>(rowCounter(footings, zone), 0);
  for (let row = firstInZone(footings, zone); row < end; row += stride) {
    for (let at: usize = 0; at < stride; at += 16) set(copy + at, get(row + at));
    for (let held = copy; held < copy + 16; held += 4) {
      const a = particleAt(held + Pair.a);
      const b = particleAt(held + Pair.b);
      if (isGone(a)) continue;
      const radius = load<f32>(held + (footings && !load<i32>(held + Pair.isRound) ? Pair.ownRadius : Pair.radius));
      if (footings ? !isNear(a, load<usize>(held + Pair.collider), radius) : isGone(b) || !mayTouch(a, b)) continue;
      const lane = freeLaneIn(zone, a, b);
      for (let at: usize = 0; at < stride; at += 16) store<i32>(lane + at, load<i32>(held + at));
    }
  }
  if (zone) memory.fill(endOfZone(false, zone), 0, end - endOfZone(false, zone));
}

export function prunePairs(footings: bool): void {
  overZones(pruneZone, footings, 100);
}

export function rememberPairs(footings: bool): void {
  for (let row = firstPairs(footings), end = endOfPairs(footings); row < end; row += strideOfPairs(footings)) {
    for (let lane = row; lane < row + 16 && load<usize>(lane + Pair.a); lane += 4) {
      remember(
        pairKey(particleAt(lane + Pair.a), particleAt(lane + Pair.b), footings ? load<usize>(lane + Pair.collider) : 0),
      );
    }
  }
}

function beginZoneStep(footings: bool, zone: usize): void {
  for (
    let row = firstInZone(footings, zone), end = endOfZone(footings, zone);
    row < end;
    row += strideOfPairs(footings)
  ) {
    for (let lane = row; lane < row + 16; lane += 4) inline.always(cacheApart(lane));
    set(row + Pair.total, splat(0));
  }
}

export function beginPairStep(footings: bool): void {
  overZones(beginZoneStep, footings, 15);
}
