// Delaunay tetrahedra, a point at a time (Bowyer, 1981; Watson, 1981).
import { determinantOf } from "./skin.js";
import { extentOf } from "./surface.js";
import { gap } from "./triangles.js";

/** As shares of the points' extent: how far each is shaken so that no five are on a sphere, and the first tetrahedron. */
const SHAKE = 1e-5;
const FAR = [-1, -1, -1, 1, 1, -1, -1, 1, 1, 1, -1, 1].map((sign) => 40 * sign);

/** Four indices for each tetrahedron. Some are flat, where four points are on a circle. */
export function tetrahedralise(positions: number[]): number[] {
  const count = positions.length / 3;
  const extent = extentOf(positions, 3);
  let seed = 1;
  const shaken = (value: number, i: number): number => {
    seed = (Math.imul(seed, 1664525) + 1013904223) | 0;
    return (value - positions[i % 3]) / extent + (SHAKE * seed) / 2 ** 31;
  };
  const points = new Float64Array([...positions.map(shaken), ...FAR]);
  /** Four numbers for each tetrahedron: its corners; the side that meets the face opposite each; its sphere. */
  const corners = [count, count + 1, count + 2, count + 3];
  const neighbours = [-1, -1, -1, -1];
  const spheres = [0, 0, 0, Infinity];
  const unused: number[] = [];
  const DEAD = -1;

  const setSphere = (tetrahedron: number): void => {
    const a = corners[tetrahedron];
    const twice =
      2 * determinantOf(points, 3, a, corners[tetrahedron + 1], corners[tetrahedron + 2], corners[tetrahedron + 3]);
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const u = (axis + 1) % 3;
      const v = (axis + 2) % 3;
      let sum = 0;
      for (let i = 0; i < 3; i++) {
        const b = corners[tetrahedron + 1 + i];
        const c = corners[tetrahedron + 1 + ((i + 1) % 3)];
        const d = corners[tetrahedron + 1 + ((i + 2) % 3)];
        sum +=
          squaredGap(points, 3 * a, points, 3 * b) *
          (gap(points, a, c, u) * gap(points, a, d, v) - gap(points, a, c, v) * gap(points, a, d, u));
      }
      spheres[tetrahedron + axis] = points[3 * a + axis] + sum / twice;
      squared += (sum / twice) * (sum / twice);
    }
    spheres[tetrahedron + 3] = squared;
  };
  const holds = (tetrahedron: number, point: number): boolean =>
    squaredGap(spheres, tetrahedron, points, 3 * point) < spheres[tetrahedron + 3];
  /** Of its tetrahedron, with `point` in place of the corner opposite this side. */
  const cornerWith = (side: number, point: number, i: number): number =>
    (side & 3) === i ? point : corners[(side & -4) + i];
  const volumeWith = (side: number, point: number): number =>
    determinantOf(
      points,
      3,
      cornerWith(side, point, 0),
      cornerWith(side, point, 1),
      cornerWith(side, point, 2),
      cornerWith(side, point, 3),
    );
  const sign = Math.sign(volumeWith(0, count));

  let last = 0;
  // Inner points come last in the list, and go in first: among points on one sphere, a new one upsets everything.
  for (let point = count - 1; point >= 0; point--) {
    for (let steps = corners.length; steps > 0 && !holds(last, point); steps--) {
      let side = last;
      while (side < last + 3 && sign * volumeWith(side, point) >= 0) side++;
      last = Math.max(0, neighbours[side]) & -4;
    }
    const cavity = [last];
    const walls: number[] = [];
    spheres[last + 3] = DEAD;
    for (const tetrahedron of cavity) {
      for (let side = tetrahedron; side < tetrahedron + 4; side++) {
        const other = neighbours[side] & -4;
        if (other >= 0 && spheres[other + 3] === DEAD) continue;
        if (other >= 0 && holds(other, point)) spheres[cavity[cavity.push(other) - 1] + 3] = DEAD;
        else walls.push(side);
      }
    }
    /** By the edge of a wall that it stands on: a new side that has not met its neighbour. */
    const open = new Map<number, number>();
    for (const wall of walls) {
      last = unused.pop() ?? corners.length;
      for (let i = 0; i < 4; i++) corners[last + i] = cornerWith(wall, point, i);
      for (let i = 0; i < 4; i++) {
        let other = neighbours[wall];
        if (i !== (wall & 3)) {
          const first = i && wall & 3 ? 0 : i + (wall & 3) === 1 ? 2 : 1;
          const [a, b] = [corners[last + first], corners[last + 6 - i - (wall & 3) - first]];
          const edge = Math.min(a, b) * (count + 4) + Math.max(a, b);
          other = open.get(edge) ?? -1;
          open.set(edge, last + i);
        }
        neighbours[last + i] = other;
        if (other >= 0) neighbours[other] = last + i;
      }
      setSphere(last);
    }
    for (const tetrahedron of cavity) unused.push(tetrahedron);
  }
  const isOurs = (at: number): boolean =>
    spheres[at + 3] !== DEAD && Math.max(corners[at], corners[at + 1], corners[at + 2], corners[at + 3]) < count;
  return corners.filter((_, at) => isOurs(at & -4));
}

function squaredGap(from: ArrayLike<number>, a: number, to: ArrayLike<number>, b: number): number {
  const x = to[b] - from[a];
  const y = to[b + 1] - from[a + 1];
  const z = to[b + 2] - from[a + 2];
  return x * x + y * y + z * z;
}
