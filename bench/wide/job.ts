import type { Feature, Features } from "./feature.js";

/** Each is timed in a process of its own. */
export const GROUPS = {
  making: () => import("./making.js"),
  stepping: () => import("./stepping.js"),
  editing: () => import("./editing.js"),
  asking: () => import("./asking.js"),
  saving: () => import("./saving.js"),
} satisfies Record<string, () => Promise<{ features: Features }>>;

/** For one size of one feature. */
const BUDGET_MS = 350;
const WARM_UP_MS = 150;
const FEWEST_FRAMES = 3;
const USUAL_FRAMES = 120;

export interface Timing {
  size: number;
  meanMs: number;
  worstMs: number;
  baselineMs: number;
}

async function time(feature: Feature, size: number, budgetMs: number): Promise<Timing> {
  let [frames, totalMs, worstMs, baselineMs, deadline] = [0, 0, 0, 0, 0];
  const isDone = (): boolean => frames >= FEWEST_FRAMES && performance.now() > deadline;
  while (!isDone()) {
    const trial = await feature.prepare(size);
    deadline ||= performance.now() + budgetMs;
    for (let frame = 0; frame < (trial.frames ?? USUAL_FRAMES) && !isDone(); frame++, frames++) {
      trial.before?.(frame);
      const start = performance.now();
      trial.run(frame);
      const end = performance.now();
      trial.baseline?.(frame);
      baselineMs += performance.now() - end;
      totalMs += end - start;
      worstMs = Math.max(worstMs, end - start);
    }
    trial.dispose?.();
  }
  return { size, meanMs: totalMs / frames, worstMs, baselineMs: baselineMs / frames };
}

export async function timeGroup(group: keyof typeof GROUPS, only: string, size: number | null) {
  const results = [];
  for (const [name, feature] of Object.entries((await GROUPS[group]()).features)) {
    if (!name.includes(only)) continue;
    const sizes = size ? [size] : feature.sizes;
    await time(feature, sizes[0], WARM_UP_MS);
    const timings = [];
    for (const each of sizes) {
      globalThis.gc?.();
      timings.push(await time(feature, each, BUDGET_MS));
    }
    results.push({ name, of: feature.of, beside: feature.beside, timings });
  }
  return results;
}
