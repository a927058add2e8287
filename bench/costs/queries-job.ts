import { loadWorld } from "../engine.js";
import { meanMillisecondsOf, medianOf, millisecondsOf, repeatWhenWarm } from "../harness/timing.js";
import type { Dimension, Vector } from "../scenes/scene.js";
import { addColliders, scatter, widthFor } from "./scatter.js";

const CALLS = 1000;
const REACH = 2;
const US_PER_MS = 1000;
const DOWN = { x: 0, y: -1, z: 0 };

/** Times each query in a world of `count` colliders and as many particles, scattered through each other. */
export async function timeQueries(dimension: Dimension, count: number) {
  const World = await loadWorld(dimension);
  const width = widthFor(dimension, count);
  const world = new World({ gravity: { x: 0, y: 0, z: 0 }, sleep: false });
  addColliders(world, scatter(dimension, count, width, 1));
  const positions = scatter(dimension, count, width, 2).flatMap(({ x, y, z }) => [x, y, z].slice(0, dimension));
  world.addParticles({ positions, radius: 0.1 });

  const points = scatter(dimension, CALLS, width, 3);
  const directions = scatter(dimension, CALLS, 1, 4);
  const size = { x: 2 * REACH, y: 2 * REACH, z: 2 * REACH };
  const time = (finds: (position: Vector, i: number) => boolean) => timeQuery(() => world.step(), points, finds);
  return {
    raycast: time((origin, i) => world.raycast(origin, directions[i]) !== undefined),
    nearest: time((point) => world.nearest(point, { reach: REACH }) !== undefined),
    "overlap, ball": time((position) => world.overlap({ shape: "ball", position, radius: REACH }).particles.length > 0),
    "overlap, box": time((position) => world.overlap({ shape: "box", position, size }).particles.length > 0),
  };
}

/** Times making a collider of rolling ground with `side` x `side` vertices, and casting rays down at it. */
export async function timeMesh(side: number) {
  const World = await loadWorld(3);
  const { positions, indices } = ground(side);
  let world = new World();
  // The first step counts as building, because the engine may put work off until then.
  const builds = repeatWhenWarm(() => {
    world = new World();
    return millisecondsOf(() => {
      world.addCollider({ shape: "mesh", positions, indices });
      world.step();
    });
  });
  const origins = scatter(2, CALLS, side - 1, 1).map(({ x, y }) => ({ x, y: 10, z: y }));
  return {
    triangles: indices.length / 3,
    buildMs: medianOf(builds, (ms) => ms),
    raycast: timeQuery(
      () => world.step(),
      origins,
      (origin) => world.raycast(origin, DOWN) !== undefined,
    ),
  };
}

/** The first call after a step is timed apart, because it may have to bring an index up to date. */
function timeQuery(step: () => void, points: Vector[], finds: (point: Vector, i: number) => boolean) {
  const runs = repeatWhenWarm(() => {
    step();
    const firstMs = millisecondsOf(() => finds(points[0], 0));
    let found = 0;
    const ms = meanMillisecondsOf(points.length, (i) => {
      if (finds(points[i], i)) found++;
    });
    return { firstMs, ms, found };
  });
  return {
    "µs a call": US_PER_MS * medianOf(runs, ({ ms }) => ms),
    "µs for the first after a step": US_PER_MS * medianOf(runs, ({ firstMs }) => firstMs),
    "found something %": (100 * runs[0].found) / points.length,
  };
}

function ground(side: number) {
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
