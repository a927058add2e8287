import "./why.css";
import { PALETTE } from "../../scenes/scene.js";
import { AXIS, addChart } from "../chart.js";
import { create, find, setText } from "../dom.js";
import { addSlider } from "../slider.js";
import { drawRun } from "./draw-run.js";
import { EXPERIMENTS, type Experiment, METHODS, type Run, run } from "./experiments.js";

const COLORS = [PALETTE.coral, PALETTE.amber, PALETTE.mint];
const STEPS_A_SECOND = [240, 120, 60, 30, 20, 10, 5];
/** Metres: the ends of the plots. Smaller errors are drawn at the bottom. */
const [LEAST, MOST] = [1e-8, 3e2];
/** Seconds for which the end of a run is shown. */
const HOLD = 1.5;
const UNITS = [
  ["m", 1],
  ["mm", 1e-3],
  ["µm", 1e-6],
  ["nm", 1e-9],
] as const;

const timing = { timeStep: 1 / 30, substeps: 2 };
let clock = 0;

function lengthText(metres: number): string {
  const [name, size] = UNITS.find(([, size]) => metres >= 0.9999 * size) ?? UNITS[UNITS.length - 1];
  return `${Number((metres / size).toPrecision(2))} ${name}`;
}

function addExperiment(experiment: Experiment): { rerun(): void; draw(): void } {
  const panels = METHODS.map((method, i) => {
    const [canvas, worst] = [create("canvas", { ariaLabel: `${experiment.title}, by ${method}` }), create("span")];
    const name = create("b", {}, method);
    name.style.color = COLORS[i];
    return { canvas, worst, figure: create("figure", {}, canvas, create("figcaption", {}, name, worst)) };
  });
  const plot = create("figure", { className: "errors" });
  const heading = [create("h3", {}, experiment.title), create("p", {}, experiment.text)];
  find("#why").append(create("section", {}, ...heading, ...panels.map(({ figure }) => figure), plot));
  const chart = addChart(
    plot,
    // Euler's is wider, to show where textbook Verlet's lies on top of it.
    COLORS.map((stroke, i) => ({ stroke, width: i ? 1.5 : 4 })),
    {
      scales: { y: { distr: 3, range: [LEAST, MOST] } },
      axes: [
        { ...AXIS, size: 24, values: (_, ticks) => ticks.map((tick) => `${tick} s`) },
        {
          ...AXIS,
          size: 52,
          splits: () => [1e-6, 1e-3, 1],
          filter: (_, ticks) => ticks,
          values: (_, ticks) => ticks.map(lengthText),
        },
      ],
    },
  );
  plot.append(create("figcaption", {}, experiment.errorName));
  let runs: Run[] = [];
  return {
    rerun() {
      runs = METHODS.map((method) => run(experiment, method, timing));
      const steps = Array.from({ length: Math.round(experiment.seconds / timing.timeStep) }, (_, i) => i + 1);
      const errors = runs.map(({ frames }) => steps.map((i) => (frames[i] ? Math.max(LEAST, frames[i].error) : null)));
      chart.setData([steps.map((i) => i * timing.timeStep), ...errors]);
      for (const [i, { frames, hasBlownUp }] of runs.entries()) {
        const worst = lengthText(Math.max(...frames.map(({ error }) => error)));
        setText(
          panels[i].worst,
          hasBlownUp ? `blows up at ${(frames.length * timing.timeStep).toFixed(2)} s` : `off by ${worst}`,
        );
      }
    },
    draw() {
      const step = Math.round(Math.min(experiment.seconds, clock % (experiment.seconds + HOLD)) / timing.timeStep);
      for (const [i, each] of runs.entries())
        drawRun(
          panels[i].canvas,
          experiment,
          each,
          Math.min(step, each.frames.length - 1),
          step * timing.timeStep,
          COLORS[i],
        );
    },
  };
}

const rows = EXPERIMENTS.map(addExperiment);
let isStale = true;

addSlider(find("#why-settings"), {
  label: "Step size",
  min: 0,
  max: STEPS_A_SECOND.length - 1,
  step: 1,
  get: () => STEPS_A_SECOND.indexOf(Math.round(1 / timing.timeStep)),
  set(index) {
    timing.timeStep = 1 / STEPS_A_SECOND[index];
    isStale = true;
  },
  format: (index) => `1/${STEPS_A_SECOND[index]} s`,
})();
addSlider(find("#why-settings"), {
  label: "Substeps",
  min: 1,
  max: 16,
  step: 1,
  get: () => timing.substeps,
  set(substeps) {
    timing.substeps = substeps;
    isStale = true;
  },
})();

export function whyFrame(seconds: number): void {
  if (isStale) for (const row of rows) row.rerun();
  isStale = false;
  clock += seconds;
  for (const row of rows) row.draw();
}
