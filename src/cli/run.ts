import { extname } from "node:path";
import { setImmediate } from "node:timers/promises";
import { SingleBar } from "cli-progress";
import { recordCsv } from "./csv.js";
import { type Loaded, openScene } from "./open-scene.js";
import { withOutputFile } from "./output-file.js";
import { recordGif, recordPng } from "./raster.js";
import type { Job, Recorder, RunOptions } from "./recorder.js";
import { countsOf, type Summary } from "./summary.js";
import { recordSvg } from "./svg.js";

export type { RunOptions };

const FORMATS: Record<string, (job: Job) => Recorder | Promise<Recorder>> = {
  ".gif": recordGif,
  ".png": recordPng,
  ".svg": recordSvg,
  ".csv": recordCsv,
};

/** Milliseconds: before the progress bar shows, and between chances for it and for Ctrl-C. */
const PATIENCE = 1000;
const BREATH = 50;

async function simulate({ world, scene }: Loaded, steps: number, recorder: Recorder): Promise<Summary> {
  const bar = new SingleBar({
    format: "{bar} {percentage}% | step {value} of {total} | {eta_formatted} left",
    clearOnComplete: true,
    linewrap: true,
  });
  const start = performance.now();
  let [stepping, worstStretch, frozen, rested, hasBar] = [0, 0, 0, start, false];
  try {
    recorder.record?.(0);
    for (let step = 1; step <= steps; step++) {
      const before = performance.now();
      world.step();
      const now = performance.now();
      stepping += now - before;
      worstStretch = Math.max(worstStretch, world.worstStretch);
      for (const { type } of world.events) if (type === "frozen") frozen++;
      recorder.record?.(step);
      if (now - rested < BREATH) continue;
      if (hasBar) bar.update(step);
      else if (now - start > PATIENCE) {
        bar.start(steps, step);
        hasBar = true;
      }
      await setImmediate();
      rested = now;
    }
    recorder.finish?.();
  } finally {
    bar.stop();
  }
  return {
    dimension: scene.dimension,
    seconds: steps * world.timeStep,
    steps,
    ...countsOf(world),
    millisecondsPerStep: stepping / (steps || 1),
    worstStretch,
    frozen,
    hash: world.hash(),
  };
}

export async function run(file: string, options: RunOptions): Promise<Summary> {
  const { out } = options;
  const format = FORMATS[extname(out ?? "").toLowerCase()];
  if (out !== undefined && !format)
    throw new Error(`--out must end in one of ${Object.keys(FORMATS).join(", ")}, got ${JSON.stringify(out)}`);
  const load = await openScene(file);
  const loaded = load();
  const steps = Math.round(options.seconds / loaded.world.timeStep);
  if (out === undefined) return simulate(loaded, steps, {});
  return withOutputFile(out, async (write) =>
    simulate(loaded, steps, await format({ loaded, load, steps, options, write })),
  );
}
