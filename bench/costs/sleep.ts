import { inOwnProcess } from "../harness/own-process.js";
import { printTable, type Row } from "../harness/table.js";
import { GROUP_NAMES } from "./sleep-job.js";

const GOAL_PERCENT = 2;

/** Shows what sleep saves, and what it costs a scene that keeps moving. */
export async function reportSleep(count = 40): Promise<void> {
  const rows: Record<string, Row> = {};
  for (const dimension of [2, 3] as const) {
    for (const name of GROUP_NAMES) {
      const { seconds, off, all, half, one, none } = await inOwnProcess("timeSleep", dimension, name, count);
      const percent = (ms: number): number => (100 * ms) / off;
      rows[`${dimension}D ${name}`] = {
        "asleep after, s": seconds,
        "ms, sleep off": off,
        "all moving, %": percent(all),
        "half, %": percent(half),
        "one group, %": percent(one),
        "none, %": percent(none),
        [`none under ${GOAL_PERCENT}%`]: percent(none) < GOAL_PERCENT,
      };
    }
  }
  printTable(`sleep, size ${count}: a step, against that of all ${count} groups moving with sleep off`, rows);
}
