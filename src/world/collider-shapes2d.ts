import type { Point } from "../math/vector.js";
import { isOnOneLine, lineSurface, polygonSurface, withoutRepeats } from "../shapes/outline.js";
import { findSelfCrossing } from "../shapes/self-crossing.js";
import { tileSurface } from "../shapes/tiles.js";
import * as check from "./check.js";
import { refuseShape, SHARED_SHAPES, type ShapeReaders, shape } from "./collider-shapes.js";
import { MOST_POINTS, MOST_TILES } from "./limits.js";

function tileSize(value: unknown, where: string): Point {
  return typeof value === "number" ? [check.positive(value, where), value] : check.size(value, where, 2);
}

export const SHAPES: ShapeReaders = {
  ...SHARED_SHAPES,
  box: shape({ size: check.size, hollow: check.flag }, ["size"], ({ size, hollow }) => {
    const corners = [-1, -1, 1, -1, 1, 1, -1, 1].map((sign, i) => (sign * size[i % 2]) / 2);
    return polygonSurface(corners, hollow);
  }),
  polygon: shape({ outline: check.vectors(3, MOST_POINTS), hollow: check.flag }, ["outline"], ({ outline, hollow }) => {
    const { points } = withoutRepeats(outline);
    if (isOnOneLine(points)) refuseShape('outline has no area: its points are on one line. For a line, use "polyline"');
    const crossing = findSelfCrossing(points);
    if (crossing)
      refuseShape(
        `outline crosses or touches itself at (${crossing.join(", ")}). Reorder its points, or split it there`,
      );
    return polygonSurface(points, hollow);
  }),
  polyline: shape({ points: check.vectors(2, MOST_POINTS), radius: check.nonNegative }, ["points"], (options) => {
    const { points, wasClosed } = withoutRepeats(options.points);
    if (points.length < 4) refuseShape("points has no length: they are all in one place. Move them apart");
    return lineSurface(points, wasClosed && points.length > 4, false, options.radius);
  }),
  tiles: shape({ tiles: check.grid(1, MOST_TILES), tileSize }, ["tiles", "tileSize"], ({ tiles, tileSize }) => {
    const surface = tileSurface(tiles, tileSize);
    if (surface.pieces.length === 0) refuseShape("tiles has no area: no tile is solid. Leave an empty map out");
    return surface;
  }),
};
