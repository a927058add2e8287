import { PALETTE } from "../scenes/scene.js";
import { addChart } from "./chart.js";
import { find, setText } from "./dom.js";
import type { Moment, Timeline } from "./timeline.js";

/** The time of a step is the mean over this many moments, since a browser's clock is coarse. */
const SMOOTHING = 10;
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

const area = (color: string) => ({ stroke: color, fill: `${color}22` });
const bare = {
  axes: [{ show: false }, { show: false }],
  padding: [2, 0, 1, 0] as [number, number, number, number],
  scales: {
    y: { range: (_: unknown, low: number, high: number): [number, number] => [Math.min(0, low), 1.1 * high || 1] },
  },
};
const stepChart = addChart(find("#step-plot"), [area(PALETTE.mint)], bare);
const energyChart = addChart(find("#energy-plot"), [area(PALETTE.violet), area(PALETTE.amber)], bare);
let plotted: Moment | undefined;

/** Plots the past, as far as the moment that is shown. */
export function plot({ moments, index }: Timeline): void {
  if (plotted === moments[index]) return;
  plotted = moments[index];
  const past = moments.slice(0, index + 1);
  const column = (key: "time" | "stepTime" | "energy" | "kinetic") => past.map((moment) => moment[key]);
  stepChart.setData([column("time"), column("stepTime")]);
  energyChart.setData([column("time"), column("energy"), column("kinetic")]);
  const recent = column("stepTime").slice(-SMOOTHING);
  setText(find("#step-plot b"), `${(recent.reduce((a, b) => a + b) / recent.length).toFixed(2)} ms`);
  setText(find("#energy-plot b"), compact.format(Number(plotted.energy.toFixed(3))));
}
