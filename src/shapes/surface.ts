import { normalised, type Point } from "../math/vector.js";

/** A collider's shape as plain numbers, in its own frame. */
export interface Surface {
  /** A plane's two vertices are its origin and its unit normal. A shell is a thin sphere about its one vertex. */
  form: "pieces" | "plane" | "shell";
  /** Flat coordinates. */
  vertices: ArrayLike<number>;
  /**
   * Four numbers each: three vertices and the bits of what it owns. A point repeats its first vertex and a segment its
   * second. Ropes and cloth are tested against owned vertices and edges, so each one that can poke out has one owner,
   * and flat or concave ones have none.
   */
  pieces: ArrayLike<number>;
  /** By which every piece is inflated. */
  radius: number;
  /**
   * Whether the pieces close around a filled inside. They are then wound outward: the normal is (dy, -dx) along a
   * segment in 2D, and (v1 - v0) x (v2 - v0) in 3D.
   */
  solid: boolean;
  /** For drawing triangles as lines: the pairs of vertices along their creases and borders. */
  creases?: ArrayLike<number>;
}

/** Shifted left by the corner, 0 to 2. Edge `i` runs from corner `i` to the next. */
export const OWNS_VERTEX = 1;
export const OWNS_EDGE = 8;

/** A corner or an edge that turns by less than this many radians is flat. */
export const FLAT = 1e-5;

/** The longest side of the box around some flat coordinates. */
export function extentOf(positions: ArrayLike<number>, dimension: number): number {
  let extent = 0;
  for (let axis = 0; axis < dimension; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let i = axis; i < positions.length; i += dimension) {
      low = Math.min(low, positions[i]);
      high = Math.max(high, positions[i]);
    }
    extent = Math.max(extent, high - low);
  }
  return extent;
}

const zero = (dimension: number): number[] => new Array(dimension).fill(0);

export function planeSurface(normal: Point): Surface {
  const vertices = [...zero(normal.length), ...normalised(normal)];
  return { form: "plane", vertices, pieces: [0, 1, 1, 0], radius: 0, solid: false };
}

export function ballSurface(dimension: number, radius: number, hollow = false): Surface {
  const form = hollow ? "shell" : "pieces";
  return { form, vertices: zero(dimension), pieces: [0, 0, 0, OWNS_VERTEX], radius, solid: false };
}

export function capsuleSurface(from: Point, to: Point, radius: number): Surface {
  const isBall = from.every((value, axis) => value === to[axis]);
  const pieces = isBall ? [0, 0, 0, OWNS_VERTEX] : [0, 1, 1, OWNS_VERTEX | (OWNS_VERTEX << 1) | OWNS_EDGE];
  return { form: "pieces", vertices: isBall ? from : [...from, ...to], pieces, radius, solid: false };
}
