import { type Contender, labelOf } from "../contenders/contender.js";
import { inOwnProcess } from "../harness/own-process.js";
import { printTable, type Row } from "../harness/table.js";
import { RACES, type RaceName } from "./catalog.js";

/** Runs tautly's side of a race, for one round at each setting: quick, for tuning. */
export async function reportSolo(
  name: RaceName,
  settings: number[],
  size: number = RACES[name].usualSize,
): Promise<void> {
  const rows: Record<string, Row> = { "always good enough": RACES[name].goodEnough };
  for (const substeps of settings) {
    const contender: Contender = { engine: "tautly", substeps };
    const { ms, errors } = await inOwnProcess("timeContender", name, size, contender);
    rows[labelOf(contender)] = { ...errors, "ms a frame": ms };
  }
  printTable(`${name}, size ${size}: tautly alone`, rows);
}
