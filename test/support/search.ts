/** For fast-check. `SEED=7 RUNS=5000 npx vitest run random-edits` searches longer, and `SHRINK=1` shrinks a failure. */
export const search = (runs) => ({
  seed: Number(process.env.SEED ?? 1),
  numRuns: Number(process.env.RUNS ?? runs),
  includeErrorInReport: true,
  endOnFailure: !process.env.SHRINK,
});
