import type { Dimension, Obstacle } from "./scene.js";

const ZERO = { x: 0, y: 0, z: 0 };
const HALF_THICKNESS = 1;
const HEIGHT = 42;

/** The plane y = 0. Its slab reaches a little past `halfWidth`. */
export function floor(halfWidth: number): Obstacle {
  const reach = halfWidth + 2 * HALF_THICKNESS;
  const slab = { position: { ...ZERO, y: -HALF_THICKNESS }, halfSize: { x: reach, y: HALF_THICKNESS, z: reach } };
  return { shape: "wall", point: ZERO, normal: { ...ZERO, y: 1 }, slab };
}

/** A floor, and walls at `halfWidth` on either side of the origin. */
export function openBox(dimension: Dimension, halfWidth: number): Obstacle[] {
  const reach = halfWidth + 2 * HALF_THICKNESS;
  const wall = (axis: string, sign: number): Obstacle => ({
    shape: "wall",
    point: { ...ZERO, [axis]: sign * halfWidth },
    normal: { ...ZERO, [axis]: -sign },
    slab: {
      position: { ...ZERO, y: HEIGHT / 2 - HALF_THICKNESS, [axis]: sign * (halfWidth + HALF_THICKNESS) },
      halfSize: { x: reach, y: HEIGHT / 2 + HALF_THICKNESS, z: reach, [axis]: HALF_THICKNESS },
    },
  });
  const axes = dimension === 2 ? ["x"] : ["x", "z"];
  return [floor(halfWidth), ...axes.flatMap((axis) => [wall(axis, -1), wall(axis, 1)])];
}
