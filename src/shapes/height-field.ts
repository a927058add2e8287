import type { Surface } from "./surface.js";
import { triangleSurface } from "./triangles.js";

/** How far the bottom is below the lowest point, as a share of the longer side. */
const THICKNESS = 0.1;

/** Terrain, closed with a skirt and a flat bottom. Rows run along z and columns along x. */
export function heightFieldSurface(heights: readonly ArrayLike<number>[], width: number, depth: number): Surface {
  const rows = heights.length;
  const columns = heights[0].length;
  const vertices: number[] = [];
  const triangles: number[] = [];
  let lowest = Infinity;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const at = row * columns + column;
      vertices.push(width * (column / (columns - 1) - 0.5), heights[row][column], depth * (row / (rows - 1) - 0.5));
      lowest = Math.min(lowest, heights[row][column]);
      if (row > 0 && column > 0) triangles.push(at - columns - 1, at - 1, at - columns, at - columns, at - 1, at);
    }
  }

  const rim = [0];
  for (const [stride, steps] of [
    [1, columns],
    [columns, rows],
    [-1, columns],
    [-columns, rows],
  ]) {
    for (let i = 1; i < steps; i++) rim.push(rim[rim.length - 1] + stride);
  }
  const bottom = lowest - THICKNESS * Math.max(width, depth);
  const centre = rows * columns;
  vertices.push(0, bottom, 0);
  for (let i = 1; i < rim.length; i++) {
    const [below, nextBelow] = [centre + i, centre + 1 + (i % (rim.length - 1))];
    vertices.push(vertices[3 * rim[i - 1]], bottom, vertices[3 * rim[i - 1] + 2]);
    triangles.push(rim[i - 1], rim[i], below, rim[i], nextBelow, below, below, nextBelow, centre);
  }
  return triangleSurface(vertices, triangles, true);
}
