// Fills a skin with triangles or tetrahedra.
import { type Dimension, distanceBetween } from "../math/vector.js";
import { insideTest } from "./inside.js";
import { determinantOf, type Skin } from "./skin.js";

/** Gives the corners of elements that cover the points' hull. */
export type Mesher = (positions: number[], faces: number[]) => number[];

export interface Filling {
  /** The skin's points, then the inner ones. */
  positions: number[];
  /** Three or four indices each, in the order that has a positive determinant. */
  cells: number[];
}

/** In spacings: the gap between layers of inner points, which are staggered, and their least depth along each axis. */
const LAYER = { 2: 0.866, 3: 0.6 };
const DEPTH = 0.55;
/** An element is flat if its height is below about this share of its shortest edge. */
const FLAT = 0.03;

/** The middle of the box around some points, and half of its size. */
export function boxOf(positions: number[], dimension: Dimension): { middle: number[]; half: number[] } {
  const low = positions.slice(0, dimension);
  const high = [...low];
  positions.forEach((value, i) => {
    low[i % dimension] = Math.min(low[i % dimension], value);
    high[i % dimension] = Math.max(high[i % dimension], value);
  });
  const half = low.map((value, axis) => (high[axis] - value) / 2);
  return { middle: low.map((value, axis) => value + half[axis]), half };
}

/** With an infinite `spacing` it adds no points. */
export function fill(skin: Skin, dimension: Dimension, spacing: number, mesher: Mesher): Filling {
  const isInside = insideTest(skin, dimension);
  const positions = [...skin.positions];
  const { middle, half } = boxOf(positions, dimension);
  const isDeep = (point: number[]): boolean =>
    isInside(point) &&
    point.every((_, axis) =>
      [-DEPTH, DEPTH].every((depth) =>
        isInside(point.map((value, i) => (i === axis ? value + depth * spacing : value))),
      ),
    );
  const lay = (point: number[], stagger: number): void => {
    const axis = point.length;
    if (axis === dimension) return void (isDeep(point) && positions.push(...point));
    const step = axis ? spacing : LAYER[dimension] * spacing;
    for (let most = Math.floor(half[axis] / step), i = -most; i <= most; i++)
      lay([...point, middle[axis] + (i - stagger) * step], axis ? stagger : (i & 1) / 2);
  };
  if (spacing < Infinity) lay([], 0);

  const all = mesher(positions, [...skin.faces]);
  const cells: number[] = [];
  const outside: number[][] = [];
  for (let at = 0; at < all.length; at += dimension + 1) {
    const cell = all.slice(at, at + dimension + 1);
    const determinant = determinantOf(positions, dimension, cell[0], cell[1], cell[2], cell[3]);
    const centre = middle.map(() => 0);
    let shortest = Infinity;
    let longest = 0;
    for (let i = 0; i <= dimension; i++) {
      for (let axis = 0; axis < dimension; axis++) centre[axis] += positions[dimension * cell[i] + axis] / cell.length;
      for (let other = 0; other < i; other++) {
        const length = distanceBetween(positions, cell[i], cell[other], dimension);
        shortest = Math.min(shortest, length);
        longest = Math.max(longest, length);
      }
    }
    if (Math.abs(determinant) <= FLAT * shortest * (dimension === 2 ? shortest : shortest * longest)) continue;
    if (determinant < 0) cell.push(...cell.splice(-2, 1));
    if (isInside(centre)) cells.push(...cell);
    else outside.push(cell);
  }
  // Tetrahedra need not follow the skin, so the tip of a thin part may be in none that is inside.
  const isHeld = new Set(cells);
  for (const cell of outside) if (!cell.every((corner) => isHeld.has(corner))) cells.push(...cell);
  return { positions, cells };
}
