import Delaunator from "delaunator";
import Constrainautor from "#constrainautor";
import { extentOf } from "./surface.js";

/** Triangles over some points, with `faces` among their edges. Throws if two of those cross or touch. */
export function triangulate(positions: number[], faces: number[]): number[] {
  // Far corners keep straight runs of points off the hull, where rounding would leave some out.
  const reach = 3 * extentOf(positions, 2);
  const corners = [-1, -1, 1, -1, 1, 1, -1, 1].map((sign) => sign * reach);
  const mesh = new Delaunator([...positions.map((value, i) => value - positions[i % 2]), ...corners]);
  const edges = Array.from({ length: faces.length / 2 }, (_, i): [number, number] => [faces[2 * i], faces[2 * i + 1]]);
  new Constrainautor(mesh, edges);
  const { triangles } = mesh;
  const isOurs = (first: number): boolean =>
    Math.max(triangles[first], triangles[first + 1], triangles[first + 2]) < positions.length / 2;
  return [...triangles].filter((_, at) => isOurs(at - (at % 3)));
}
