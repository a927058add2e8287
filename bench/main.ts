import { availableParallelism, cpus } from "node:os";
import { reportAdapters } from "./costs/adapters.js";
import { reportCoupling } from "./costs/coupling.js";
import { reportIdle } from "./costs/idle.js";
import { reportMemory } from "./costs/memory.js";
import { reportMeshes } from "./costs/meshes.js";
import { reportScaling } from "./costs/scaling.js";
import { reportThreads } from "./costs/threads.js";
import { reportSleep } from "./costs/sleep.js";
import { readOptions } from "./options.js";
import { isRaceName, RACES } from "./races/catalog.js";
import { type Outcome, runRace } from "./races/race.js";
import { printRace, printSummary } from "./races/report.js";
import { reportSolo } from "./races/solo.js";
import { reportWide } from "./wide/report.js";

const COSTS = {
  wide: (size?: number): Promise<void> => reportWide(size, only),
  meshes: reportMeshes,
  memory: reportMemory,
  scaling: reportScaling,
  idle: reportIdle,
  adapters: reportAdapters,
  coupling: reportCoupling,
  threads: reportThreads,
  sleep: reportSleep,
};
const MEASUREMENTS = { ...RACES, ...COSTS };

const { names, sizes, substeps, only } = readOptions(
  Object.keys(MEASUREMENTS) as (keyof typeof MEASUREMENTS)[],
  isRaceName,
);
console.log(`Node ${process.version} on ${cpus()[0]?.model ?? process.arch}, ${availableParallelism()} cores`);

const outcomes: Outcome[] = [];
for (const name of names) {
  for (const size of sizes) {
    if (!isRaceName(name)) {
      await COSTS[name](size);
    } else if (substeps) {
      await reportSolo(name, substeps, size);
    } else {
      const outcome = await runRace(name, size);
      printRace(outcome);
      outcomes.push(outcome);
    }
  }
}
if (outcomes.length > 0) printSummary(outcomes);
