// The passes of a substep over pairs. Between loose particles they are stiff springs that start from the last impulse,
// and a second pass takes their push back out of the velocity (Catto, 2024, "Solver2D": soft step). Footings are rigid.
import { Particles } from "../generated/layout";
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
import { inner } from "../quads";
import { spareInAllLanes, substepTime } from "../state";
import { kickSize } from "./courses";
import { endOfZone, firstInZone, Pair, particleAt, strideOfPairs } from "./pair-rows";
import {
  alongNormal,
  CLOSING,
  FIRMNESS,
  Law,
  NOTICEABLE,
  PARTING_SPEED,
  pushX,
  pushY,
  pushZ,
  rebound,
  respond,
  USUAL_KICKS,
  warmShare,
} from "./response";
import { overZones } from "./zones";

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
  // Every footing would otherwise wait on the last one's write to row 0.
  if (b !== column) set(b, subMul(get(b), impulse, spareInAllLanes(get(b))));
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

/** For pairs that move far enough to matter, takes the normal from where they will first touch or pass closest. */
function aimAhead(row: usize, x: v128, y: v128, z: v128, lanes: v128): void {
  const speedSquared = add(lengthSquared(apartX, apartY, apartZ), splat(TINY));
  const closing = f32x4.neg(dot(x, y, z, apartX, apartY, apartZ));
  const radius = get(row + Pair.radius);
  const root = subMul(mul(closing, closing), speedSquared, subMul(lengthSquared(x, y, z), radius, radius));
  const time = least(splat(1), most(splat(0), div(sub(closing, f32x4.sqrt(most(root, splat(0)))), speedSquared)));
  const aimX = choose(lanes, addMul(x, time, apartX), get(row + Law.normal));
  const aimY = choose(lanes, addMul(y, time, apartY), getY(row + Law.normal));
  aim(row, aimX, aimY, choose(lanes, addMul(z, time, apartZ), getZ(row + Law.normal)));
  set(row + Pair.gap, choose(lanes, sub(alongNormal(row, x, y, z), radius), get(row + Pair.gap)));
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

/** Finds normals and gaps at the start of the substep, for a range of rows. */
export function aimPairs(footings: bool, first: usize, end: usize): void {
  const starts = Particles.start();
  const moves = Particles.move();
  const stride = strideOfPairs(footings);
  for (let row = first; row < end; row += stride) {
    inline.always(gatherApart(row, starts));
    const isRound = footings ? get(row + Pair.isRound) : i32x4.splat(-1);
    const x = add(get(row + Pair.apart), apartX);
    const y = add(getY(row + Pair.apart), apartY);
    const z = add(getZ(row + Pair.apart), apartZ);
    const aimX = choose(isRound, x, get(row + Pair.apart));
    const aimY = choose(isRound, y, getY(row + Pair.apart));
    inline.always(aim(row, aimX, aimY, choose(isRound, z, getZ(row + Pair.apart))));
    const radius = get(row + Pair.radius);
    const gap = sub(inline.always(alongNormal(row, x, y, z)), radius);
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
    const lanes = v128.and(isRound, v128.and(closes, isFast));
    if (v128.any_true(lanes)) aimAhead(row, x, y, z, lanes);
    if (v128.any_true(get(row + Pair.restitution))) setRebound(row);
  }
}

function scaleImpulses(row: usize, by: v128): void {
  set(row + Law.impulse, mul(by, get(row + Law.impulse)));
  for (let at = row + Law.friction; at < row + Law.size; at += 16) set(at, mul(by, get(at)));
}

/** Aims the pairs and applies their last impulses, a few rows at a time so that those stay in the cache. */
function beginZone(footings: bool, zone: usize): void {
  const batch = 64 * strideOfPairs(footings);
  for (let row = firstInZone(footings, zone), end = endOfZone(footings, zone); row < end; row += batch) {
    aimPairs(footings, row, min(end, row + batch));
    warmPairs(footings, row, min(end, row + batch));
  }
}

export function beginPairs(footings: bool): void {
  overZones(beginZone, footings, 20);
}

function warmPairs(footings: bool, first: usize, end: usize): void {
  const offsets = Particles.offset();
  const stride = strideOfPairs(footings);
  for (let row = first; row < end; row += stride) {
    let impulse = get(row + Law.impulse);
    if (footings) {
      const earlier = get(row + Pair.earlier);
      const isLinked = f32x4.lt(earlier, splat(Infinity));
      set(row + Pair.earlier, choose(isLinked, impulse, earlier));
      scaleImpulses(row, choose(isLinked, warmShare(earlier, impulse), splat(1)));
      impulse = get(row + Law.impulse);
    }
    if (!v128.any_true(impulse)) continue;
    const fx = addMul(get(row + Law.friction), impulse, get(row + Law.normal));
    const fy = addMul(getY(row + Law.friction), impulse, getY(row + Law.normal));
    inline.always(push(row, offsets, fx, fy, addMul(getZ(row + Law.friction), impulse, getZ(row + Law.normal))));
  }
}

/** Neighbouring rows share particles. Taking turns between the halves of the list lets a processor overlap two rows. */
export function rowInTurn(first: usize, stride: usize, turn: usize, count: usize): usize {
  return first + stride * ((turn >> 1) + (turn & 1) * ((count + 1) >> 1));
}

let anyFootingMoved = false;

/** Returns whether a footing moved its particle noticeably. */
export function pressPairs(footings: bool): bool {
  anyFootingMoved = false;
  overZones(pressZone, footings, 25);
  return anyFootingMoved;
}

function pressZone(footings: bool, zone: usize): void {
  const offsets = Particles.offset();
  const starts = Particles.start();
  const parting = splat(PARTING_SPEED * <f32>substepTime());
  const first = firstInZone(footings, zone);
  const stride = strideOfPairs(footings);
  const usual = splat(USUAL_KICKS * kickSize(particleAt(first + Pair.a)));
  let moved = splat(0);
  for (let turn: usize = 0, count = (endOfZone(footings, zone) - first) / stride; turn < count; turn++) {
    const row = rowInTurn(first, stride, turn, count);
    inline.always(gatherMoves(row, offsets, starts));
    const depth = f32x4.neg(get(row + Pair.gap));
    const shortfall = sub(depth, inline.always(alongNormal(row, apartX, apartY, apartZ)));
    const overlaps = v128.and(f32x4.gt(depth, splat(0)), i32x4.splat(footings ? 0 : -1));
    if (!v128.any_true(v128.or(v128.or(f32x4.gt(shortfall, splat(0)), overlaps), get(row + Law.impulse)))) continue;
    let target = depth;
    let firmness = splat(1);
    if (footings) {
      moved = v128.or(moved, f32x4.gt(shortfall, addMul(usual, get(row + Pair.ownRadius), splat(NOTICEABLE))));
    } else {
      // The limit is on the speed of parting, so it leaves out what the spring needs just to hold its load.
      const holding = div(
        mul(get(row + Law.impulse), splat(<f32>1 / FIRMNESS - 1)),
        add(get(row + Law.mass), splat(TINY)),
      );
      target = choose(
        overlaps,
        least(mul(depth, splat(CLOSING)), addMul(holding, parting, get(row + Pair.radius))),
        depth,
      );
      firmness = choose(overlaps, splat(FIRMNESS), firmness);
    }
    inline.always(respond(row, apartX, apartY, apartZ, target, firmness, get(row + Law.mass)));
    inline.always(push(row, offsets, pushX, pushY, pushZ));
  }
  anyFootingMoved = v128.any_true(moved);
}

export function relaxPairs(footings: bool): void {
  overZones(relaxZone, footings, 20);
}

/** Verlet's velocity is the distance from the last position, so moving that one changes nothing else. */
function relaxZone(footings: bool, zone: usize): void {
  const offsets = Particles.offset();
  const starts = Particles.start();
  const first = firstInZone(footings, zone);
  const stride = strideOfPairs(footings);
  for (let turn: usize = 0, count = (endOfZone(footings, zone) - first) / stride; turn < count; turn++) {
    const row = rowInTurn(first, stride, turn, count);
    const pressed = f32x4.gt(get(row + Law.impulse), splat(0));
    if (!v128.any_true(pressed)) continue;
    inline.always(gatherMoves(row, offsets, starts));
    const leaving = get(row + Pair.rebound);
    inline.always(respond(row, apartX, apartY, apartZ, leaving, v128.and(pressed, splat(1)), get(row + Law.mass)));
    inline.always(push(row, starts, f32x4.neg(pushX), f32x4.neg(pushY), f32x4.neg(pushZ)));
    set(row + Pair.total, add(get(row + Pair.total), get(row + Law.impulse)));
    // A bounce is no guess for the next substep.
    if (v128.any_true(leaving)) scaleImpulses(row, v128.and(f32x4.eq(leaving, splat(0)), splat(1)));
  }
}
