import type { Contender } from "../contenders/contender.js";
import type { Timer } from "../harness/own-browser.js";
import { inOwnProcess } from "../harness/own-process.js";
import { inAlternatingRounds, medianOf } from "../harness/timing.js";
import type { Errors } from "../scenes/scene.js";
import { RACES, type Race, type RaceName } from "./catalog.js";
import type { Result } from "./jobs.js";

const SUBSTEPS_TO_TRY = [2, 3, 4, 6, 8, 10, 12, 16, 24, 32];

export interface Standing extends Result {
  contender: Contender;
  /** How many times as fast as the fastest accurate rival. */
  ratio: number;
  isAccurate: boolean;
}

export interface Outcome {
  name: RaceName;
  size: number;
  rivals: Standing[];
  /** tautly at the fewest substeps that are as accurate as the rival or, failing that, at the most tried. */
  matched: Standing;
  defaults: Standing;
}

const inNode: Timer = (...parameters) => inOwnProcess("timeContender", ...parameters);

/** The substeps are chosen in Node, wherever the contenders are timed. */
export async function runRace(name: RaceName, size: number = RACES[name].usualSize, time = inNode): Promise<Outcome> {
  const { rival, others, yardstick, goodEnough }: Race = RACES[name];
  const errorsOf = (contender: Contender) => inOwnProcess("measureErrors", name, size, contender);
  const rivalErrors = await errorsOf(rival);
  const isAccurate = (errors: Errors) => isAsAccurate(errors, rivalErrors, goodEnough);
  const substeps = await fewestSubsteps(async (substeps) => isAccurate(await errorsOf({ engine: "tautly", substeps })));

  const contenders: Contender[] = [{ engine: "tautly", substeps }, { engine: "tautly" }, rival, ...others];
  if (yardstick) contenders.push(yardstick);
  const rounds = await inAlternatingRounds(contenders, (each) => time(name, size, each));
  const times = rounds.map((results) => medianOf(results, ({ ms }) => ms));
  const isToBeat = (each: Contender, i: number) =>
    each === rival || (others.includes(each) && isAccurate(rounds[i][0].errors));
  const rivalMs = Math.min(...times.filter((_, i) => isToBeat(contenders[i], i)));
  const [matched, defaults, ...rivals] = contenders.map((contender, i): Standing => {
    const [{ errors }] = rounds[i];
    return { contender, ms: times[i], errors, ratio: rivalMs / times[i], isAccurate: isAccurate(errors) };
  });
  return { name, size, rivals, matched, defaults };
}

/** Gaining energy is as wrong as losing it, hence the absolute value. NaN never passes. */
function isAsAccurate(errors: Errors, rivalErrors: Errors, goodEnough: Errors): boolean {
  return Object.entries(goodEnough).every(
    ([measure, good]) => Math.abs(errors[measure]) <= Math.max(good, rivalErrors[measure]),
  );
}

async function fewestSubsteps(isEnough: (substeps: number) => Promise<boolean>): Promise<number> {
  for (const substeps of SUBSTEPS_TO_TRY) if (await isEnough(substeps)) return substeps;
  return Math.max(...SUBSTEPS_TO_TRY);
}
