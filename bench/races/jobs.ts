// The part of a race that runs in the contender's own process.
import { type Contender, loadSimulator } from "../contenders/contender.js";
import { simulate } from "../contenders/simulation.js";
import { medianOf, repeatWithinBudget, WARM_UP_FRAMES } from "../harness/timing.js";
import type { Errors } from "../scenes/scene.js";
import { RACES, type RaceName } from "./catalog.js";

export interface Result {
  /** Mean time for a frame. */
  ms: number;
  errors: Errors;
}

export async function measureErrors(race: RaceName, size: number, contender: Contender): Promise<Errors> {
  const run = await prepare(race, size, contender);
  return run().meter.result();
}

export async function timeContender(race: RaceName, size: number, contender: Contender): Promise<Result> {
  const run = await prepare(race, size, contender);
  run(WARM_UP_FRAMES);
  const runs = repeatWithinBudget(() => run());
  return { ms: medianOf(runs, ({ ms }) => ms), errors: runs[0].meter.result() };
}

async function prepare(race: RaceName, size: number, contender: Contender) {
  const scene = RACES[race].scene(size);
  const simulator = await loadSimulator(contender, scene.dimension);
  return (frames = scene.frames) => simulate(simulator, scene, frames);
}
