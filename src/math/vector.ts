export type Dimension = 2 | 3;

/** Any object with these fields will do; others are ignored. */
export interface Vector2 {
  readonly x: number;
  readonly y: number;
}

export interface Vector3 extends Vector2 {
  readonly z: number;
}

/** A vector inside the library: one number for each axis. */
export type Point = readonly number[];

export const AXES = ["x", "y", "z"] as const;

/** `a * first + b * second`. Spelt out, because `map` is slow. Quaternions come through here too. */
function blend(a: Point, first: number, b: Point, second: number): Point {
  const x = a[0] * first + b[0] * second;
  const y = a[1] * first + b[1] * second;
  if (a.length === 2) return [x, y];
  const z = a[2] * first + b[2] * second;
  return a.length === 3 ? [x, y, z] : [x, y, z, a[3] * first + b[3] * second];
}

const ZERO: Point = [-0, -0, -0, -0];

export const plus = (a: Point, b: Point): Point => blend(a, 1, b, 1);
export const minus = (a: Point, b: Point): Point => blend(a, 1, b, -1);
export const times = (a: Point, factor: number): Point => blend(a, factor, ZERO, 1);

export function dot(a: Point, b: Point): number {
  let sum = 0;
  for (let axis = 0; axis < a.length; axis++) sum += a[axis] * b[axis];
  return sum;
}

export const lerp = (a: Point, b: Point, share: number): Point => plus(a, times(minus(b, a), share));

/** Not `Math.hypot`, which differs between engines. */
export const norm = (a: Point): number => Math.sqrt(dot(a, a));
export const normalised = (a: Point): Point => times(a, 1 / norm(a));

/** 3D only. */
export function cross(a: Point, b: Point): Point {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** The part of `a` at right angles to the unit vector `axis`. */
export const across = (a: Point, axis: Point): Point => minus(a, times(axis, dot(a, axis)));

/** Some unit vector at right angles to the unit vector `axis`. */
export function anyPerpendicular(axis: Point): Point {
  const sizes = axis.map(Math.abs);
  const smallest = sizes.indexOf(Math.min(...sizes));
  return normalised(
    across(
      axis.map((_, index) => (index === smallest ? 1 : 0)),
      axis,
    ),
  );
}

export function readPoint(points: ArrayLike<number>, row: number, dimension: Dimension): Point {
  const at = row * dimension;
  return dimension === 2 ? [points[at], points[at + 1]] : [points[at], points[at + 1], points[at + 2]];
}

export function isPointAt(points: Float64Array, row: number, point: Point): boolean {
  for (let axis = 0; axis < point.length; axis++) if (points[row * point.length + axis] !== point[axis]) return false;
  return true;
}

export function writePoint(points: Float64Array, row: number, point: Point): void {
  for (let axis = 0; axis < point.length; axis++) points[row * point.length + axis] = point[axis];
}

export function distanceBetween(points: ArrayLike<number>, a: number, b: number, dimension: Dimension): number {
  let squared = 0;
  for (let axis = 0; axis < dimension; axis++) {
    const gap = points[b * dimension + axis] - points[a * dimension + axis];
    squared += gap * gap;
  }
  return Math.sqrt(squared);
}
