// Where each vertex of cloth or jelly is in its picture. u and v are 0 at the picture's left and top.
import type { DrawnMesh } from "../../2d.js";

/** How many vertices a mesh was made with, before any tear. */
export const givenCount = ({ sources }: DrawnMesh): number =>
  sources.reduce((most, source) => Math.max(most, source + 1), 0);

/** Corner to corner. */
export const gridUvs = ({ columns, rows }: { columns: number; rows: number }): Float32Array =>
  new Float32Array(2 * columns * rows).map((_, i) =>
    i % 2 ? Math.floor(i / 2 / columns) / (rows - 1) : ((i / 2) % columns) / (columns - 1),
  );

/** The picture fills the box round a 2D mesh as it is now. */
export function boxUvs({ positions }: DrawnMesh): Float32Array {
  const min = [Infinity, Infinity];
  const max = [-Infinity, -Infinity];
  positions.forEach((value, i) => {
    min[i % 2] = Math.min(min[i % 2], value);
    max[i % 2] = Math.max(max[i % 2], value);
  });
  return positions.map((value, i) => (value - min[i % 2]) / (max[i % 2] - min[i % 2]) || 0);
}

/** Each vertex has the UV of the given one that it came from. */
export const uvsFrom = (given: Float32Array, sources: Uint32Array): Float32Array =>
  new Float32Array(2 * sources.length).map((_, i) => given[2 * sources[i >> 1] + (i & 1)]);
