import type { Contender } from "../contenders/contender.js";
import { inOwnProcess } from "../harness/own-process.js";
import { printTable, type Row } from "../harness/table.js";
import { RACES, type RaceName } from "../races/catalog.js";

const GOAL = 3;
const SOFT: Contender = { engine: "Rapier soft bodies", substeps: 8 };
const RIVALS = { ropes2d: SOFT, cloth3d: SOFT, pile3d: RACES.pile3d.rival };

export async function reportSnapshots(size?: number): Promise<void> {
  const rows: Record<string, Row> = {};
  for (const [name, rival] of Object.entries(RIVALS) as [RaceName, Contender][]) {
    const count = size ?? RACES[name].usualSize;
    const own = await inOwnProcess("timeSnapshots", name, count, { engine: "tautly" });
    const other = await inOwnProcess("timeSnapshots", name, count, rival);
    rows[`${name}, size ${count}`] = {
      kB: own.bytes / 1000,
      "copy µs": own.copy,
      "save µs": own.save,
      "restore µs": own.restore,
      "save / copy": own.save / own.copy,
      "restore / copy": own.restore / own.copy,
      "goal met": Math.max(own.save, own.restore) <= GOAL * own.copy,
      "Rapier kB": other.bytes / 1000,
      "Rapier save µs": other.save,
      "Rapier restore µs": other.restore,
    };
  }
  printTable(`snapshots: saving into a reused array, and restoring; the goal is ${GOAL} plain copies each`, rows);
}
