import { availableParallelism, cpus } from "node:os";
import { reportAdapters } from "./costs/adapters.js";
import { reportCoupling } from "./costs/coupling.js";
import { reportIdle } from "./costs/idle.js";
import { reportKernels } from "./costs/kernels.js";
import { reportMemory } from "./costs/memory.js";
import { reportMeshes } from "./costs/meshes.js";
import { reportScaling } from "./costs/scaling.js";
import { reportSleep } from "./costs/sleep.js";
import { reportSnapshots } from "./costs/snapshots.js";
import { reportStart } from "./costs/start.js";
import { reportThreads } from "./costs/threads.js";
import { inOwnBrowser } from "./harness/own-browser.js";
import { readOptions } from "./options.js";
import { isRaceName, RACES } from "./races/catalog.js";
import { drawChart } from "./races/chart.js";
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
  snapshots: reportSnapshots,
  start: reportStart,
  kernels: reportKernels,
  chart: drawChart,
};
const MEASUREMENTS = { ...RACES, ...COSTS };

const { names, sizes, substeps, only, browser } = readOptions(
  Object.keys(MEASUREMENTS) as (keyof typeof MEASUREMENTS)[],
  isRaceName,
);
console.log(
  `${browser ?? `Node ${process.version}`} on ${cpus()[0]?.model ?? process.arch}, ${availableParallelism()} cores`,
);

const pages = browser && (await inOwnBrowser(browser));
const outcomes: Outcome[] = [];
// The adapters have tables of their own, which complete the wide one.
const companions = names.includes("wide") && !only ? (["coupling", "adapters"] as const) : [];
for (const name of new Set([...names, ...companions])) {
  for (const size of sizes) {
    if (!isRaceName(name)) {
      await COSTS[name](size);
    } else if (substeps) {
      await reportSolo(name, substeps, size);
    } else {
      const outcome = await runRace(name, size, pages?.time);
      printRace(outcome);
      outcomes.push(outcome);
    }
  }
}
await pages?.close();
if (outcomes.length > 0) printSummary(outcomes);
