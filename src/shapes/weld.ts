import { TripleIndex } from "./triple-index.js";

/** In tolerances. Most points are then far enough from their cell's walls to need only that cell. */
const CELL = 16;

/** Joins the 3D vertices that are within `tolerance` on every axis, and drops those that no index names. */
export function weld(
  positions: Float64Array,
  indices: Int32Array,
  tolerance: number,
): { vertices: Float64Array; corners: Int32Array } {
  const vertices = new Float64Array(positions.length);
  const corners = new Int32Array(indices.length);
  // These three hold one more than a vertex, so that zero is none.
  const cells = new TripleIndex(positions.length / 3);
  const nextInCell = new Int32Array(positions.length / 3 + 1);
  const welded = new Int32Array(positions.length / 3);
  let count = 0;
  const cellOf = (at: number, axis: number, shift: number): number =>
    Math.floor(((positions[at + axis] - positions[axis]) / tolerance + shift) / CELL + 0.5) | 0;
  const isNear = (vertex: number, at: number, axis: number): boolean =>
    Math.abs(vertices[3 * vertex + axis] - positions[at + axis]) <= tolerance;

  const vertexAt = (at: number): number => {
    for (let x = cellOf(at, 0, -1), lastX = cellOf(at, 0, 1); x <= lastX; x++) {
      for (let y = cellOf(at, 1, -1), lastY = cellOf(at, 1, 1); y <= lastY; y++) {
        for (let z = cellOf(at, 2, -1), lastZ = cellOf(at, 2, 1); z <= lastZ; z++) {
          for (let found = cells.values[cells.slot(x, y, z)]; found; found = nextInCell[found])
            if (isNear(found - 1, at, 0) && isNear(found - 1, at, 1) && isNear(found - 1, at, 2)) return found;
        }
      }
    }
    const slot = cells.slot(cellOf(at, 0, 0), cellOf(at, 1, 0), cellOf(at, 2, 0));
    for (let axis = 0; axis < 3; axis++) vertices[3 * count + axis] = positions[at + axis];
    nextInCell[++count] = cells.values[slot];
    cells.values[slot] = count;
    return count;
  };

  for (let i = 0; i < indices.length; i++) {
    welded[indices[i]] ||= vertexAt(3 * indices[i]);
    corners[i] = welded[indices[i]] - 1;
  }
  return { vertices: vertices.slice(0, 3 * count), corners };
}
