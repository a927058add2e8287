// Outlines and closed meshes, and measures of the bodies made from them.
import { particlesOf } from "./measures.js";
import { highest, lowest, range } from "./vectors.js";

export const ring = (count, radius, x = 0, y = 0) =>
  range(count).map((i) => ({
    x: x + radius * Math.cos((2 * Math.PI * i) / count),
    y: y + radius * Math.sin((2 * Math.PI * i) / count),
  }));

export const polygon = (...numbers) =>
  range(numbers.length / 2).map((i) => ({ x: numbers[2 * i], y: numbers[2 * i + 1] }));

/** A cube as a renderer has it: each side has its own vertices, `cuts + 1` by `cuts + 1` of them. */
function cutCube(cuts = 1, place = (point) => point) {
  const positions = [];
  const indices = [];
  for (const side of range(6)) {
    const first = positions.length / 3;
    const sign = side < 3 ? 1 : -1;
    for (const i of range(cuts + 1)) {
      for (const j of range(cuts + 1)) {
        const point = [sign / 2, sign * (i / cuts - 0.5), j / cuts - 0.5];
        positions.push(...place(range(3).map((axis) => point[(axis + side) % 3])));
        const at = first + i * (cuts + 1) + j;
        if (i < cuts && j < cuts) indices.push(at, at + cuts + 1, at + cuts + 2, at, at + cuts + 2, at + 1);
      }
    }
  }
  return { positions, indices };
}

export const boxMesh = (cuts, size, [x, y, z] = [0, 0, 0]) =>
  cutCube(cuts, (point) => [x + size * point[0], y + size * point[1], z + size * point[2]]);

export const ballMesh = (cuts, radius, centre = [0, 0, 0]) =>
  cutCube(cuts, (point) => point.map((value, axis) => centre[axis] + (radius * value) / Math.hypot(...point)));

/** A square or a cube that stands at the height `bottom`, with `cuts` elements along each side. */
export function addBlock(world, dimension, { size = 1, bottom = 0, cuts = 4, ...options }) {
  const [half, top] = [size / 2, bottom + size];
  if (dimension === 3) return world.addSoftBody({ ...boxMesh(cuts, size, [0, bottom + half, 0]), ...options });
  const outline = polygon(-half, bottom, half, bottom, half, top, -half, top);
  return world.addSoftBody({ outline, spacing: size / cuts, ...options });
}

export function spanOf(body, axis) {
  const values = particlesOf(body).map(({ position }) => position[axis]);
  return highest(values) - lowest(values);
}

export const contentOf = (body) => body.area ?? body.volume;

/** How many times a surface of edges or triangles goes around a point. */
export function windingAround(point, positions, faces) {
  const size = point.length;
  let angle = 0;
  for (let at = 0; at < faces.length; at += size) {
    const [a, b, c] = range(size).map((i) =>
      point.map((value, axis) => positions[size * faces[at + i] + axis] - value),
    );
    const dot = (u, v) => u.reduce((sum, value, axis) => sum + value * v[axis], 0);
    if (size === 2) {
      angle += Math.atan2(a[0] * b[1] - a[1] * b[0], dot(a, b));
      continue;
    }
    // Half the solid angle (Van Oosterom and Strackee, 1983).
    const [p, q, r] = [a, b, c].map((u) => Math.sqrt(dot(u, u)));
    const triple = dot(a, [b[1] * c[2] - b[2] * c[1], b[2] * c[0] - b[0] * c[2], b[0] * c[1] - b[1] * c[0]]);
    angle += Math.atan2(triple, p * q * r + dot(a, b) * r + dot(b, c) * p + dot(c, a) * q);
  }
  return Math.abs(Math.round(angle / (2 * Math.PI)));
}
