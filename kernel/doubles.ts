// Float64 vectors in memory, for the direct solver: x and y in one register, z in the next. In 2D z is ignored.
import { HAS_Z } from "./lanes";

export const VECTOR: usize = HAS_Z ? 32 : 16;

export function xOf(vector: usize): f64 {
  return load<f64>(vector);
}

export function yOf(vector: usize): f64 {
  return load<f64>(vector + 8);
}

export function zOf(vector: usize): f64 {
  return HAS_Z ? load<f64>(vector + 16) : 0;
}

export function put(vector: usize, x: f64, y: f64, z: f64): void {
  v128.store(vector, f64x2(x, y));
  if (HAS_Z) v128.store(vector + 16, f64x2(z, 0));
}

function addParts(vector: usize, xy: v128, z: v128): void {
  v128.store(vector, f64x2.add(v128.load(vector), xy));
  if (HAS_Z) v128.store(vector + 16, f64x2.add(v128.load(vector + 16), z));
}

export function addTo(vector: usize, x: f64, y: f64, z: f64): void {
  addParts(vector, f64x2(x, y), f64x2(z, 0));
}

/** `vector += factor * other`. */
export function addScaled(vector: usize, factor: f64, other: usize): void {
  const scale = f64x2.splat(factor);
  addParts(vector, f64x2.mul(scale, v128.load(other)), f64x2.mul(scale, v128.load(other + 16)));
}

export function dot3(ax: f64, ay: f64, az: f64, bx: f64, by: f64, bz: f64): f64 {
  return HAS_Z ? ax * bx + ay * by + az * bz : ax * bx + ay * by;
}

export function dotOf(a: usize, b: usize): f64 {
  return dot3(xOf(a), yOf(a), zOf(a), xOf(b), yOf(b), zOf(b));
}
