// One vector in one register: x, y, z and a spare lane, which these ignore.
import { add, HAS_Z, mul, splat, sub, TINY } from "./lanes";
import { quadLengthSquared, scaled, spareInAllLanes } from "./state";

export function lane0(quad: v128): f32 {
  return f32x4.extract_lane(quad, 0);
}

export function inner(a: v128, b: v128): f32 {
  const products = mul(a, b);
  const flat = lane0(products) + f32x4.extract_lane(products, 1);
  return HAS_Z ? flat + f32x4.extract_lane(products, 2) : flat;
}

export function sizeOf(quad: v128): f32 {
  return sqrt<f32>(quadLengthSquared(quad));
}

export function unit(quad: v128): v128 {
  return scaled(quad, 1 / (sizeOf(quad) + TINY));
}

/** y, z, x. */
function rolled(quad: v128): v128 {
  return v128.shuffle<f32>(quad, quad, 1, 2, 0, 3);
}

export function cross(a: v128, b: v128): v128 {
  return rolled(sub(mul(a, rolled(b)), mul(rolled(a), b)));
}

/** A 2D edge's outward normal, as long as the edge. */
export function outwardOf(edge: v128): v128 {
  return mul(v128.shuffle<f32>(edge, edge, 1, 0, 2, 3), f32x4(1, -1, 0, 0));
}

/** How far the unit quaternion `turn` moves the tip of `lever`. */
export function swing(turn: v128, lever: v128): v128 {
  const twice = scaled(cross(turn, lever), 2);
  return add(mul(spareInAllLanes(turn), twice), cross(turn, twice));
}

/** Whether the comparison holds on any axis. */
export function onAnyAxis(mask: v128): bool {
  return (i32x4.bitmask(mask) & (HAS_Z ? 7 : 3)) !== 0;
}

export function widened(corner: v128, by: f32): v128 {
  return add(corner, splat(by));
}

// Plain comparisons: the built-in `min` and `max` take many instructions, for the sake of NaN and -0.

export function lesser(a: f32, b: f32): f32 {
  return lane0(f32x4.pmin(splat(a), splat(b)));
}

export function greater(a: f32, b: f32): f32 {
  return lane0(f32x4.pmax(splat(a), splat(b)));
}

export function share(value: f32): f32 {
  return lesser(1, greater(0, value));
}
