import type { World } from "../../dist/3d.js";
import { loadWorld } from "../engine.js";
import { meanMillisecondsOf, medianOf, millisecondsOf, repeatWhenWarm } from "../harness/timing.js";
import { pile } from "../scenes/pile.js";
import { type Dimension, FRAMES } from "../scenes/scene.js";
import { addColliders, scatter, widthFor } from "./scatter.js";

const BALLS = 100;
/** Along each axis, from the small scene to the nearest far-off collider. */
const CLEARANCE = 20;

/** Times a small scene with `count` colliders on every side of it, all out of its reach. */
export async function timeAmongColliders(dimension: Dimension, count: number) {
  const World = await loadWorld(dimension);
  const away = (value: number) => value + Math.sign(value) * CLEARANCE;
  const places = scatter(dimension, count, widthFor(dimension, count), 1).map(({ x, y, z }) => ({
    x: away(x),
    y: away(y),
    z: away(z),
  }));
  const runs = repeatWhenWarm(() => {
    const world = new World({ sleep: false });
    // The first step counts as building, because the engine may put work off until then.
    const buildMs = millisecondsOf(() => {
      addSmallScene(world, dimension);
      addColliders(world, places);
      world.step();
    });
    return { buildMs, stepMs: meanMillisecondsOf(FRAMES, () => world.step()) };
  });
  return { buildMs: medianOf(runs, ({ buildMs }) => buildMs), stepMs: medianOf(runs, ({ stepMs }) => stepMs) };
}

/** Balls and a rope that fall on a peg, in a closed room. */
function addSmallScene(world: World, dimension: Dimension): void {
  world.addCollider({ shape: "box", hollow: true, position: { x: 0, y: 1, z: 0 }, size: { x: 3, y: 4, z: 3 } });
  world.addCollider({ shape: "ball", position: { x: 0, y: -0.5, z: 0 }, radius: 0.25 });
  world.addRope({ from: { x: -1, y: 0, z: 0 }, to: { x: 1, y: 0, z: 0 } });
  const { positions, radius } = pile(dimension, BALLS, 0.6);
  world.addParticles({ positions, radius });
}
