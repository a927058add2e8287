// Contacts between loose particles, four pairs to a row. They are stiff springs that start from the last substep's
// impulse, and a second pass takes their push back out of the velocity (Catto, 2024, "Solver2D": soft step).
import { Full, Pairs, ParticleFlag, Particles, Search } from "../generated/layout";
import {
  add,
  addMul,
  choose,
  div,
  dot,
  firstLanes,
  fourthLanes,
  get,
  getY,
  getZ,
  HAS_Z,
  least,
  lengthSquared,
  most,
  mul,
  secondLanes,
  set,
  setVector,
  splat,
  sub,
  subMul,
  TINY,
  thirdLanes,
} from "../lanes";
import { between, intAt, positionOf, QUAD, scaled, spareInAllLanes, substepTime } from "../state";
import { reachOf } from "./courses";
import { bump, hasRoom, isKnown, mixed, remember, runOut } from "./known";
import { bodiesMeet, bodyOf, isFlagged, radiusOf, restitution, slidingFriction, staticFriction } from "./materials";
import { inner, share } from "./quads";
import { Law, pushX, pushY, pushZ, rebound, respond, VECTORS } from "./response";

/** A spring closes this share of its overlap in a substep, and is this firm (see `respond`). */
const CLOSING: f32 = 0.0728;
const FIRMNESS: f32 = 0.971;
/** Overlapping things part at no more than this many times their summed radii a second. */
export const PARTING_SPEED: f32 = 1.5;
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
  export const size: usize = apart + VECTORS;
}

export function endOfPairs(): usize {
  return Pairs.words() + Pair.size * intAt(Search.pairRows(), 0);
}

function keyOf(a: usize, b: usize): u64 {
  return mixed(0, ((<u64>min(a, b)) << 32) | <u64>max(a, b)) | 1;
}

/** Whether their courses bring them within reach of each other. */
function mayTouch(a: usize, b: usize): bool {
  const started = sub(get(Particles.start() + QUAD * a), get(Particles.start() + QUAD * b));
  const apart = add(between(positionOf(b), positionOf(a)), started);
  const travel = sub(sub(get(Particles.course() + QUAD * a), get(Particles.course() + QUAD * b)), started);
  const nearest = addMul(apart, travel, splat(share(-inner(apart, travel) / (inner(travel, travel) + TINY))));
  const reach = radiusOf(a) + radiusOf(b) + inline.always(reachOf(a, false)) + inline.always(reachOf(b, false));
  return inner(nearest, nearest) < reach * reach;
}

/** A free lane in a row that has neither particle, or 0 if the table is full. */
function freeLane(a: usize, b: usize): usize {
  const end = endOfPairs();
  const first = i32x4.splat(<i32>(QUAD * a));
  const second = i32x4.splat(<i32>(QUAD * b));
  for (let row = end - Pair.size * min(OPEN_ROWS, intAt(Search.pairRows(), 0)); row < end; row += Pair.size) {
    if (load<usize>(row + Pair.a + 12)) continue;
    const as = get(row + Pair.a);
    const bs = get(row + Pair.b);
    const shared = v128.or(
      v128.or(i32x4.eq(as, first), i32x4.eq(as, second)),
      v128.or(i32x4.eq(bs, first), i32x4.eq(bs, second)),
    );
    if (!v128.any_true(shared)) return row + 4 * <usize>ctz(i32x4.bitmask(i32x4.eq(as, i32x4.splat(0))));
  }
  if (end + Pair.size > Pairs.end()) return 0;
  bump(Search.pairRows(), 1);
  for (let at = end; at < end + Pair.size; at += 16) set(at, splat(0));
  return end;
}

/** Particles at one point are taken to be a hair apart, each in a direction of its own. */
function jitterOf(particle: usize): v128 {
  const bits = i16x8.extend_low_i8x16_s(i64x2.splat(mixed(1, particle) >> 32));
  return v128.and(f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(bits)), i32x4(-1, -1, HAS_Z ? -1 : 0, 0));
}

function cacheApart(lane: usize): void {
  const a = load<usize>(lane + Pair.a) / QUAD;
  const b = load<usize>(lane + Pair.b) / QUAD;
  let apart = between(positionOf(b), positionOf(a));
  if (!v128.any_true(apart)) apart = scaled(sub(jitterOf(a), jitterOf(b)), 1e-6 * load<f32>(lane + Pair.radius));
  v128.store32_lane(lane + Pair.apart, apart, 0);
  v128.store32_lane(lane + Pair.apart + 16, apart, 1);
  if (HAS_Z) v128.store32_lane(lane + Pair.apart + 32, apart, 2);
}

export function considerPair(a: usize, b: usize): void {
  if (!mayTouch(a, b) || isKnown(keyOf(a, b))) return;
  const first = bodyOf(a);
  const second = bodyOf(b);
  if (!bodiesMeet(first, second) || !hasRoom()) return;
  const lane = freeLane(a, b);
  if (!lane) {
    runOut(Full.pairs);
    return;
  }
  remember(keyOf(a, b));
  store<usize>(lane + Pair.a, QUAD * a);
  store<usize>(lane + Pair.b, QUAD * b);
  store<f32>(lane + Pair.radius, radiusOf(a) + radiusOf(b));
  store<f32>(lane + Pair.restitution, restitution(first, second, 0));
  store<f32>(lane + Law.staticFriction, staticFriction(first, second, 0));
  store<f32>(lane + Law.slidingFriction, slidingFriction(first, second, 0));
  cacheApart(lane);
}

const HELD: usize = memory.data(<i32>Pair.size, 16);

export function isGone(particle: usize): bool {
  return !bodyOf(particle) || isFlagged(particle, ParticleFlag.fresh);
}

/** Packs the pairs that may still touch. The pairs of one row never need more than one new row, so this works in place. */
export function prunePairs(): void {
  const end = endOfPairs();
  store<usize>(Search.pairRows(), 0);
  for (let row = Pairs.words(); row < end; row += Pair.size) {
    for (let at: usize = 0; at < Pair.size; at += 16) set(HELD + at, get(row + at));
    for (let held = HELD; held < HELD + 16; held += 4) {
      const a = load<usize>(held + Pair.a) / QUAD;
      const b = load<usize>(held + Pair.b) / QUAD;
      if (isGone(a) || isGone(b) || !mayTouch(a, b)) continue;
      const lane = freeLane(a, b);
      for (let at: usize = 0; at < Pair.size; at += 16) store<i32>(lane + at, load<i32>(held + at));
    }
  }
}

export function rememberPairs(): void {
  for (let row = Pairs.words(), end = endOfPairs(); row < end; row += Pair.size) {
    for (let lane = row; lane < row + 16 && load<usize>(lane + Pair.a); lane += 4) {
      remember(keyOf(load<usize>(lane + Pair.a) / QUAD, load<usize>(lane + Pair.b) / QUAD));
    }
  }
}

export function beginPairStep(): void {
  for (let row = Pairs.words(), end = endOfPairs(); row < end; row += Pair.size) {
    for (let lane = row; lane < row + 16; lane += 4) inline.always(cacheApart(lane));
    set(row + Pair.total, splat(0));
  }
}

/** Results of `gatherApart`: one column's quad of `a` less that of `b`, and the sum of their spare lanes. */
let apartX = f32x4(0, 0, 0, 0);
let apartY = f32x4(0, 0, 0, 0);
let apartZ = f32x4(0, 0, 0, 0);

function transpose(a: v128, b: v128, c: v128, d: v128): void {
  apartX = firstLanes(a, b, c, d);
  apartY = secondLanes(a, b, c, d);
  if (HAS_Z) apartZ = thirdLanes(a, b, c, d);
}

function difference(lane: usize, column: usize): v128 {
  return sub(get(column + load<usize>(lane + Pair.a)), get(column + load<usize>(lane + Pair.b)));
}

function gatherApart(row: usize, column: usize): void {
  inline.always(
    transpose(
      difference(row, column),
      difference(row + 4, column),
      difference(row + 8, column),
      difference(row + 12, column),
    ),
  );
}

function moveOf(lane: usize, offsets: usize, starts: usize): v128 {
  return sub(inline.always(difference(lane, offsets)), inline.always(difference(lane, starts)));
}

function gatherMoves(row: usize, offsets: usize, starts: usize): void {
  const a = inline.always(moveOf(row, offsets, starts));
  const b = inline.always(moveOf(row + 4, offsets, starts));
  const c = inline.always(moveOf(row + 8, offsets, starts));
  inline.always(transpose(a, b, c, inline.always(moveOf(row + 12, offsets, starts))));
}

function mobilityOf(lane: usize, starts: usize): v128 {
  return add(get(starts + load<usize>(lane + Pair.a)), get(starts + load<usize>(lane + Pair.b)));
}

function pushLane(lane: usize, column: usize, impulse: v128): void {
  const a = column + load<usize>(lane + Pair.a);
  const b = column + load<usize>(lane + Pair.b);
  set(a, addMul(get(a), impulse, spareInAllLanes(get(a))));
  set(b, subMul(get(b), impulse, spareInAllLanes(get(b))));
}

/** Both `offset` and `start` have the inverse inertia in their spare lane. */
function push(row: usize, column: usize, x: v128, y: v128, z: v128): void {
  const none = splat(0);
  const depth = HAS_Z ? z : none;
  inline.always(pushLane(row, column, firstLanes(x, y, depth, none)));
  inline.always(pushLane(row + 4, column, secondLanes(x, y, depth, none)));
  inline.always(pushLane(row + 8, column, thirdLanes(x, y, depth, none)));
  inline.always(pushLane(row + 12, column, fourthLanes(x, y, depth, none)));
}

function aim(row: usize, x: v128, y: v128, z: v128): v128 {
  const distance = f32x4.sqrt(lengthSquared(x, y, z));
  const perDistance = div(splat(1), add(distance, splat(TINY)));
  setVector(row + Law.normal, mul(x, perDistance), mul(y, perDistance), mul(z, perDistance));
  return distance;
}

function alongNormal(row: usize, x: v128, y: v128, z: v128): v128 {
  return dot(x, y, z, get(row + Law.normal), getY(row + Law.normal), getZ(row + Law.normal));
}

/** For pairs that move far enough to matter, takes the normal from where they will first touch or pass closest. */
function aimAhead(row: usize, x: v128, y: v128, z: v128): void {
  const speedSquared = add(lengthSquared(apartX, apartY, apartZ), splat(TINY));
  const closing = f32x4.neg(dot(x, y, z, apartX, apartY, apartZ));
  const radius = get(row + Pair.radius);
  const root = subMul(mul(closing, closing), speedSquared, subMul(lengthSquared(x, y, z), radius, radius));
  const time = least(splat(1), most(splat(0), div(sub(closing, f32x4.sqrt(most(root, splat(0)))), speedSquared)));
  aim(row, addMul(x, time, apartX), addMul(y, time, apartY), addMul(z, time, apartZ));
  set(row + Pair.gap, sub(alongNormal(row, x, y, z), radius));
}

function setRebound(row: usize): void {
  const approach = f32x4.neg(alongNormal(row, apartX, apartY, apartZ));
  const kicks = Particles.kick();
  gatherApart(row, kicks);
  const kick = f32x4.neg(alongNormal(row, apartX, apartY, apartZ));
  const a = get(kicks + load<usize>(row + Pair.a));
  const rest = add(f32x4.abs(kick), splat(sqrt<f32>(inner(a, a))));
  const leaving = rebound(get(row + Pair.restitution), get(row + Pair.gap), approach, kick, rest);
  set(row + Pair.rebound, v128.and(leaving, f32x4.eq(get(row + Law.impulse), splat(0))));
}

/** Finds normals and gaps at the start of the substep for the rows from `first`, and applies their last impulses. */
export function beginPairs(first: usize): void {
  const offsets = Particles.offset();
  const starts = Particles.start();
  const moves = Particles.move();
  for (let row = first, end = endOfPairs(); row < end; row += Pair.size) {
    inline.always(gatherApart(row, starts));
    const x = add(get(row + Pair.apart), apartX);
    const y = add(getY(row + Pair.apart), apartY);
    const z = add(getZ(row + Pair.apart), apartZ);
    const radius = get(row + Pair.radius);
    const gap = sub(inline.always(aim(row, x, y, z)), radius);
    set(row + Pair.gap, gap);
    const mobility = fourthLanes(
      mobilityOf(row, starts),
      mobilityOf(row + 4, starts),
      mobilityOf(row + 8, starts),
      mobilityOf(row + 12, starts),
    );
    set(row + Law.mass, v128.and(f32x4.gt(mobility, splat(0)), div(splat(1), mobility)));

    inline.always(gatherApart(row, moves));
    const closes = f32x4.lt(add(gap, inline.always(alongNormal(row, apartX, apartY, apartZ))), splat(0));
    const isFast = f32x4.gt(lengthSquared(apartX, apartY, apartZ), mul(mul(radius, radius), splat(1e-4)));
    if (v128.any_true(v128.and(closes, isFast))) aimAhead(row, x, y, z);
    if (v128.any_true(get(row + Pair.restitution))) setRebound(row);

    const impulse = get(row + Law.impulse);
    if (!v128.any_true(impulse)) continue;
    const fx = addMul(get(row + Law.friction), impulse, get(row + Law.normal));
    const fy = addMul(getY(row + Law.friction), impulse, getY(row + Law.normal));
    inline.always(push(row, offsets, fx, fy, addMul(getZ(row + Law.friction), impulse, getZ(row + Law.normal))));
  }
}

export function pressPairs(): void {
  const offsets = Particles.offset();
  const starts = Particles.start();
  const parting = splat(PARTING_SPEED * <f32>substepTime());
  for (let row = Pairs.words(), end = endOfPairs(); row < end; row += Pair.size) {
    inline.always(gatherMoves(row, offsets, starts));
    const depth = f32x4.neg(get(row + Pair.gap));
    const closes = f32x4.lt(inline.always(alongNormal(row, apartX, apartY, apartZ)), depth);
    const overlaps = f32x4.gt(depth, splat(0));
    if (!v128.any_true(v128.or(v128.or(closes, overlaps), get(row + Law.impulse)))) continue;
    const target = least(
      least(depth, most(mul(depth, splat(CLOSING)), splat(0))),
      mul(parting, get(row + Pair.radius)),
    );
    inline.always(respond(row, apartX, apartY, apartZ, target, choose(overlaps, splat(FIRMNESS), splat(1))));
    inline.always(push(row, offsets, pushX, pushY, pushZ));
  }
}

/** Verlet's velocity is the distance from the last position, so moving that one changes nothing else. */
export function relaxPairs(): void {
  const offsets = Particles.offset();
  const starts = Particles.start();
  for (let row = Pairs.words(), end = endOfPairs(); row < end; row += Pair.size) {
    const pressed = f32x4.gt(get(row + Law.impulse), splat(0));
    if (!v128.any_true(pressed)) continue;
    inline.always(gatherMoves(row, offsets, starts));
    const leaving = get(row + Pair.rebound);
    inline.always(respond(row, apartX, apartY, apartZ, leaving, v128.and(pressed, splat(1))));
    inline.always(push(row, starts, f32x4.neg(pushX), f32x4.neg(pushY), f32x4.neg(pushZ)));
    const impulse = get(row + Law.impulse);
    set(row + Pair.total, add(get(row + Pair.total), impulse));
    if (!v128.any_true(leaving)) continue;
    // A bounce is no guess for the next substep.
    const stays = f32x4.eq(leaving, splat(0));
    set(row + Law.impulse, v128.and(stays, impulse));
    for (let at = row + Law.friction; at < row + Law.size; at += 16) set(at, v128.and(stays, get(at)));
  }
}
