// Time against error, for tautly and each rival over a range of substeps.
import { writeFileSync } from "node:fs";
import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import type { Contender } from "../contenders/contender.js";
import { inOwnProcess } from "../harness/own-process.js";
import { RACES, type Race, type RaceName } from "./catalog.js";

const MEASURES = {
  ropes2d: "stretch %",
  ropes3d: "stretch %",
  heavy3d: "stretch %",
  cloth2d: "mean strain %",
  cloth3d: "mean strain %",
  pile: "mean overlap %",
  jelly: "mean area error %",
  soft3d: "mean volume error %",
  boxes: "max overlap mm",
} satisfies Partial<Record<RaceName, string>>;
const OUR_SUBSTEPS = [2, 4, 8, 16];
/** Of the substeps that a rival races at. */
const RIVAL_SHARES = [0.5, 1, 2];
const COLOURS = {
  tautly: "#e4572e",
  Jolt: "#3b6fb6",
  Rapier: "#3a9d6e",
  Box2D: "#8a5cc2",
  Matter: "#c99700",
  plain: "#777",
};
const PANEL = { width: 300, height: 220 };
const COLUMNS = 3;

async function measure(name: keyof typeof MEASURES) {
  const { rival, others, yardstick, usualSize }: Race = RACES[name];
  const rivals = [rival, ...others.filter(({ engine }) => engine !== rival.engine), ...(yardstick ? [yardstick] : [])];
  const contenders: Contender[] = [
    ...OUR_SUBSTEPS.map((substeps) => ({ engine: "tautly" as const, substeps })),
    ...rivals.flatMap((each) =>
      RIVAL_SHARES.map((share) => ({ ...each, substeps: Math.ceil(share * (each.substeps ?? 1)) })),
    ),
  ];
  const points = [];
  for (const contender of contenders) {
    const { ms, errors } = await inOwnProcess("timeContender", name, usualSize, contender);
    points.push({ engine: contender.engine.split(" ")[0], ms, error: errors[MEASURES[name]] });
  }
  return points;
}

/** Writes docs/races.svg. */
export async function drawChart(): Promise<void> {
  const { document } = parseHTML("<html></html>");
  const panels: string[] = [];
  for (const name of Object.keys(MEASURES) as (keyof typeof MEASURES)[]) {
    const points = await measure(name);
    const channels = { x: "error", y: "ms" };
    const panel = Plot.plot({
      document,
      ...PANEL,
      marginTop: 36,
      marginBottom: 36,
      inset: 14,
      x: { type: "log", label: MEASURES[name], ticks: 4, tickFormat: "~g", grid: true },
      y: { type: "log", label: "ms a frame", ticks: 4, tickFormat: "~g", grid: true },
      color: { domain: Object.keys(COLOURS), range: Object.values(COLOURS) },
      marks: [
        Plot.text([name], { frameAnchor: "top", dy: -26, fontSize: 13, fontWeight: "bold" }),
        Plot.line(points, { ...channels, stroke: "engine", marker: "dot" }),
        Plot.text(points, Plot.selectLast({ ...channels, z: "engine", text: "engine", fill: "engine", dy: -9 })),
      ],
    });
    // Its styles are for a plot that stands alone in a page.
    panel.querySelector("style")?.remove();
    panel.setAttribute("role", "img");
    panel.setAttribute("aria-label", name);
    panel.setAttribute("x", `${(panels.length % COLUMNS) * PANEL.width}`);
    panel.setAttribute("y", `${Math.floor(panels.length / COLUMNS) * PANEL.height}`);
    panels.push(panel.outerHTML);
  }
  const size = `width="${COLUMNS * PANEL.width}" height="${Math.ceil(panels.length / COLUMNS) * PANEL.height}"`;
  const title = "<title>Time against error in each race, for tautly and its rivals</title>";
  writeFileSync(
    new URL("../../docs/races.svg", import.meta.url),
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} color="#222">${title}<rect ${size} fill="#fff"/>\n${panels.join("\n")}</svg>\n`,
  );
}
