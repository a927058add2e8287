import { loadWorld } from "../engine.js";
import { meanMillisecondsOf, medianOf, repeatWhenWarm } from "../harness/timing.js";
import { type Dimension, FRAMES } from "../scenes/scene.js";
import { type Swinger, swingingWorld } from "./swingers.js";

/** Times default ropes or cloth that swing and touch nothing. */
export async function timeIdle(dimension: Dimension, swinger: Swinger, collides: boolean) {
  const World = await loadWorld(dimension);
  const runs = repeatWhenWarm(() => {
    const { world, bodies } = swingingWorld(World, dimension, swinger, collides);
    const ms = meanMillisecondsOf(FRAMES, () => world.step());
    return { ms, ending: bodies.flatMap((body) => [...body.positions]) };
  });
  return { ms: medianOf(runs, ({ ms }) => ms), ending: runs[0].ending };
}
