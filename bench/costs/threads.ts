import { inOwnProcess } from "../harness/own-process.js";
import { printTable, type Row } from "../harness/table.js";
import { inAlternatingRounds, medianOf } from "../harness/timing.js";
import type { ThreadScene } from "./threads-job.js";

const GOAL_SPEEDUP = 1.6;
/** The goal is for the last size of each. The others show that threads do small scenes no harm. */
const SIZES: Record<ThreadScene, number[]> = {
  cloth: [16, 64, 128, 256],
  ropes: [1, 100, 400, 2000],
  discs: [300, 5000, 50_000],
};

/** The environment may name one `SCENE`, and give `startThreads` its `WORKERS` and `THRESHOLD`. */
export async function reportThreads(onlySize?: number): Promise<void> {
  const { SCENE, WORKERS = "1", THRESHOLD } = process.env;
  const options = { workers: Number(WORKERS), threshold: THRESHOLD ? Number(THRESHOLD) : undefined };
  const rows: Record<string, Row> = {};
  for (const name of Object.keys(SIZES) as ThreadScene[]) {
    if (SCENE && SCENE !== name) continue;
    // A cloth's size is its side, so it gets about as many particles as the others get things.
    const given = onlySize && (name === "cloth" && !SCENE ? Math.ceil(Math.sqrt(onlySize)) : onlySize);
    for (const size of given ? [given] : SIZES[name]) {
      const [alone, shared] = await inAlternatingRounds([null, options], (each) =>
        inOwnProcess("timeThreads", name, size, each),
      );
      const [aloneMs, sharedMs] = [alone, shared].map((samples) => medianOf(samples, ({ ms }) => ms));
      const speedup = aloneMs / sharedMs;
      rows[`${name}, ${size}`] = {
        "ms alone": aloneMs,
        "ms with workers": sharedMs,
        "of which serial": medianOf(shared, ({ serialMs }) => serialMs),
        "shared phases": shared[0].jobs,
        "same hash": [...alone, ...shared].every(({ hash }) => hash === alone[0].hash),
        speedup,
        ...(size === SIZES[name].at(-1) && { goal: GOAL_SPEEDUP, "goal met": speedup >= GOAL_SPEEDUP }),
      };
    }
  }
  printTable(`threads, with ${WORKERS} besides the caller: a step at default settings, drawing included`, rows);
}
