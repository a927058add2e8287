// 3D surfaces made of triangles. A "side" is an index into their flat list: the edge from that corner to the next.
import { distanceBetween, norm, type Point, readPoint } from "../math/vector.js";
import { FLAT, OWNS_EDGE, OWNS_VERTEX, type Surface } from "./surface.js";

export const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);
export const triangleOf = (corner: number): number => (corner / 3) | 0;

export const gap = (vertices: ArrayLike<number>, from: number, to: number, axis: number): number =>
  vertices[3 * to + axis] - vertices[3 * from + axis];

const lowOf = (triangles: ArrayLike<number>, side: number): number =>
  Math.min(triangles[side], triangles[nextCorner(side)]);

/** For each side, the next one along the same edge. They form a ring, and a side on a border is its own next. */
export function ringSides(triangles: ArrayLike<number>): Int32Array {
  const { length } = triangles;
  let least = triangles[0] ?? 0;
  let most = least;
  for (let i = 0; i < length; i++) {
    least = Math.min(least, triangles[i]);
    most = Math.max(most, triangles[i]);
  }
  // Each vertex lists the sides that it is the lower end of. These hold one more than a side, so that zero is none.
  const heads = new Int32Array(most - least + 1);
  const firstTo = new Int32Array(heads.length);
  const ring = new Int32Array(length);
  for (let side = length - 1; side >= 0; side--) {
    const low = lowOf(triangles, side) - least;
    ring[side] = heads[low];
    heads[low] = side + 1;
  }
  for (let start = 0; start < length; start++) {
    const low = lowOf(triangles, start) - least;
    while (heads[low]) {
      const side = heads[low] - 1;
      const high = Math.max(triangles[side], triangles[nextCorner(side)]) - least;
      heads[low] = ring[side];
      if (!firstTo[high] || lowOf(triangles, firstTo[high] - 1) !== low + least) firstTo[high] = side + 1;
      ring[side] = ring[firstTo[high] - 1];
      ring[firstTo[high] - 1] = side;
    }
  }
  return ring;
}

/** Unit normals and areas. Both are zero for a triangle that is no wider than `thinnest`. */
export function measureTriangles(
  vertices: ArrayLike<number>,
  triangles: ArrayLike<number>,
  thinnest: number,
): { normals: Float64Array; areas: Float64Array } {
  const normals = new Float64Array(triangles.length);
  const areas = new Float64Array(triangles.length / 3);
  for (let at = 0; at < triangles.length; at += 3) {
    const a = triangles[at];
    const b = triangles[at + 1];
    const c = triangles[at + 2];
    const ux = gap(vertices, a, b, 0);
    const uy = gap(vertices, a, b, 1);
    const uz = gap(vertices, a, b, 2);
    const vx = gap(vertices, a, c, 0);
    const vy = gap(vertices, a, c, 1);
    const vz = gap(vertices, a, c, 2);
    const x = uy * vz - uz * vy;
    const y = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    const twiceArea = Math.sqrt(x * x + y * y + z * z);
    if (!(twiceArea > thinnest * Math.sqrt(Math.max(ux * ux + uy * uy + uz * uz, vx * vx + vy * vy + vz * vz))))
      continue;
    normals[at] = x / twiceArea;
    normals[at + 1] = y / twiceArea;
    normals[at + 2] = z / twiceArea;
    areas[at / 3] = twiceArea / 2;
  }
  return { normals, areas };
}

/** Finds what each triangle owns, and leaves out those no wider than `thinnest`. Solid ones must be wound outward. */
export function triangleSurface(
  vertices: ArrayLike<number>,
  triangles: ArrayLike<number>,
  solid: boolean,
  thinnest = 0,
): Surface {
  const count = triangles.length / 3;
  const ring = ringSides(triangles);
  const { normals, areas } = measureTriangles(vertices, triangles, thinnest);
  const bits = new Uint8Array(count);
  const isSeen = new Uint8Array(ring.length);
  const creases: number[] = [];
  /** At each vertex: how many owned edges meet there, and the sum of their directions. */
  const ridges = new Int32Array(vertices.length / 3);
  const lean = new Float64Array(vertices.length);
  for (let side = 0; side < ring.length; side++) {
    const triangle = triangleOf(side);
    if (isSeen[side] || !areas[triangle]) continue;
    const other = ring[side];
    for (let next = other; next !== side; next = ring[next]) isSeen[next] = 1;
    const a = triangles[side];
    const b = triangles[nextCorner(side)];
    const length = distanceBetween(vertices, a, b, 3);
    // Of the surface's turn at this edge, times its length: positive where a solid is convex.
    let sine = 1;
    if (other !== side && ring[other] === side && areas[triangleOf(other)]) {
      const [near, far] = [3 * triangle, 3 * triangleOf(other)];
      let cosine = 0;
      sine = 0;
      for (let axis = 0; axis < 3; axis++) {
        const u = (axis + 1) % 3;
        const v = (axis + 2) % 3;
        cosine += normals[near + axis] * normals[far + axis];
        sine +=
          gap(vertices, a, b, axis) * (normals[near + u] * normals[far + v] - normals[near + v] * normals[far + u]);
      }
      const isWoundAlike = triangles[other] === b;
      if (Math.abs(sine) <= FLAT * length && cosine > 0 === isWoundAlike) continue;
    }
    creases.push(a, b);
    if (solid && sine < 0) continue;
    bits[triangle] |= OWNS_EDGE << (side % 3);
    ridges[a]++;
    ridges[b]++;
    for (let axis = 0; axis < 3; axis++) {
      lean[3 * a + axis] += gap(vertices, a, b, axis) / length;
      lean[3 * b + axis] -= gap(vertices, a, b, axis) / length;
    }
  }

  const pieces = new Int32Array(4 * areas.filter(Boolean).length);
  for (let triangle = 0, at = 0; triangle < count; triangle++) {
    if (!areas[triangle]) continue;
    for (let corner = 0; corner < 3; corner++) {
      const vertex = triangles[3 * triangle + corner];
      // A tip's ridges all lead away to one side of it, and a solid tip has at least three.
      if (ridges[vertex] >= (solid ? 3 : 1) && norm(readPoint(lean, vertex, 3)) > FLAT)
        bits[triangle] |= OWNS_VERTEX << corner;
      ridges[vertex] = 0;
      pieces[at++] = vertex;
    }
    pieces[at++] = bits[triangle];
  }
  return { form: "pieces", vertices, pieces, radius: 0, solid, creases: new Uint32Array(creases) };
}

const BOX = [
  0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5,
];

export function boxSurface(size: Point, hollow = false): Surface {
  const vertices = Array.from({ length: 24 }, (_, i) => size[i % 3] * (((triangleOf(i) >> (i % 3)) & 1) - 0.5));
  return triangleSurface(vertices, BOX, !hollow);
}
