import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { printTable } from "../harness/table.js";
import { medianOf } from "../harness/timing.js";

const RUNS = 15;
const STAGES = ["import", "new World", "addRope", "step"];
const job = fileURLToPath(new URL("start-job.js", import.meta.url));

function timeStart(entry: string) {
  const address = new URL(`../../dist/${entry}.js`, import.meta.url).href;
  const runs = Array.from({ length: RUNS }, (): number[] =>
    JSON.parse(execFileSync(process.execPath, [job, address], { encoding: "utf8" })),
  );
  const stages = STAGES.map((stage, i) => [stage, medianOf(runs, (times) => times[i])]);
  return { ...Object.fromEntries(stages), all: medianOf(runs, (times) => times.reduce((sum, ms) => sum + ms)) };
}

export async function reportStart(): Promise<void> {
  printTable("From import to the first step, in ms (goal: under 10)", { "2d": timeStart("2d"), "3d": timeStart("3d") });
}
