// A binary tree of boxes, in depth-first order. A node is two quads, its box's low and high corners. The first one's
// spare lane has a leaf's id, or the bytes from a branch to its second child; the second one's has flags.
import { add, get, HAS_Z, least, most, set, splat, sub } from "../lanes";
import { inner, onAnyAxis } from "../quads";
import { pointXY, pointZ, QUAD, toQuad } from "../state";

export const NODE: usize = 32;
export const LEAF = 1;
/** A branch has these if any leaf under it does. A search only visits pairs in which one side is `DIRTY`. */
export const DIRTY = 2;
export const SOCIABLE = 4;
export const THICK = 8;
export const AWAKE = 16;

export function idOf(node: usize): i32 {
  return load<i32>(node + 12);
}

export function flagsOf(node: usize): i32 {
  return load<i32>(node + 28);
}

export function highOf(box: usize): v128 {
  return get(box + QUAD);
}

export function setBox(box: usize, low: v128, high: v128): void {
  set(box, low);
  set(box + QUAD, high);
}

export function setNode(node: usize, low: v128, high: v128, id: i32, flags: i32): void {
  setBox(node, i32x4.replace_lane(low, 3, id), i32x4.replace_lane(high, 3, flags));
}

/** The box is made a little larger, to cover the rounding of world coordinates to float32. */
export function setLeaf(node: usize, low: v128, high: v128, flags: i32): void {
  const rounding = splat(2e-7);
  const lower = sub(low, f32x4.mul(f32x4.abs(low), rounding));
  setNode(node, lower, add(high, f32x4.mul(f32x4.abs(high), rounding)), idOf(node), LEAF | flags);
}

export function roundedPoint(point: usize): v128 {
  return toQuad(pointXY(point), pointZ(point));
}

export function isApartFrom(low: v128, high: v128, box: usize): bool {
  return onAnyAxis(v128.or(f32x4.lt(high, get(box)), f32x4.lt(highOf(box), low)));
}

export function areApart(a: usize, b: usize): bool {
  return inline.always(isApartFrom(get(a), highOf(a), b));
}

export function endOfTree(root: usize, leaves: usize): usize {
  return leaves ? root + NODE * (2 * leaves - 1) : root;
}

/** Shapes a tree over the quads from `first` to `end`: each is a centre, with an id in its spare lane. Sets no boxes. */
export function plant(node: usize, first: usize, end: usize): void {
  if (end - first <= QUAD) {
    if (end > first) setNode(node, splat(0), splat(0), load<i32>(first + 12), LEAF);
    return;
  }
  let low = splat(Infinity);
  let high = splat(-Infinity);
  for (let entry = first; entry < end; entry += QUAD) {
    low = least(low, get(entry));
    high = most(high, get(entry));
  }
  setBox(node, low, high);
  let axis: usize = 0;
  for (let other: usize = 4; other < 4 * DIMENSION; other += 4) {
    const span = load<f32>(node + QUAD + other) - load<f32>(node + other);
    if (span > load<f32>(node + QUAD + axis) - load<f32>(node + axis)) axis = other;
  }
  const middle = (load<f32>(node + axis) + load<f32>(node + QUAD + axis)) / 2;
  let split = first;
  // Swapping every time leaves no branch to mispredict.
  for (let entry = first; entry < end; entry += QUAD) {
    const moved = get(entry);
    const isBelow = load<f32>(entry + axis) < middle;
    set(entry, get(split));
    set(split, moved);
    split += QUAD * <usize>isBelow;
  }
  if (split === first || split === end) split = first + QUAD * ((end - first) / (2 * QUAD));
  const second = ((split - first) / QUAD) * 2 * NODE;
  setNode(node, low, high, <i32>second, 0);
  plant(node + NODE, first, split);
  plant(node + second, split, end);
}

function girthOf(node: usize): f32 {
  return inner(v128.and(sub(highOf(node), get(node)), i32x4(-1, -1, HAS_Z ? -1 : 0, 0)), splat(1));
}

/** Fits a branch to its two children, and returns its size. */
export function fitBranch(node: usize): f32 {
  const a = node + NODE;
  const b = node + idOf(node);
  setNode(node, least(get(a), get(b)), most(highOf(a), highOf(b)), idOf(node), (flagsOf(a) | flagsOf(b)) & ~LEAF);
  return girthOf(node);
}

/** Fits the branches to their leaves. */
export function refit(root: usize, leaves: usize): void {
  for (let node = endOfTree(root, leaves); node > root; ) {
    node -= NODE;
    if (flagsOf(node) & LEAF) continue;
    fitBranch(node);
  }
}

/** What the next walk asks of a pair of nodes: flags that one or the other must have, and flags that both must. */
let eitherNeeds = 0;
let bothNeed = 0;

export function require(either: i32, both: i32): void {
  eitherNeeds = either;
  bothNeed = both;
}

function isWanted(a: usize, b: usize): bool {
  const missing = (eitherNeeds & ~(flagsOf(a) | flagsOf(b))) | (bothNeed & ~(flagsOf(a) & flagsOf(b)));
  return !(missing | <i32>inline.always(areApart(a, b)));
}

/** Visits each leaf under `a` with each under `b` that it overlaps. */
export function visitOverlaps(a: usize, b: usize, visit: (a: usize, b: usize) => void): void {
  if (inline.always(isWanted(a, b))) descend(a, b, visit);
}

function descend(a: usize, b: usize, visit: (a: usize, b: usize) => void): void {
  const aIsLeaf = flagsOf(a) & LEAF;
  const bIsLeaf = flagsOf(b) & LEAF;
  if (aIsLeaf & bIsLeaf) {
    visit(a, b);
  } else if (bIsLeaf || (!aIsLeaf && girthOf(a) > girthOf(b))) {
    inline.always(visitOverlaps(a + NODE, b, visit));
    inline.always(visitOverlaps(a + idOf(a), b, visit));
  } else {
    inline.always(visitOverlaps(a, b + NODE, visit));
    inline.always(visitOverlaps(a, b + idOf(b), visit));
  }
}

/** Visits each overlapping pair of leaves once, and each leaf with itself. */
export function visitWithin(node: usize, visit: (a: usize, b: usize) => void): void {
  if ((eitherNeeds | bothNeed) & ~flagsOf(node)) return;
  if (flagsOf(node) & LEAF) {
    visit(node, node);
    return;
  }
  visitWithin(node + NODE, visit);
  visitWithin(node + idOf(node), visit);
  visitOverlaps(node + NODE, node + idOf(node), visit);
}

/** Visits leaves, the more promising first. `promise` is above zero for a node that may still hold something better. */
export function visitBest(node: usize, promise: (node: usize) => f32, visit: (leaf: usize) => void): void {
  if (!(promise(node) > 0)) return;
  if (flagsOf(node) & LEAF) {
    visit(node);
    return;
  }
  const a = node + NODE;
  const b = node + idOf(node);
  const first = promise(a) >= promise(b) ? a : b;
  visitBest(first, promise, visit);
  visitBest(a + b - first, promise, visit);
}
