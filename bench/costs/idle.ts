import { inOwnProcess } from "../harness/own-process.js";
import { printTable, type Row } from "../harness/table.js";
import { inAlternatingRounds, medianOf } from "../harness/timing.js";
import type { Swinger } from "./swingers.js";

const GOAL_RATIO = 1.5;
const MM_PER_M = 1000;

/** Shows what it costs to look for contacts and find none. */
export async function reportIdle(side = 64): Promise<void> {
  const swingers: Record<string, Swinger> = { "1 rope": { ropes: 1 }, "100 ropes": { ropes: 100 }, cloth: { side } };
  const rows: Record<string, Row> = {};
  for (const dimension of [2, 3] as const) {
    for (const [label, swinger] of Object.entries(swingers)) {
      const rounds = await inAlternatingRounds([true, false], (collides) =>
        inOwnProcess("timeIdle", dimension, swinger, collides),
      );
      const [onMs, offMs] = rounds.map((samples) => medianOf(samples, ({ ms }) => ms));
      const [[on], [off]] = rounds;
      // Near zero unless something did touch.
      const apart = on.ending.reduce((max, value, i) => Math.max(max, Math.abs(value - off.ending[i])), 0);
      rows[`${dimension}D, ${label}`] = {
        "ms a step": onMs,
        "with collides: false": offMs,
        "runs end apart, mm": MM_PER_M * apart,
        ratio: onMs / offMs,
        goal: GOAL_RATIO,
        "goal met": onMs / offMs <= GOAL_RATIO,
      };
    }
  }
  printTable(`idle, size ${side}: default ropes and cloth that swing and touch nothing`, rows);
}
