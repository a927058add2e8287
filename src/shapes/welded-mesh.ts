// A user's mesh, as the particles and triangles that are simulated.
import type { Dimension } from "../math/vector.js";
import { picked } from "./indices.js";
import { MESH_TOLERANCE } from "./mesh.js";
import { extentOf } from "./surface.js";
import { TripleIndex } from "./triple-index.js";
import { weld } from "./weld.js";

/** A body's surface as it was built. */
export interface RestMesh {
  /** By seat, and 3D even in a 2D world. */
  points: Float64Array;
  /** The seat of each vertex, or -1. */
  seats: Int32Array;
  indices: Uint32Array;
}

export const cornersOf = ({ seats, indices }: RestMesh): Int32Array => picked(seats, indices);

/** Flat coordinates with three numbers a point: z is 0 for 2D ones. */
export function inSpace(positions: ArrayLike<number>, dimension: Dimension): Float64Array {
  if (dimension === 3) return new Float64Array(positions);
  const points = new Float64Array((3 * positions.length) / dimension);
  for (let i = 0; i < positions.length; i++) points[i + (i >> 1)] = positions[i];
  return points;
}

/** Joins split seams, keeping the vertices' order. `seats` has each vertex's place in `points`, or -1 if unused. */
export function weldInOrder(
  positions: ArrayLike<number>,
  indices: ArrayLike<number>,
  dimension: Dimension,
): { points: Float64Array; seats: Int32Array } {
  const seats = new Int32Array(positions.length / dimension).fill(-1);
  for (let i = 0; i < indices.length; i++) seats[indices[i]] = indices[i];
  const used = seats.includes(-1) ? seats.filter((vertex) => vertex >= 0) : seats;
  const points = inSpace(positions, dimension);
  const { vertices, corners } = weld(points, used, MESH_TOLERANCE * (extentOf(points, 3) || 1));
  for (let i = 0; i < used.length; i++) seats[used[i]] = corners[i];
  return { points: dimension === 3 ? vertices : vertices.filter((_, at) => at % 3 < 2), seats };
}

/** For each triangle, the first one with the same three corners; -1 if a corner is repeated or is -1. */
export function firstTwins(corners: ArrayLike<number>): Int32Array {
  const seen = new TripleIndex(corners.length / 3);
  const twins = new Int32Array(corners.length / 3).fill(-1);
  for (let triangle = 0; triangle < twins.length; triangle++) {
    const a = corners[3 * triangle];
    const b = corners[3 * triangle + 1];
    const c = corners[3 * triangle + 2];
    if (a === b || b === c || c === a || Math.min(a, b, c) < 0) continue;
    const slot = seen.slot(Math.min(a, b, c), Math.max(a, b, c), a + b + c);
    seen.values[slot] ||= triangle + 1;
    twins[triangle] = seen.values[slot] - 1;
  }
  return twins;
}

/** Without the triangles that are doubled, collapsed or gone. */
export function distinctTriangles(corners: Int32Array): Int32Array {
  const twins = firstTwins(corners);
  const kept = new Int32Array(corners.length);
  let length = 0;
  for (let triangle = 0; triangle < twins.length; triangle++)
    for (let i = 0; i < 3 && twins[triangle] === triangle; i++) kept[length++] = corners[3 * triangle + i];
  return kept.subarray(0, length);
}
