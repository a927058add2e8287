import { inOwnProcess } from "../harness/own-process.js";
import { printTable } from "../harness/table.js";
import { inAlternatingRounds, medianOf } from "../harness/timing.js";

const WIDENING = 10;
const GOAL_RATIO = 13;

export async function reportScaling(discs = 10_000): Promise<void> {
  const rounds = await inAlternatingRounds([1, WIDENING], (widening) => inOwnProcess("timeWidePile", discs, widening));
  const [narrow, wide] = rounds.map((samples) => ({
    "ms a step": medianOf(samples, ({ ms }) => ms),
    ...samples[0].errors,
  }));
  const ratio = wide["ms a step"] / narrow["ms a step"];
  printTable(`scaling, size ${discs}: piles of the same depth`, {
    [`${discs} discs`]: narrow,
    [`${WIDENING * discs} discs`]: { ...wide, ratio, goal: GOAL_RATIO, "goal met": ratio <= GOAL_RATIO },
  });
}
