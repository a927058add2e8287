// Default scenes that come to rest. Each is built in a world with a floor at y = 0, with every length times `k`.
import { addCurtain } from "./scenes.js";
import { flat, range } from "./vectors.js";

export function addFloor({ v }, world, options = {}) {
  return world.addCollider({ shape: "plane", normal: v(0, 1), ...options });
}

export const addBox = ({ aligned }, world, x, y, k = 1, options = {}) =>
  world.addRigid({ shape: "box", size: aligned(k, k, k), position: aligned(k * x, k * y), ...options });

const CUBE = [
  0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5,
];

/** The options for a jelly that is a square or a cube of side `k`, with a corner at `x`, `y`. */
export function block({ dimension }, x, y, k = 1) {
  const outline = [0, 1, 3, 2].map((i) => ({ x: k * (x + (i & 1)), y: k * (y + (i >> 1)) }));
  const positions = range(8).flatMap((i) => [k * (x + (i & 1)), k * (y + ((i >> 1) & 1)), k * (i >> 2)]);
  return dimension === 2 ? { outline } : { positions, indices: CUBE };
}

export const settlers = {
  "a swinging rope"({ v }, world, k = 1) {
    const rope = world.addRope({ from: v(0, 3 * k), to: v(k, 1.5 * k) });
    rope.first.pin();
    return [rope];
  },
  "a dropped rope": ({ v }, world, k = 1) => [world.addRope({ from: v(0, 0.2 * k), to: v(2 * k, k) })],
  "a curtain": (space, world, k = 1) => [
    addCurtain(space, world, { origin: space.v(0, 2 * k), across: space.v(k, 0), down: space.v(0.2 * k, -k, 0.2 * k) }),
  ],
  "a pile"({ aligned }, world, k = 1) {
    world.bounds = { min: aligned(-0.1 * k, -k, -0.2 * k), max: aligned(1.3 * k, 9 * k, 0.2 * k) };
    const at = (i) =>
      aligned(k * (0.21 * (i % 6) + 0.02 * (i % 5)), k * (0.2 + 0.21 * Math.floor(i / 6)), k * 0.03 * (i % 4));
    return [world.addParticles({ positions: flat(range(48).map(at)), radius: 0.09 * k, selfCollides: true })];
  },
  "a box stack": (space, world, k = 1) => range(4).map((i) => addBox(space, world, 0.02 * i, 0.55 + 1.05 * i, k)),
  "a soft body": (space, world, k = 1) => [world.addSoftBody(block(space, 0, 0.3, k))],
  "a skin": (space, world, k = 1) => [world[space.dimension === 2 ? "addBlob" : "addBalloon"](block(space, 0, 0.3, k))],
};

export function runUntilAsleep(world, longest = 60) {
  const end = world.time + longest;
  while (!world.asleep) {
    if (world.time > end) throw new Error(`still awake after ${longest} s`);
    world.step();
  }
}
