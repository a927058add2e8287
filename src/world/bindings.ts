// The two ways in which a drawn mesh follows a body: vertex for particle, or carried on its faces.
import type { Dimension } from "../math/vector.js";
import { MESH_TOLERANCE } from "../shapes/mesh.js";
import { NearestFace } from "../shapes/nearest-face.js";
import { fillNormals, shadingGroups } from "../shapes/normals.js";
import { extentOf } from "../shapes/surface.js";
import { measureTriangles, nextCorner, triangleOf } from "../shapes/triangles.js";
import {
  cornersOf,
  distinctTriangles,
  firstTwins,
  inSpace,
  type RestMesh,
  weldInOrder,
} from "../shapes/welded-mesh.js";
import type { Binding } from "./drawn-mesh.js";

export function ownBinding({ points, seats, indices }: RestMesh, dimension: Dimension): Binding {
  return {
    indices,
    groups: shadingGroups(points, seats, indices),
    anchor: (corners) => corners,
    follow(_, anchors) {
      // A vertex that is in no triangle stays within the body's bounds.
      const starts = Int32Array.from(anchors, (particle) => dimension * Math.max(0, particle));
      return (out, positions) => {
        for (let vertex = 0; vertex < starts.length; vertex++)
          for (let axis = 0; axis < dimension; axis++)
            out[dimension * vertex + axis] = positions[starts[vertex] + axis];
      };
    },
  };
}

/** A smooth normal that leans further than this from its face's is no good to measure a height along. */
const LEAST_COSINE = 0.2;

/**
 * A vertex is a sum of its face's corners and of their normals. With smooth normals, and not the face's own, the
 * carried surface does not open where the coarse one bends. Returns nothing if no face has any area.
 */
export function carriedBinding(
  rest: RestMesh,
  positions: ArrayLike<number>,
  indices: Uint32Array,
  dimension: Dimension,
): Binding | undefined {
  const built = cornersOf(rest);
  const twins = firstTwins(built);
  const flat = measureTriangles(rest.points, built, MESH_TOLERANCE * extentOf(rest.points, 3));
  const faces = twins.filter((twin, face) => twin === face && flat.areas[face] > 0);
  if (faces.length === 0) return undefined;
  const smooth = fillNormals(new Float32Array(rest.points.length), rest.points, distinctTriangles(built));
  const tree = new NearestFace(rest.points, built, faces);
  const vertices = inSpace(positions, dimension);
  const point = new Float64Array(3);
  const load = (vertex: number): Float64Array => {
    for (let axis = 0; axis < 3; axis++) point[axis] = vertices[3 * vertex + axis];
    return point;
  };
  const welded = weldInOrder(positions, indices, dimension);
  // Both sides of a seam take one face.
  const found: number[] = [];
  let last: number | undefined;
  const homes = welded.seats.map((seat, vertex) => {
    last = found[seat] ?? tree.find(load(vertex), last);
    if (seat >= 0) found[seat] = last;
    return last;
  });

  /** Seven weights: of the three corners, of their normals, and of the face's own normal. */
  const weigh = (vertex: number, face: number, weights: Float64Array, at: number): void => {
    tree.measure(load(vertex), face);
    let [height, cosine] = [0, 0];
    for (let axis = 0; axis < 3; axis++) {
      const normal = flat.normals[3 * face + axis];
      height += normal * (point[axis] - rest.points[3 * built[3 * face] + axis]);
      for (let i = 0; i < 3; i++) cosine += normal * tree.nearest[i] * smooth[3 * built[3 * face + i] + axis];
    }
    if (cosine < LEAST_COSINE) weights[at + 6] = height;
    for (let i = 0; i < 3 && cosine >= LEAST_COSINE; i++) {
      weights[at + 3 + i] = (tree.nearest[i] * height) / cosine;
      for (let axis = 0; axis < 3; axis++) point[axis] -= weights[at + 3 + i] * smooth[3 * built[3 * face + i] + axis];
    }
    tree.measure(point, face);
    weights.set(tree.foot, at);
    weights[at] = 1 - tree.foot[1] - tree.foot[2];
  };

  let corners = built;
  let normals = new Float32Array(0);
  /** Whether a tear has split a particle that the two faces shared. */
  const areParted = (face: number, other: number): boolean => {
    for (let i = 3 * face; i < 3 * face + 3; i++)
      for (let j = 3 * other; j < 3 * other + 3; j++)
        if (built[i] === built[j] && corners[i] !== corners[j]) return true;
    return false;
  };
  return {
    indices,
    homes,
    groups: shadingGroups(inSpace(welded.points, dimension), welded.seats, indices),
    anchor(present, count) {
      corners = present;
      normals = new Float32Array(3 * count);
      const own = new Int32Array(indices).map((vertex) => homes[vertex]);
      // A triangle that lies across a tear goes whole with its first corner's face.
      return own.map((face, at) => {
        const first = own[3 * triangleOf(at)];
        const [next, previous] = [own[nextCorner(at)], own[nextCorner(nextCorner(at))]];
        if (Math.min(corners[3 * face], corners[3 * next], corners[3 * previous]) < 0) return -1;
        return areParted(face, first) ? first : face;
      });
    },
    follow(sources, anchors) {
      const weights = new Float64Array(7 * sources.length);
      const starts = new Int32Array(3 * sources.length);
      anchors.forEach((face, vertex) => {
        weigh(sources[vertex], face, weights, 7 * vertex);
        for (let i = 0; i < 3; i++) starts[3 * vertex + i] = dimension * Math.max(0, corners[3 * face + i]);
      });
      const triangles = distinctTriangles(corners);
      return (out, positions) => {
        if (dimension === 3) fillNormals(normals, positions, triangles);
        place(out, positions, normals, starts, weights, dimension);
      };
    },
  };
}

function place(
  out: Float32Array,
  points: Float32Array,
  normals: Float32Array,
  starts: Int32Array,
  weights: Float64Array,
  dimension: Dimension,
): void {
  for (let vertex = 0, at = 0; at < weights.length; vertex++, at += 7) {
    const a = starts[3 * vertex];
    const b = starts[3 * vertex + 1];
    const c = starts[3 * vertex + 2];
    for (let axis = 0; axis < dimension; axis++) {
      out[dimension * vertex + axis] =
        weights[at] * points[a + axis] +
        weights[at + 1] * points[b + axis] +
        weights[at + 2] * points[c + axis] +
        weights[at + 3] * normals[a + axis] +
        weights[at + 4] * normals[b + axis] +
        weights[at + 5] * normals[c + axis];
    }
    if (weights[at + 6] === 0) continue;
    for (let i = 0; i < 9; i++) FACE[i] = points[starts[3 * vertex + ((i / 3) | 0)] + (i % 3)];
    fillNormals(FACE_NORMALS, FACE, FACE_CORNERS);
    for (let axis = 0; axis < 3; axis++) out[3 * vertex + axis] += weights[at + 6] * FACE_NORMALS[axis];
  }
}

const FACE = new Float32Array(9);
const FACE_NORMALS = new Float32Array(9);
const FACE_CORNERS = new Int32Array([0, 1, 2]);
