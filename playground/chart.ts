import UPlot from "uplot";
import "uplot/dist/uPlot.min.css";

export const AXIS: UPlot.Axis = {
  stroke: "#8f9bc0",
  font: "11px system-ui, sans-serif",
  grid: { stroke: "#ffffff12", width: 1 },
  ticks: { show: false },
};

/** A plot against seconds that fills a new box in `parent`. The style sheet sizes that box. */
export function addChart(parent: HTMLElement, lines: UPlot.Series[], options: Partial<UPlot.Options>): UPlot {
  const box = parent.appendChild(Object.assign(document.createElement("div"), { className: "chart" }));
  const chart = new UPlot(
    {
      width: 100,
      height: 50,
      legend: { show: false },
      cursor: { show: false },
      series: [{}, ...lines.map((line) => ({ width: 1.5, points: { show: false }, ...line }))],
      ...options,
      scales: { x: { time: false }, ...options.scales },
    },
    undefined,
    box,
  );
  new ResizeObserver(() => {
    if (box.clientWidth > 0) chart.setSize({ width: box.clientWidth, height: box.clientHeight });
  }).observe(box);
  return chart;
}
