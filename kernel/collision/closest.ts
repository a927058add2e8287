// The closest points of two simple shapes that move in straight lines. Up to four corners are shared between them.
import { add, addMul, get, HAS_Z, mul, set, splat, sub, TINY } from "../lanes";
import { cross, inner, outwardOf, share, sizeOf, unit } from "../quads";
import { own } from "../sharing";
import { QUAD, scaled } from "../state";

/** The first shape is corner 0, or for `segments` corners 0 and 1. A plane is one corner, with its normal as the next. */
export namespace Shapes {
  export const points = 0;
  export const plane = 1;
  export const pointSegment = 2;
  export const pointTriangle = 3;
  export const segments = 4;
}

/** A point against a face of a surface. */
export const FACE = HAS_Z ? Shapes.pointTriangle : Shapes.pointSegment;

/** A face reaches this share of its size beyond its edges, so that rounding leaves no crack between two. */
const RIM: f32 = 1e-5;

const CORNERS: usize = memory.data(128, 16);
/** Where the four corners are, and how far they move. */
export let AT = CORNERS;
export let BY = CORNERS + 64;

/** For a task that threads share. */
export function useOwnCorners(): void {
  AT = own(CORNERS);
  BY = AT + 64;
}

/** Each corner's share in its shape's closest point: negative for the second shape. */
export let weights = f32x4(0, 0, 0, 0);
/** From the second shape to the first. */
export let normal = f32x4(0, 0, 0, 0);
/** The outward normal of the face that the corners span, of any length, and whether the closest points are on it. */
export let facing = f32x4(0, 0, 0, 0);
export let isOnFace = false;

function cornerAt(corner: usize, time: v128): v128 {
  return addMul(get(AT + QUAD * corner), get(BY + QUAD * corner), time);
}

export function weighted(by: v128, a: v128, b: v128, c: v128, d: v128): v128 {
  const first = addMul(mul(a, v128.shuffle<f32>(by, by, 0, 0, 0, 0)), b, v128.shuffle<f32>(by, by, 1, 1, 1, 1));
  const second = addMul(mul(c, v128.shuffle<f32>(by, by, 2, 2, 2, 2)), d, v128.shuffle<f32>(by, by, 3, 3, 3, 3));
  return add(first, second);
}

export function weightedAt(by: v128, corners: usize): v128 {
  return inline.always(weighted(by, get(corners), get(corners + 16), get(corners + 32), get(corners + 48)));
}

function along(toPoint: v128, edge: v128): f32 {
  return inner(toPoint, edge) / (inner(edge, edge) + TINY);
}

function missSquared(toPoint: v128, edge: v128, place: f32): f32 {
  const miss = sub(toPoint, scaled(edge, place));
  return inner(miss, miss);
}

function fitTriangle(toPoint: v128, first: v128, second: v128): void {
  facing = cross(first, second);
  const area = inner(facing, facing);
  const u = inner(cross(toPoint, second), facing) / area;
  const v = inner(cross(first, toPoint), facing) / area;
  weights = f32x4(1, u + v - 1, -u, -v);
  isOnFace = u >= -RIM && v >= -RIM && u + v <= 1 + RIM;
  if (isOnFace) return;
  const third = sub(second, first);
  const beyond = sub(toPoint, first);
  const a = share(along(toPoint, first));
  const b = share(along(toPoint, second));
  const c = share(along(beyond, third));
  const missA = missSquared(toPoint, first, a);
  const missB = missSquared(toPoint, second, b);
  const missC = missSquared(beyond, third, c);
  if (missC < missA && missC < missB) weights = f32x4(1, 0, c - 1, -c);
  else weights = missA < missB ? f32x4(1, a - 1, -a, 0) : f32x4(1, b - 1, 0, -b);
}

function fitSegments(apart: v128, first: v128, second: v128): void {
  facing = cross(first, second);
  const area = inner(facing, facing);
  const isSkew = area > 1e-6 * inner(first, first) * inner(second, second);
  const free: f32 = isSkew ? inner(cross(second, apart), facing) / area : 0.5;
  let s = share(free);
  const across = along(add(apart, scaled(first, s)), second);
  const t = share(across);
  isOnFace = isSkew && s === free && t === across;
  if (!isOnFace) s = share(along(sub(scaled(second, t), apart), first));
  weights = f32x4(1 - s, s, t - 1, -t);
}

/** Returns the distance after `time` of the corners' moves. Only that from a plane can be negative. */
export function findClosest(shapes: i32, time: f32): f32 {
  const a = cornerAt(0, splat(time));
  const b = cornerAt(1, splat(time));
  const c = cornerAt(2, splat(time));
  let apart = sub(a, b);
  weights = f32x4(1, -1, 0, 0);
  isOnFace = false;
  if (shapes <= Shapes.pointSegment) {
    // The last corner has no weight, but what was left in it may not be finite.
    set(AT + 48, splat(0));
    set(BY + 48, splat(0));
  }
  if (shapes === Shapes.plane) {
    normal = unit(c);
    return inner(normal, apart);
  }
  if (shapes !== Shapes.points) {
    const d = cornerAt(3, splat(time));
    if (shapes === Shapes.pointSegment) {
      const free = along(apart, sub(c, b));
      const place = share(free);
      weights = f32x4(1, place - 1, -place, 0);
      if (!HAS_Z) facing = outwardOf(sub(c, b));
      if (!HAS_Z) isOnFace = abs(place - free) <= RIM && inner(facing, facing) > 0;
    } else if (HAS_Z) {
      if (shapes === Shapes.pointTriangle) fitTriangle(apart, sub(c, b), sub(d, b));
      else fitSegments(sub(a, c), sub(b, a), sub(d, c));
    }
    if (isOnFace) {
      // A face's own normal stays exact however near it the point is.
      const outward = unit(facing);
      const height = inner(outward, shapes === Shapes.segments ? sub(a, c) : apart);
      normal = height < 0 ? f32x4.neg(outward) : outward;
      return abs(height);
    }
    apart = inline.always(weighted(weights, a, b, c, d));
  }
  const distance = sizeOf(apart);
  // Shapes that meet exactly part along a slant that no one's scene lies along.
  normal = distance > 0 ? scaled(apart, 1 / distance) : HAS_Z ? f32x4(0.36, 0.8, 0.48, 0) : f32x4(0.6, 0.8, 0, 0);
  return distance;
}

/** How fast the closest points near each other, in distance for the corners' whole moves. */
export function approach(): f32 {
  return -inner(normal, weightedAt(weights, BY));
}
