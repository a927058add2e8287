import { inOwnProcess } from "../harness/own-process.js";
import { printTable, type Row } from "../harness/table.js";
import { GROUPS } from "./job.js";

const COLUMNS = ["small", "usual", "ten times"];

const short = (value: number): number => Number(value.toPrecision(value < 10 ? 2 : 3));

/** Times every public feature through the calls that users make. */
export async function reportWide(size: number | undefined, only: string): Promise<void> {
  const rows: Record<string, Row> = {};
  for (const group of Object.keys(GROUPS) as (keyof typeof GROUPS)[]) {
    for (const { name, of, beside, timings } of await inOwnProcess("timeGroup", group, only, size ?? null)) {
      const cells = timings.map(({ meanMs, worstMs }, i) => [
        COLUMNS[timings.length > 1 ? i : 1],
        `${short(meanMs)} (${short(worstMs)})`,
      ]);
      const ratios = timings.map(({ meanMs, baselineMs }) => short(meanMs / baselineMs));
      rows[name] = {
        sizes: `${timings.map((timing) => timing.size).join(", ")} ${of}`,
        ...Object.fromEntries(cells),
        ...(beside && { "as a multiple of": `${beside}: ${ratios.join(", ")}` }),
      };
    }
  }
  if (Object.keys(rows).length === 0) throw new Error(`No row of wide has "${only}" in its name`);
  printTable("wide: the mean (and the worst) ms of a call or a frame, at default settings but with sleep off", rows);
}
