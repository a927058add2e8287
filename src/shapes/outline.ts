// 2D surfaces made of a line of points. All coordinates are flat.
import { dot, minus, norm, normalised, readPoint } from "../math/vector.js";
import { extentOf, FLAT, OWNS_EDGE, OWNS_VERTEX, type Surface } from "./surface.js";

/** As a share of a shape's size: nearer points are one point, and a thinner shape has no area. */
const ROUNDING = 1e-9;

/** Twice the area of a triangle of points: positive if `c` is to the left of the line from `a` to `b`. */
export function turn(points: ArrayLike<number>, a: number, b: number, c: number): number {
  const x = points[2 * a];
  const y = points[2 * a + 1];
  return (points[2 * b] - x) * (points[2 * c + 1] - y) - (points[2 * b + 1] - y) * (points[2 * c] - x);
}

/** Leaves out each point that repeats the one before it, and a last one that repeats the first. */
export function withoutRepeats(input: ArrayLike<number>): { points: number[]; wasClosed: boolean } {
  const tolerance = ROUNDING * extentOf(input, 2);
  const points = [input[0], input[1]];
  const repeatsLast = (i: number): boolean =>
    norm(minus(readPoint(input, i, 2), readPoint(points, points.length / 2 - 1, 2))) <= tolerance;
  for (let i = 1; i < input.length / 2; i++) if (!repeatsLast(i)) points.push(input[2 * i], input[2 * i + 1]);
  const wasClosed = points.length > 2 && repeatsLast(0);
  if (wasClosed) points.length -= 2;
  return { points, wasClosed };
}

const fanOf = (points: ArrayLike<number>): number[] =>
  Array.from({ length: points.length / 2 - 2 }, (_, i) => turn(points, 0, i + 1, i + 2));

export const isClockwise = (points: ArrayLike<number>): boolean =>
  fanOf(points).reduce((sum, area) => sum + area, 0) < 0;

export function isOnOneLine(points: number[]): boolean {
  const extent = extentOf(points, 2);
  return fanOf(points).reduce((sum, area) => sum + Math.abs(area), 0) <= ROUNDING * extent * extent;
}

/** Segments from each point to the next. A solid one must run counterclockwise. */
export function lineSurface(vertices: number[], isClosed: boolean, solid: boolean, radius = 0): Surface {
  const count = vertices.length / 2;
  const segments = isClosed ? count : count - 1;
  const heading = (i: number) =>
    normalised(minus(readPoint(vertices, (i + 1) % count, 2), readPoint(vertices, i % count, 2)));
  const pieces = [];
  let before = heading(count - 1);
  for (let i = 0; i < segments; i++) {
    const after = heading(i);
    const sine = before[0] * after[1] - before[1] * after[0];
    const isSharp = Math.abs(sine) > FLAT || dot(before, after) < 0;
    let bits = OWNS_EDGE;
    if ((isSharp && (!solid || sine > 0)) || (!isClosed && i === 0)) bits |= OWNS_VERTEX;
    if (!isClosed && i === segments - 1) bits |= OWNS_VERTEX << 1;
    pieces.push(i, (i + 1) % count, (i + 1) % count, bits);
    before = after;
  }
  return { form: "pieces", vertices, pieces, radius, solid };
}

/** From an outline that does not cross itself, in either winding. */
export function polygonSurface(points: number[], hollow = false): Surface {
  const wound = isClockwise(points) ? points.map((_, i) => points[(points.length - 1 - i) ^ 1]) : points;
  return lineSurface(wound, true, !hollow);
}
