// Colliders: their vertices in the world, their trees, and their motion through a step.
import { put, xOf, yOf, zOf } from "../doubles";
import { ColliderFlag, Colliders, ColliderTree, Roamers, Scratch, Search, Settings } from "../generated/layout";
import { add, addMul, choose, get, least, most, mul, set, splat, sub } from "../lanes";
import { greater, inner, sizeOf, swing, widened } from "../quads";
import {
  between,
  floatAt,
  heapBlock,
  intAt,
  POINT,
  pointXY,
  pointZ,
  QUAD,
  scaled,
  setPoint,
  spare,
  withoutSpare,
} from "../state";
import { endOfTree, flagsOf, highOf, idOf, LEAF, NODE, plant, refit, roundedPoint, setLeaf } from "./tree";

const QUATERNION: usize = 32;
const SUM: usize = memory.data(32, 16);

export function is(collider: usize, flag: usize): bool {
  return (intAt(Colliders.flags(), collider) & flag) !== 0;
}

export function setFlag(collider: usize, flag: usize, isSet: bool): void {
  store<usize>(Colliders.flags() + 4 * collider, (intAt(Colliders.flags(), collider) & ~flag) | (isSet ? flag : 0));
}

export function vertexOf(collider: usize, vertex: usize): usize {
  return heapBlock(intAt(Colliders.vertices(), collider)) + POINT * vertex;
}

/** Three vertices, then bits 0 to 2 for the vertices that it owns and 3 to 5 for the edges. */
export function pieceOf(collider: usize, piece: usize): usize {
  return heapBlock(intAt(Colliders.pieces(), collider)) + QUAD * piece;
}

export function treeOf(collider: usize): usize {
  return heapBlock(intAt(Colliders.tree(), collider));
}

export function originOf(collider: usize): usize {
  return Colliders.position() + POINT * collider;
}

function quaternionAt(column: usize, collider: usize): v128 {
  const at = column + QUATERNION * collider;
  return v128.shuffle<f64>(f32x4.demote_f64x2_zero(get(at)), f32x4.demote_f64x2_zero(get(at + 16)), 0, 2);
}

/** The rotation so far in this step. */
export function turnAt(collider: usize, progress: f32): v128 {
  const rest = f32x4(0, 0, 0, 1);
  const blend = addMul(rest, sub(get(Colliders.turn() + QUAD * collider), rest), splat(progress));
  const squares = mul(blend, blend);
  return scaled(blend, 1 / sqrt<f32>(inner(squares, splat(1)) + zLaneIn2D(squares) + spare(squares)));
}

/** `inner` leaves z out in 2D, which is just where a 2D turn keeps its sine. */
function zLaneIn2D(quad: v128): f32 {
  return DIMENSION === 2 ? f32x4.extract_lane(quad, 2) : 0;
}

/** The only way that it pushes, in the world. */
export function wayOf(collider: usize): v128 {
  const way = get(Colliders.oneWay() + QUAD * collider);
  return add(way, swing(quaternionAt(Colliders.rotation(), collider), way));
}

/** The length of the sine of half this step's turn. */
export function halfTurnOf(collider: usize): f32 {
  const turn = withoutSpare(get(Colliders.turn() + QUAD * collider));
  return sqrt<f32>(inner(turn, turn) + zLaneIn2D(mul(turn, turn)));
}

/** The farthest that any part of it moves in this step. */
export function sweepOf(collider: usize): f32 {
  const spin = halfTurnOf(collider);
  return (
    sizeOf(get(Colliders.shift() + QUAD * collider)) + (spin > 0 ? 2 * spin * floatAt(Colliders.extent(), collider) : 0)
  );
}

function placeVertices(collider: usize): void {
  const rotation = Colliders.rotation() + QUATERNION * collider;
  const x = load<f64>(rotation);
  const y = load<f64>(rotation + 8);
  const z = load<f64>(rotation + 16);
  const w = load<f64>(rotation + 24);
  const origin = originOf(collider);
  let local = heapBlock(intAt(Colliders.outline(), collider));
  for (let vertex: usize = 0; vertex < intAt(Colliders.vertexCount(), collider); vertex++, local += POINT) {
    const tx = 2 * (y * zOf(local) - z * yOf(local));
    const ty = 2 * (z * xOf(local) - x * zOf(local));
    const tz = 2 * (x * yOf(local) - y * xOf(local));
    put(
      SUM,
      xOf(origin) + (xOf(local) + w * tx + y * tz - z * ty),
      yOf(origin) + (yOf(local) + w * ty + z * tx - x * tz),
      zOf(origin) + (zOf(local) + w * tz + x * ty - y * tx),
    );
    setPoint(vertexOf(collider, vertex), pointXY(SUM), pointZ(SUM));
  }
}

/** Half of space if its normal is along an axis, and otherwise all of it. */
function boxPlane(collider: usize, leaf: usize): void {
  const point = roundedPoint(vertexOf(collider, 0));
  const normal = between(vertexOf(collider, 0), vertexOf(collider, 1));
  const isSquare = popcnt(i32x4.bitmask(f32x4.ne(normal, splat(0)))) === 1;
  const facing = isSquare ? normal : splat(0);
  setLeaf(
    leaf,
    choose(f32x4.lt(facing, splat(0)), point, splat(-1e30)),
    choose(f32x4.gt(facing, splat(0)), point, splat(1e30)),
    0,
  );
}

/** Puts its vertices and boxes where its position and rotation say. */
export function poseCollider(collider: usize): void {
  placeVertices(collider);
  const root = treeOf(collider);
  const count = intAt(Colliders.pieceCount(), collider);
  const radius = floatAt(Colliders.radius(), collider);
  for (let node = root; node < endOfTree(root, count); node += NODE) {
    if (!(flagsOf(node) & LEAF)) continue;
    const piece = pieceOf(collider, idOf(node));
    const a = roundedPoint(vertexOf(collider, intAt(piece, 0)));
    const b = roundedPoint(vertexOf(collider, intAt(piece, 1)));
    const c = roundedPoint(vertexOf(collider, intAt(piece, 2)));
    setLeaf(node, widened(least(least(a, b), c), -radius), widened(most(most(a, b), c), radius), 0);
  }
  if (is(collider, ColliderFlag.plane)) boxPlane(collider, root);
  refit(root, count);
}

export function buildCollider(collider: usize): void {
  const outline = heapBlock(intAt(Colliders.outline(), collider));
  const count = intAt(Colliders.pieceCount(), collider);
  const entries = Scratch.quads();
  let extent: f32 = 0;
  let longest: f32 = 0;
  for (let piece: usize = 0; piece < count; piece++) {
    let sum = splat(0);
    for (let corner: usize = 0; corner < 3; corner++) {
      const vertex = outline + POINT * intAt(pieceOf(collider, piece), corner);
      const next = outline + POINT * intAt(pieceOf(collider, piece), (corner + 1) % 3);
      extent = greater(extent, sizeOf(roundedPoint(vertex)));
      longest = greater(longest, sizeOf(between(vertex, next)));
      sum = add(sum, roundedPoint(vertex));
    }
    set(entries + QUAD * piece, i32x4.replace_lane(sum, 3, <i32>piece));
  }
  store<f32>(Colliders.extent() + 4 * collider, is(collider, ColliderFlag.plane) ? 1e30 : extent);
  store<f32>(Colliders.longestEdge() + 4 * collider, longest);
  plant(treeOf(collider), entries, entries + QUAD * count);
  poseCollider(collider);
}

/** Builds the tree over the colliders that do not roam. */
export function plantColliders(from: usize, to: usize): void {
  const entries = Scratch.quads();
  let count: usize = 0;
  for (let collider = from; collider < to; collider++) {
    if (!intAt(Colliders.serial(), collider) || is(collider, ColliderFlag.roams)) continue;
    const centre = add(get(treeOf(collider)), highOf(treeOf(collider)));
    set(entries + QUAD * count++, i32x4.replace_lane(centre, 3, <i32>collider));
  }
  const root = ColliderTree.words();
  plant(root, entries, entries + QUAD * count);
  for (let node = root; node < endOfTree(root, count); node += NODE) {
    if (flagsOf(node) & LEAF) setLeaf(node, get(treeOf(idOf(node))), highOf(treeOf(idOf(node))), 0);
  }
  refit(root, count);
  store<usize>(Search.colliderCount(), count);
}

/** Writes `from + progress * (sign * to - from)` for `count` doubles, and returns the sum of their squares. */
function blend(from: usize, to: usize, sign: f64, progress: f64, count: usize, out: usize): f64 {
  let squared: f64 = 0;
  for (let at: usize = 0; at < 8 * count; at += 8) {
    const end = sign * load<f64>(to + at);
    const value = progress === 1 ? end : load<f64>(from + at) + progress * (end - load<f64>(from + at));
    store<f64>(out + at, value);
    squared += value * value;
  }
  return squared;
}

/** `goal` times the inverse of `present`, the short way round. */
function turnBetween(present: usize, goal: usize): v128 {
  const ax = load<f64>(goal);
  const ay = load<f64>(goal + 8);
  const az = load<f64>(goal + 16);
  const aw = load<f64>(goal + 24);
  const bx = load<f64>(present);
  const by = load<f64>(present + 8);
  const bz = load<f64>(present + 16);
  const bw = load<f64>(present + 24);
  const turn = f32x4(
    <f32>(ax * bw - aw * bx + (az * by - ay * bz)),
    <f32>(ay * bw - aw * by + (ax * bz - az * bx)),
    <f32>(az * bw - aw * bz + (ay * bx - ax * by)),
    <f32>(ax * bx + ay * by + az * bz + aw * bw),
  );
  return spare(turn) < 0 ? f32x4.neg(turn) : turn;
}

/** Works out where each moving collider is to be when this step ends. Returns whether any has changed. */
export function aimColliders(): bool {
  const progress = min(1, load<f64>(Settings.stepEnd()) / load<f64>(Settings.frameTime()));
  let anyChanged = false;
  for (let roamer: usize = 1; roamer < intAt(Search.roamerEnd(), 0); roamer++) {
    const collider = intAt(Roamers.collider(), roamer);
    if (!collider) continue;
    const goal = Colliders.goal() + POINT * collider;
    blend(Colliders.from() + POINT * collider, Colliders.to() + POINT * collider, 1, progress, DIMENSION, goal);
    const from = Colliders.fromRotation() + QUATERNION * collider;
    const to = Colliders.toRotation() + QUATERNION * collider;
    const rotation = Colliders.goalRotation() + QUATERNION * collider;
    // A quaternion and its negative are one rotation: take the nearer.
    const sign: f64 = blend(from, to, 1, 0.5, 4, rotation) < 0.5 ? -1 : 1;
    const length = sqrt(blend(from, to, sign, progress, 4, rotation));
    if (abs(length - 1) > 1e-12) blend(rotation, rotation, 1 / length, 1, 4, rotation);

    const shift = between(originOf(collider), goal);
    set(Colliders.shift() + QUAD * collider, shift);
    set(Colliders.turn() + QUAD * collider, turnBetween(Colliders.rotation() + QUATERNION * collider, rotation));
    const isMoving = sizeOf(shift) + halfTurnOf(collider) > 0;
    setFlag(collider, ColliderFlag.changed, isMoving || is(collider, ColliderFlag.moving | ColliderFlag.fresh));
    setFlag(collider, ColliderFlag.moving, isMoving);
    if (is(collider, ColliderFlag.changed)) anyChanged = true;
  }
  return anyChanged;
}

export function landColliders(): void {
  for (let roamer: usize = 1; roamer < intAt(Search.roamerEnd(), 0); roamer++) {
    const collider = intAt(Roamers.collider(), roamer);
    if (!is(collider, ColliderFlag.moving)) continue;
    const goal = Colliders.goal() + POINT * collider;
    const rotation = Colliders.goalRotation() + QUATERNION * collider;
    blend(goal, goal, 1, 1, DIMENSION, originOf(collider));
    blend(rotation, rotation, 1, 1, 4, Colliders.rotation() + QUATERNION * collider);
    poseCollider(collider);
  }
}
