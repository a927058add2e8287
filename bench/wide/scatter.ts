import type { World } from "../../dist/3d.js";
import { seededRandom } from "../scenes/random.js";
import type { Dimension, Vector } from "../scenes/scene.js";

const SPACING = 3;

/** The side of a square or cube in which `count` things lie about `SPACING` apart. */
export function widthFor(dimension: Dimension, count: number): number {
  return SPACING * count ** (1 / dimension);
}

/** Points spread evenly through a square or cube about the origin. */
export function scatter(dimension: Dimension, count: number, width: number, seed: number): Vector[] {
  const random = seededRandom(seed);
  const next = () => (random() - 0.5) * width;
  return Array.from({ length: count }, () => ({ x: next(), y: next(), z: dimension === 3 ? next() : 0 }));
}

/** Balls, boxes and capsules in turn, each about 1 m across. */
export function addColliders(world: World, places: Vector[]): void {
  for (const [i, position] of places.entries()) {
    if (i % 3 === 0) world.addCollider({ shape: "ball", position, radius: 0.5 });
    else if (i % 3 === 1) world.addCollider({ shape: "box", position, size: { x: 1, y: 1, z: 1 } });
    else
      world.addCollider({
        shape: "capsule",
        position,
        from: { x: -0.3, y: 0, z: 0 },
        to: { x: 0.3, y: 0, z: 0 },
        radius: 0.2,
      });
  }
}

/** A mesh of rolling ground about the origin, with `side` x `side` vertices 1 m apart. */
export function ground(side: number) {
  const positions: number[] = [];
  const indices: number[] = [];
  const middle = (side - 1) / 2;
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const i = row * side + column;
      positions.push(column - middle, Math.sin(column / 5) + Math.cos(row / 7), row - middle);
      if (row > 0 && column > 0) indices.push(i - side - 1, i - 1, i, i - side - 1, i, i - side);
    }
  }
  return { positions, indices };
}
