import { inOwnProcess } from "../harness/own-process.js";
import { printTable, type Row } from "../harness/table.js";
import { inAlternatingRounds, medianOf } from "../harness/timing.js";

/** Shows what colliders cost when nothing is near them. */
export async function reportColliders(count = 10_000): Promise<void> {
  const rows: Record<string, Row> = {};
  for (const dimension of [2, 3] as const) {
    const rounds = await inAlternatingRounds([0, count], (each) => inOwnProcess("timeAmongColliders", dimension, each));
    const [aloneMs, amongMs] = rounds.map((samples) => medianOf(samples, ({ stepMs }) => stepMs));
    rows[`${dimension}D`] = {
      "ms a step alone": aloneMs,
      "among them": amongMs,
      ratio: amongMs / aloneMs,
      "ms to add them and step once": medianOf(rounds[1], ({ buildMs }) => buildMs),
    };
  }
  printTable(`colliders, size ${count}: 100 balls and a rope, among far-off colliders`, rows);
}
