// A trial is one step and then many calls, so the worst is the first, which may have to bring an index up to date.
import type { World as FlatWorld } from "../../dist/2d.js";
import type { World } from "../../dist/3d.js";
import type { Dimension, Vector } from "../scenes/scene.js";
import { around, type Feature, type Features } from "./feature.js";
import { addColliders, ground, scatter, widthFor } from "./scatter.js";
import { at, hangCurtain, newWorld, sideOf, stepped } from "./worlds.js";

const CALLS = 200;
const REACH = 2;

/** A world, and how far about the origin it spreads. */
type Stage = { of: string; make(size: number): [world: World, dimension: Dimension, width: number] };

const crowd = (dimension: Dimension): Stage => ({
  of: "particles",
  make(count) {
    const width = widthFor(dimension, count);
    const world = newWorld(dimension, { gravity: at(0, 0) });
    addColliders(world, scatter(dimension, count / 10, width, 1));
    const positions = scatter(dimension, count, width, 2).flatMap(({ x, y, z }) => [x, y, z].slice(0, dimension));
    world.addParticles({ positions, radius: 0.1 });
    return [world, dimension, width];
  },
});

const curtain = (dimension: Dimension): Stage => ({
  of: "particles",
  make(particles) {
    const world = newWorld(dimension);
    hangCurtain(world, particles).translate(at(0, 1));
    return [world, 2, 2];
  },
});

const hills: Stage = {
  of: "vertices",
  make(vertices) {
    const world = newWorld(3);
    world.addCollider({ shape: "mesh", ...ground(sideOf(vertices)) });
    return [world, 3, sideOf(vertices) - 1];
  },
};

function query({ of, make }: Stage, ask: (world: World, point: Vector, direction: Vector) => unknown): Feature {
  return {
    of,
    sizes: around(10_000),
    prepare(size) {
      const [world, dimension, width] = make(size);
      const [points, directions] = [scatter(dimension, CALLS, width, 3), scatter(dimension, CALLS, 1, 4)];
      stepped(world, 1);
      return {
        frames: Infinity,
        before: (call) => call % CALLS === 0 && world.step(),
        run: (call) => ask(world, points[call % CALLS], directions[call % CALLS]),
      };
    },
  };
}

const size = at(2 * REACH, 2 * REACH, 2 * REACH);

export const features: Features = {
  "raycast, 2D": query(crowd(2), (world, origin, direction) => world.raycast(origin, direction)),
  "raycast, 3D": query(crowd(3), (world, origin, direction) => world.raycast(origin, direction)),
  "raycast at a mesh": query(hills, (world, { x, z }) => world.raycast(at(x, 10, z), at(0, -1))),
  "nearest, 2D": query(crowd(2), (world, point) => world.nearest(point)),
  "nearest, 3D": query(crowd(3), (world, point) => world.nearest(point)),
  "nearest on cloth": query(curtain(3), (world, point) => world.nearest(point)),
  "overlap, ball": query(crowd(2), (world, position) => world.overlap({ shape: "ball", position, radius: REACH })),
  "overlap, box": query(crowd(3), (world, position) => world.overlap({ shape: "box", position, size })),
  "grab a particle": query(crowd(2), (world, point) => world.grab(point, { reach: REACH })?.release()),
  "grab cloth": query(curtain(2), (world, point) => world.grab(point)?.release()),
  grabByRay: query(curtain(3), (world, { x, y }) => world.grabByRay(at(x, y, 5), at(0, 0, -1))?.release()),
  "a cut that misses, 2D": query(curtain(2), (world, { y }) =>
    (world as unknown as FlatWorld).cut(at(1.1, y), at(1.2, y)),
  ),
  "a cut that misses, 3D": query(curtain(3), (world, { y }) =>
    world.cutSwept(at(1.1, y, -1), at(1.1, y, 1), at(1.2, y, -1), at(1.2, y, 1)),
  ),
};
