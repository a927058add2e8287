// Rapier's shapes as colliders.
import { Quat, type Shape, Vec } from "../coupling.js";
import type { Quaternion } from "./types.js";

/** The fields of all of Rapier's shapes together. Each has only some. */
export interface RapierShape {
  type: number;
  radius: number;
  halfHeight: number;
  halfExtents: Vec;
  borderRadius?: number;
  normal: Vec;
  a: Vec;
  b: Vec;
  c: Vec;
  vertices: Float32Array;
  indices?: Uint32Array | null;
  heights: Float32Array;
  nrows: number;
  ncols: number;
  scale: Vec;
  data: Int32Array;
  voxelSize: Vec;
  shapes: RapierShape[];
  positions: Vec[];
  rotations: (Quaternion | number)[];
}

type Reader = (shape: RapierShape, dimension: 2 | 3) => object[];

/** Straight sides to a full turn, where a curve has no collider of its own. */
const SIDES = 32;
/** A box or a line with no thickness gets this share of its length. */
const HAIR = 1e-5;

const range = (count: number): number[] => Array.from({ length: count }, (_, i) => i);
const vec = (x: number, y: number, z = 0): Vec => new Vec().set(x, y, z);
const toward = (angle: number): Vec => vec(Math.cos(angle), Math.sin(angle));
const ring = (radius: number, y: number, sides = SIDES): Vec[] =>
  range(sides).map((i) =>
    vec(radius * Math.cos((2 * Math.PI * i) / sides), y, radius * Math.sin((2 * Math.PI * i) / sides)),
  );
const pointsOf = (flat: ArrayLike<number>, dimension: 2 | 3): Vec[] =>
  range(flat.length / dimension).map((i) =>
    vec(flat[dimension * i], flat[dimension * i + 1], dimension === 3 ? flat[3 * i + 2] : 0),
  );

/** A convex outline, with a border all round. */
function widened(outline: Vec[], border: number): Vec[] {
  const area = outline.reduce((sum, point, i) => sum.addCross(point, outline[(i + 1) % outline.length]), new Vec()).z;
  const corners = area < 0 ? [...outline].reverse() : outline;
  const outward = (from: Vec, to: Vec): number => Math.atan2(from.x - to.x, to.y - from.y);
  return corners.flatMap((corner, i) => {
    const start = outward(corners.at(i - 1) as Vec, corner);
    const sweep = (outward(corner, corners[(i + 1) % corners.length]) - start + 2 * Math.PI) % (2 * Math.PI);
    const steps = sweep > Math.PI ? 0 : Math.round((sweep * SIDES) / (2 * Math.PI));
    return range(steps + 1).map((step) =>
      toward(start + (step && (sweep * step) / steps))
        .scale(border)
        .add(corner),
    );
  });
}

const SPHERE = [-3, -2, -1, 0, 1, 2, 3].flatMap((level) => {
  const { x, y } = toward((level * Math.PI) / 6);
  return ring(x, y, Math.abs(level) === 3 ? 1 : 12);
});

function convex(corners: Vec[], border: number | undefined, dimension: 2 | 3): object[] {
  if (dimension === 2) return [{ shape: "polygon", outline: border ? widened(corners, border) : corners }];
  const points = border
    ? corners.flatMap((corner) => SPHERE.map((out) => new Vec().copy(corner).addScaled(out, border)))
    : corners;
  return [{ shape: "hull", points }];
}

function line(points: Vec[], dimension: 2 | 3): object[] {
  if (dimension === 2) return [{ shape: "polyline", points }];
  return points.slice(1).flatMap((to, i) => {
    const radius = HAIR * new Vec().copy(to).subtract(points[i]).length();
    return radius > 0 ? [{ shape: "capsule", from: points[i], to, radius }] : [];
  });
}

const ball: Reader = ({ radius }) => (radius > 0 ? [{ shape: "ball", radius }] : []);
const plane: Reader = ({ normal }) => [{ shape: "plane", normal }];
const segment: Reader = ({ a, b }, dimension) => line([new Vec().from(a), new Vec().from(b)], dimension);
const polytope: Reader = (shape, dimension) =>
  convex(pointsOf(shape.vertices, dimension), shape.borderRadius, dimension);

const capsule: Reader = ({ halfHeight, radius }) =>
  radius > 0 ? [{ shape: "capsule", from: vec(0, -halfHeight), to: vec(0, halfHeight), radius }] : [];

const cylinder: Reader = ({ radius, halfHeight, borderRadius }) =>
  convex([...ring(radius, -halfHeight), ...ring(radius, halfHeight)], borderRadius, 3);

const cone: Reader = ({ radius, halfHeight, borderRadius }) =>
  convex([...ring(radius, -halfHeight), vec(0, halfHeight)], borderRadius, 3);

const cuboid: Reader = ({ halfExtents, borderRadius }, dimension) => {
  const half = new Vec().from(halfExtents);
  const least = HAIR * half.length();
  half.set(Math.max(half.x, least), Math.max(half.y, least), Math.max(half.z, least));
  if (!borderRadius) return least > 0 ? [{ shape: "box", size: half.scale(2) }] : [];
  const corners = (dimension === 2 ? [0] : [-1, 1]).flatMap((z) => [
    vec(-1, -1, z),
    vec(1, -1, z),
    vec(1, 1, z),
    vec(-1, 1, z),
  ]);
  return convex(
    corners.map((corner) => corner.multiply(half)),
    borderRadius,
    dimension,
  );
};

const triangle: Reader = ({ a, b, c, borderRadius }, dimension) => {
  const corners = [a, b, c].map((corner) => new Vec().from(corner));
  if (dimension === 2 || borderRadius) return convex(corners, borderRadius, dimension);
  return [{ shape: "mesh", positions: corners.flatMap(({ x, y, z }) => [x, y, z]) }];
};

const polyline: Reader = ({ vertices, indices }, dimension) => {
  const points = pointsOf(vertices, dimension);
  if (!indices?.length) return line(points, dimension);
  const runs: Vec[][] = [];
  for (let i = 0; i < indices.length; i += 2) {
    if (indices[i] !== indices[i - 1]) runs.push([points[indices[i]]]);
    runs[runs.length - 1].push(points[indices[i + 1]]);
  }
  return runs.flatMap((run) => line(run, dimension));
};

const triMesh: Reader = ({ vertices, indices }, dimension) => {
  if (dimension === 3) return [{ shape: "mesh", positions: vertices, indices }];
  const points = pointsOf(vertices, 2);
  return pointsOf(indices ?? [], 3).flatMap(({ x, y, z }) => convex([points[x], points[y], points[z]], 0, 2));
};

const heightField: Reader = ({ heights, nrows, ncols, scale }, dimension) => {
  if (dimension === 2)
    return line(
      Array.from(heights, (height, i) => vec((i / (heights.length - 1) - 0.5) * scale.x, height * scale.y)),
      2,
    );
  // Rapier counts cells, not heights, and stores them column by column.
  const rows = range(nrows + 1).map((row) =>
    range(ncols + 1).map((column) => heights[column * (nrows + 1) + row] * scale.y),
  );
  return [{ shape: "heightField", heights: rows, size: { x: scale.x, z: scale.z } }];
};

/** One box for each run of voxels along x. */
const voxels: Reader = ({ data, voxelSize }, dimension) => {
  const size = new Vec().from(voxelSize);
  const runs: { first: Vec; count: number }[] = [];
  for (const cell of pointsOf(data, dimension).sort((a, b) => a.z - b.z || a.y - b.y || a.x - b.x)) {
    const run = runs.at(-1);
    if (run?.first.z === cell.z && run.first.y === cell.y && run.first.x + run.count === cell.x) run.count++;
    else runs.push({ first: cell, count: 1 });
  }
  return runs.map(({ first, count }) => ({
    shape: "box",
    position: vec(count / 2, 0.5, 0.5)
      .add(first)
      .multiply(size),
    size: vec(count, 1, 1).multiply(size),
  }));
};

const compound: Reader = ({ shapes, positions, rotations }, dimension) =>
  shapes.flatMap((child, i) => {
    const rotation = rotations[i];
    const turn = typeof rotation === "number" ? new Quat().turnAbout(vec(0, 0, rotation)) : new Quat().copy(rotation);
    // Rapier does not nest compounds, so no child has a rotation yet.
    return shapesOf(child, dimension).map((shape) => ({
      ...shape,
      position: new Vec()
        .from(shape.position ?? vec(0, 0))
        .rotate(turn)
        .add(new Vec().from(positions[i])),
      rotation,
    }));
  });

/** In the order of Rapier's `ShapeType`, whose rounded shapes come after the plain ones. */
const SHARED = [ball, cuboid, capsule, segment, polyline, triangle, triMesh, heightField, compound, polytope];
const READERS = {
  2: [...SHARED, cuboid, triangle, polytope, plane, voxels],
  3: [...SHARED, cylinder, cone, cuboid, triangle, cylinder, cone, polytope, plane, voxels],
};

export function shapesOf(shape: RapierShape, dimension: 2 | 3): Shape[] {
  const read = READERS[dimension][shape.type];
  if (!read)
    throw new Error(`RapierCoupling: shape type ${shape.type} is unknown. Leave it out with the mirror option`);
  return read(shape, dimension) as Shape[];
}
