import { simulate } from "../contenders/simulation.js";
import { tautlySimulator } from "../contenders/tautly.js";
import { WARM_UP_FRAMES } from "../harness/timing.js";
import { PILE_HALF_WIDTH, pile } from "../scenes/pile.js";

/** Times the `pile` race's scene at default settings, with `widening` times the discs in a box as many times as wide. */
export async function timeWidePile(discs: number, widening: number) {
  const simulator = await tautlySimulator(2, undefined);
  simulate(simulator, pile(2, discs), WARM_UP_FRAMES);
  const scene = pile(2, widening * discs, widening * PILE_HALF_WIDTH[2]);
  const { ms, meter } = simulate(simulator, scene, scene.frames);
  return { ms, errors: meter.result() };
}
