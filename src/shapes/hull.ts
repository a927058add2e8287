// Quickhull (Barber, Dobkin and Huhdanpaa). The points are rounded to a grid on which "is it above this face" has an
// exact answer, so that points in one plane cannot tangle the hull.
import { across, cross, dot, minus, norm, normalised, type Point, readPoint } from "../math/vector.js";
import { MESH_TOLERANCE } from "./mesh.js";
import { extentOf } from "./surface.js";

/** Cells across the points. A cross product of differences then fits in a double. */
const GRID = 1 << 25;
/** In cells. A point that is no further outside than this is left out. */
const TOLERANCE = MESH_TOLERANCE * GRID;
/** The most that rounding can put into a height that is near zero. */
const DOUBT = 1e9;

interface Face {
  corners: number[];
  normal: Point;
  /** The length of `normal`, by which heights are scaled. */
  scale: number;
  /** The points that are above it, and have no other face. */
  outside: number[];
  isGone: boolean;
}

/** The triangles of the convex hull of flat 3D coordinates, as indices; none if they have no volume. */
export function convexHull(positions: ArrayLike<number>): number[] {
  const extent = extentOf(positions, 3);
  if (!(extent > 0)) return [];
  const grid = Float64Array.from(positions).map((value, i) => Math.round(((value - positions[i % 3]) / extent) * GRID));
  const all = Array.from({ length: grid.length / 3 }, (_, i) => i);
  const offset = (from: number, to: number): Point => minus(readPoint(grid, to, 3), readPoint(grid, from, 3));
  const height = ({ corners, normal }: Face, point: number): number => {
    let sum = 0;
    for (let axis = 0; axis < 3; axis++) sum += normal[axis] * (grid[3 * point + axis] - grid[3 * corners[0] + axis]);
    return sum;
  };
  const isAbove = (face: Face, point: number): boolean => {
    const rough = height(face, point);
    if (Math.abs(rough) > DOUBT) return rough > 0;
    return offset(face.corners[0], point).reduce((sum, gap, i) => sum + BigInt(gap) * BigInt(face.normal[i]), 0n) > 0n;
  };
  /** Among points that nearly tie, it takes one at an end of their row, which is more likely a true corner. */
  const furthest = (points: number[], distance: (point: number) => number): number => {
    let [best, most] = [0, -Infinity];
    for (const point of points) {
      const score = distance(point) + 1e-5 * (grid[3 * point] + 0.7 * grid[3 * point + 1] + 0.4 * grid[3 * point + 2]);
      if (score > most) [best, most] = [point, score];
    }
    return best;
  };

  const faces: Face[] = [];
  const faceAlong = new Map<number, Face>();
  const addFaces = (triples: number[][], points: number[]): void => {
    const added = triples.map((corners) => {
      const normal = cross(offset(corners[0], corners[1]), offset(corners[0], corners[2]));
      const face: Face = { corners, normal, scale: norm(normal), outside: [], isGone: false };
      for (let i = 0; i < 3; i++) faceAlong.set(corners[i] * all.length + corners[(i + 1) % 3], face);
      faces.push(face);
      return face;
    });
    for (const point of points) added.find((face) => height(face, point) > TOLERANCE * face.scale)?.outside.push(point);
  };

  const a = furthest(all, (point) => norm(offset(0, point)));
  const b = furthest(all, (point) => norm(offset(a, point)));
  const axis = normalised(offset(a, b));
  // Magnified, so that the breaking of ties cannot hide a thin shape's width.
  const c = furthest(all, (point) => 1e3 * norm(across(offset(a, point), axis)));
  const up = normalised(cross(offset(a, b), offset(a, c)));
  const d = furthest(all, (point) => 1e3 * Math.abs(dot(offset(a, point), up)));
  const thickness = dot(offset(a, d), up);
  if (!(Math.abs(thickness) > TOLERANCE)) return [];
  const [p, q] = thickness > 0 ? [c, b] : [b, c];
  addFaces(
    [
      [a, p, q],
      [p, a, d],
      [q, p, d],
      [a, q, d],
    ],
    all,
  );

  for (const face of faces) {
    if (face.isGone || face.outside.length === 0) continue;
    const eye = furthest(face.outside, (point) => height(face, point) / face.scale);
    const seen = [face];
    const cone: number[][] = [];
    face.isGone = true;
    for (const { corners } of seen) {
      corners.forEach((from, i) => {
        const to = corners[(i + 1) % 3];
        const beyond = faceAlong.get(to * all.length + from) as Face;
        if (beyond.isGone) return;
        beyond.isGone = isAbove(beyond, eye);
        if (beyond.isGone) seen.push(beyond);
        else cone.push([from, to, eye]);
      });
    }
    addFaces(
      cone,
      seen.flatMap(({ outside }) => outside.splice(0)),
    );
  }
  return faces.flatMap(({ corners, isGone }) => (isGone ? [] : corners));
}
