import { TripleIndex } from "./triple-index.js";

/** In tolerances. Most points are then far enough from their cell's walls to need only that cell. */
const CELL = 16;

/** Joins the 3D vertices that are within `tolerance` on every axis, and drops those that no index names. */
export function weld(
  positions: ArrayLike<number>,
  indices: ArrayLike<number>,
  tolerance: number,
): { vertices: number[]; corners: Int32Array } {
  const vertices: number[] = [];
  // These three hold one more than a vertex, so that zero is none.
  const cells = new TripleIndex(positions.length / 3);
  const nextInCell = [0];
  const welded = new Int32Array(positions.length / 3);
  const cellOf = (at: number, shift: number): number =>
    Math.round(((positions[at] - positions[at % 3]) / tolerance + shift) / CELL);
  const isNear = (vertex: number, at: number): boolean =>
    Math.abs(vertices[3 * vertex + (at % 3)] - positions[at]) <= tolerance;

  const vertexAt = (at: number): number => {
    for (let x = cellOf(at, -1); x <= cellOf(at, 1); x++) {
      for (let y = cellOf(at + 1, -1); y <= cellOf(at + 1, 1); y++) {
        for (let z = cellOf(at + 2, -1); z <= cellOf(at + 2, 1); z++) {
          for (let found = cells.values[cells.slot(x, y, z)]; found; found = nextInCell[found])
            if (isNear(found - 1, at) && isNear(found - 1, at + 1) && isNear(found - 1, at + 2)) return found;
        }
      }
    }
    const slot = cells.slot(cellOf(at, 0), cellOf(at + 1, 0), cellOf(at + 2, 0));
    nextInCell.push(cells.values[slot]);
    cells.values[slot] = vertices.push(positions[at], positions[at + 1], positions[at + 2]) / 3;
    return cells.values[slot];
  };

  const corners = Int32Array.from(indices).map((index) => {
    welded[index] ||= vertexAt(3 * index);
    return welded[index] - 1;
  });
  return { vertices, corners };
}
