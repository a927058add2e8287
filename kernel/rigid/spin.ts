// Rotations and tensors in quads. Unlike a position, a spin has a z in 2D too: it has nothing else.

import { add, addMul, get, HAS_Z, mul, set, splat, sub } from "../lanes";
import { cross, greater, lane0 } from "../quads";
import { scaled, spare, spareInAllLanes, withoutSpare } from "../state";

/** The sine of the largest turn in a substep. */
const FASTEST_SPIN: f32 = 0.95;

export function fullInner(a: v128, b: v128): f32 {
  const products = mul(a, b);
  return lane0(products) + f32x4.extract_lane(products, 1) + f32x4.extract_lane(products, 2);
}

/** A quarter turn of a 2D vector. */
function beside(lever: v128): v128 {
  return mul(v128.shuffle<f32>(lever, lever, 1, 0, 2, 3), f32x4(-1, 1, 0, 0));
}

/** `cross(spin, lever)`, with less work in 2D. */
export function spun(spin: v128, lever: v128): v128 {
  return HAS_Z ? cross(spin, lever) : mul(v128.shuffle<f32>(spin, spin, 2, 2, 2, 2), beside(lever));
}

/** `cross(lever, impulse)`, for `applyTensor`. In 2D only its z is right. */
export function torqueOf(lever: v128, impulse: v128): v128 {
  if (HAS_Z) return cross(lever, impulse);
  const parts = mul(beside(lever), impulse);
  return add(v128.shuffle<f32>(parts, parts, 0, 0, 0, 0), v128.shuffle<f32>(parts, parts, 1, 1, 1, 1));
}

/** The spin, or as much of it as one substep can turn. */
export function withinReach(spin: v128): v128 {
  const squared = fullInner(spin, spin);
  return squared > FASTEST_SPIN * FASTEST_SPIN ? scaled(spin, FASTEST_SPIN / sqrt<f32>(squared)) : spin;
}

/** A spin's quaternion. */
export function turnOf(spin: v128): v128 {
  const sine = inline.always(withinReach(spin));
  const cosine = sqrt<f32>((sqrt<f32>(<f32>1 - fullInner(sine, sine)) + 1) / 2);
  return f32x4.replace_lane(scaled(sine, 0.5 / cosine), 3, cosine);
}

/** The unit quaternion that turns by `b` and then by `a`. */
export function composed(a: v128, b: v128): v128 {
  const vector = add(addMul(mul(spareInAllLanes(a), b), spareInAllLanes(b), a), cross(a, b));
  const w = spare(a) * spare(b) - fullInner(a, b);
  return scaled(f32x4.replace_lane(vector, 3, w), 1 / sqrt<f32>(fullInner(vector, vector) + w * w));
}

export function undone(turn: v128): v128 {
  return mul(turn, f32x4(-1, -1, -1, 1));
}

/** A symmetric tensor times a vector. In 2D it is an inverse inertia, which has only its last row. */
export function applyTensor(tensor: usize, vector: v128): v128 {
  const last = mul(get(tensor + 32), v128.shuffle<f32>(vector, vector, 2, 2, 2, 2));
  if (!HAS_Z) return last;
  const first = addMul(last, get(tensor), v128.shuffle<f32>(vector, vector, 0, 0, 0, 0));
  return addMul(first, get(tensor + 16), v128.shuffle<f32>(vector, vector, 1, 1, 1, 1));
}

/** Writes the inverse of the symmetric tensor with these rows. It is scaled first, to keep within float32's range. */
export function invertRows(out: usize, a: v128, b: v128, c: v128): void {
  const size = lane0(a) + f32x4.extract_lane(b, 1) + f32x4.extract_lane(c, 2);
  // A hinge between things that cannot move has a tensor of zeros.
  const perSize: f32 = size > 1e-30 ? 1 / size : 0;
  const x = scaled(withoutSpare(a), perSize);
  const y = scaled(withoutSpare(b), perSize);
  const z = scaled(withoutSpare(c), perSize);
  // In 3D a smaller determinant is only rounding, and dividing by it would overshoot.
  const factor = perSize / greater(HAS_Z ? 1e-7 : 1e-18, fullInner(x, cross(y, z)));
  set(out, scaled(cross(y, z), factor));
  set(out + 16, scaled(cross(z, x), factor));
  set(out + 32, scaled(cross(x, y), factor));
}

/** Writes the inverse inertia, given the second moments (xx, yy, zz) and (xy, yz, zx). */
export function invertTensor(out: usize, squares: v128, products: v128): void {
  const own = sub(splat(fullInner(squares, splat(1))), squares);
  if (!HAS_Z) {
    set(out + 32, f32x4(0, 0, 1 / (f32x4.extract_lane(own, 2) + 1e-30), 0));
    return;
  }
  const others = f32x4.neg(products);
  invertRows(
    out,
    v128.shuffle<f32>(own, others, 0, 4, 6, 3),
    v128.shuffle<f32>(own, others, 4, 1, 5, 3),
    v128.shuffle<f32>(own, others, 6, 5, 2, 3),
  );
}
