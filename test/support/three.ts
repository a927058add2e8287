// Reading what three would draw.
import { Box3, Vector3 } from "three";
import { expect } from "vitest";
import { range, sum } from "./vectors.js";

export const v = (x = 0, y = 0, z = 0) => new Vector3(x, y, z);

export function vertexAt({ geometry }, vertex, name = "position") {
  const attribute = geometry.attributes[name];
  return v(...range(attribute.itemSize).map((part) => attribute.getComponent(vertex, part)));
}

export const drawnTriangles = ({ geometry: { index, drawRange } }) =>
  range(drawRange.count / 3).map((i) => [...index.array.subarray(3 * i, 3 * i + 3)]);

/** Negative if it is inside out. */
export const volumeOf = (mesh) =>
  sum(
    drawnTriangles(mesh).map((corners) => {
      const [a, b, c] = corners.map((vertex) => vertexAt(mesh, vertex));
      return a.dot(b.cross(c)) / 6;
    }),
  );

/** They hold all that is drawn, and the box is at most `slack` larger on any axis. */
export function expectBoundsToHold(mesh, slack) {
  const { boundingBox, boundingSphere } = mesh.geometry;
  const points = drawnTriangles(mesh).flatMap((corners) => corners.map((vertex) => vertexAt(mesh, vertex)));
  const tight = new Box3().setFromPoints(points);
  expect(boundingBox.clone().expandByScalar(1e-5).containsBox(tight)).toBe(true);
  expect(tight.expandByScalar(slack).containsBox(boundingBox)).toBe(true);
  expect(points.filter((point) => boundingSphere.distanceToPoint(point) > 1e-5)).toEqual([]);
}
