import { heightFieldSurface } from "../shapes/height-field.js";
import { convexHull } from "../shapes/hull.js";
import { meshSurface } from "../shapes/mesh.js";
import { boxSurface } from "../shapes/triangles.js";
import * as check from "./check.js";
import { refuseShape, SHARED_SHAPES, type ShapeReaders, shape } from "./collider-shapes.js";
import { MOST_HEIGHTS, MOST_PIECES, MOST_POINTS } from "./limits.js";

function hullPoints(value: unknown, where: string): ArrayLike<number> {
  const isFlat = typeof (value as ArrayLike<unknown> | null)?.[0] === "number";
  return (isFlat ? check.flatNumbers(MOST_POINTS) : check.vectors(4, MOST_POINTS))(value, where, 3);
}

function heights(value: unknown, where: string): ArrayLike<number>[] {
  const numbers = check.flatNumbers(MOST_HEIGHTS, 1);
  return check
    .grid(2, MOST_HEIGHTS)(value, where, 3)
    .map((row, i) => numbers(row, `${where}[${i}]`, 3));
}

function groundSize(value: unknown, where: string): number[] {
  if (typeof value !== "object" || value === null) check.refuse(where, "a size such as { x: 10, z: 10 }", value);
  return ["x", "z"].map((axis) => check.positive((value as Record<string, unknown>)[axis], `${where}.${axis}`));
}

const MESH = {
  positions: check.flatNumbers(3 * MOST_PIECES),
  indices: check.flatNumbers(MOST_PIECES, 3),
  hollow: check.flag,
};

export const SHAPES: ShapeReaders = {
  ...SHARED_SHAPES,
  box: shape({ size: check.size, hollow: check.flag }, ["size"], ({ size, hollow }) => boxSurface(size, hollow)),
  hull: shape(
    { points: hullPoints, hollow: check.flag },
    ["points"],
    ({ points, hollow }) =>
      meshSurface(points, convexHull(points), hollow) ??
      refuseShape('points has no volume: they are in one plane. For a sheet, use "mesh"'),
  ),
  mesh: shape(MESH, ["positions"], ({ positions, indices, hollow }) => {
    const count = positions.length / 3;
    if (!indices && count % 3 !== 0)
      refuseShape(`positions has ${count} vertices, which is not three for each triangle. Give indices too`);
    const corners = indices ?? new Int32Array(count).map((_, i) => i);
    for (let i = 0; i < corners.length; i++) {
      if (!(Number.isInteger(corners[i]) && corners[i] >= 0 && corners[i] < count))
        refuseShape(
          `indices[${i}] is out of range: it must be a whole number from 0 to ${count - 1}, got ${corners[i]}`,
        );
    }
    return (
      meshSurface(positions, corners, hollow) ?? refuseShape("the mesh has no area. Give it a triangle that has some")
    );
  }),
  heightField: shape({ heights, size: groundSize }, ["heights", "size"], ({ heights, size }) =>
    heightFieldSurface(heights, size[0], size[1]),
  ),
};
