// Closed surfaces in either dimension: edges in 2D and triangles in 3D, wound outward.
import { type Dimension, distanceBetween } from "../math/vector.js";
import { turn } from "./outline.js";
import { gap, nextCorner, ringSides } from "./triangles.js";

export interface Skin {
  /** Flat coordinates. */
  positions: number[] | Float64Array;
  /** Two indices each in 2D, and three in 3D. */
  faces: number[] | Int32Array;
}

/** Twice the signed area of a triangle, or six times the signed volume of a tetrahedron. */
export function determinantOf(
  points: ArrayLike<number>,
  dimension: Dimension,
  a: number,
  b: number,
  c: number,
  d: number,
): number {
  if (dimension === 2) return turn(points, a, b, c);
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) {
    const u = (axis + 1) % 3;
    const v = (axis + 2) % 3;
    sum +=
      gap(points, a, b, axis) *
      (gap(points, a, c, u) * gap(points, a, d, v) - gap(points, a, c, v) * gap(points, a, d, u));
  }
  return sum;
}

/** The signed area in 2D. */
export function volumeWithin(points: ArrayLike<number>, faces: ArrayLike<number>, dimension: Dimension): number {
  let sum = 0;
  for (let at = 0; at < faces.length; at += dimension)
    sum += determinantOf(points, dimension, faces[0], faces[at], faces[at + 1], faces[at + dimension - 1]);
  return sum / (dimension === 2 ? 2 : 6);
}

/** The side of a square or cube of this volume. Newton's method, because `Math.cbrt` differs between engines. */
export function sideOf(volume: number, dimension: Dimension): number {
  let side = Math.sqrt(volume);
  for (let i = 0; dimension === 3 && i < 80; i++) side = (2 * side + volume / (side * side)) / 3;
  return side;
}

/** Each edge once, as flat pairs. */
export function edgesOf(faces: ArrayLike<number>, dimension: Dimension): ArrayLike<number> {
  if (dimension === 2) return faces;
  const ring = ringSides(faces);
  const pairs = new Int32Array(2 * ring.length);
  let length = 0;
  for (let side = 0; side < ring.length; side++) {
    if (ring[side] < side) continue;
    pairs[length++] = faces[side];
    pairs[length++] = faces[nextCorner(side)];
  }
  return pairs.subarray(0, length);
}

export function meanEdge({ positions, faces }: Skin, dimension: Dimension): number {
  let sum = 0;
  for (let at = 0; at < faces.length; at++)
    sum += distanceBetween(positions, faces[at], faces[dimension === 2 ? at ^ 1 : nextCorner(at)], dimension);
  return sum / faces.length;
}

/** The edges from each 2D point to the next, and from the last to the first. */
export const loopFaces = (points: number[]): number[] => points.map((_, i) => ((i + 1) >> 1) % (points.length / 2));
