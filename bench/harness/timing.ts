const TIME_BUDGET_MS = 1500;
const MAX_RUNS = 7;
const ROUNDS = 3;
const WARM_UP_MS = 300;

export const WARM_UP_FRAMES = 30;

export function millisecondsOf(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

export function medianOf<Sample>(samples: Sample[], figure: (sample: Sample) => number): number {
  return samples.map(figure).sort((a, b) => a - b)[samples.length >> 1];
}

/** Runs at least once. */
export function repeatWithinBudget<Sample>(run: () => Sample): Sample[] {
  const samples: Sample[] = [];
  const start = performance.now();
  do samples.push(run());
  while (performance.now() - start < TIME_BUDGET_MS && samples.length < MAX_RUNS);
  return samples;
}

/** For runs so short that one would not get the code compiled. */
export function repeatWhenWarm<Sample>(run: () => Sample): Sample[] {
  const start = performance.now();
  do run();
  while (performance.now() - start < WARM_UP_MS);
  return repeatWithinBudget(run);
}

/** The mean time of `count` calls. */
export function meanMillisecondsOf(count: number, work: (i: number) => void): number {
  const totalMs = millisecondsOf(() => {
    for (let i = 0; i < count; i++) work(i);
  });
  return totalMs / count;
}

/** Returns each entrant's samples. They take turns, so that drift in the machine's speed falls on all alike. */
export async function inAlternatingRounds<Entrant, Sample>(
  entrants: readonly Entrant[],
  run: (entrant: Entrant) => Promise<Sample>,
): Promise<Sample[][]> {
  const samples = entrants.map((): Sample[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, entrant] of entrants.entries()) samples[i].push(await run(entrant));
  }
  return samples;
}
