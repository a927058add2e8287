import type { Vector } from "tautly/2d";
import { prepareSurface } from "../../src/adapters/canvas/surface.js";
import { addDot } from "../stage/overlays.js";
import type { Experiment, Run } from "./experiments.js";

const EXACT_POINTS = 200;

/** Draws a run as far as one of its frames, over the exact answer at `time`. */
export function drawRun(
  canvas: HTMLCanvasElement,
  experiment: Experiment,
  { frames }: Run,
  index: number,
  time: number,
  color: string,
): void {
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const { clientWidth, clientHeight } = canvas;
  const { view, exact, seconds, sun } = experiment;
  const scale = Math.min(clientWidth, clientHeight) / view.size;
  const toPixel = ({ x, y }: Vector): Vector => ({
    x: clientWidth / 2 + scale * (x - view.centre.x),
    y: clientHeight / 2 - scale * (y - view.centre.y),
  });
  const line = (points: Vector[], strokeStyle: string, lineWidth: number): void => {
    const path = new Path2D();
    for (const { x, y } of points.map(toPixel)) path.lineTo(x, y);
    Object.assign(context, { strokeStyle, lineWidth, lineJoin: "round" }).stroke(path);
  };
  const dot = (point: Vector, fillStyle: string, radius: number): void => {
    const path = new Path2D();
    addDot(path, toPixel(point), radius * Math.min(1, clientWidth / 160));
    Object.assign(context, { fillStyle }).fill(path);
  };

  prepareSurface(context);
  const { points } = frames[index];
  if (sun) dot({ x: 0, y: 0 }, "#fff3c4", 8);
  if (exact) {
    line(
      Array.from({ length: EXACT_POINTS + 1 }, (_, i) => exact((seconds * i) / EXACT_POINTS)),
      "#ffffff2c",
      6,
    );
    dot(exact(time), "#ffffff60", 11);
  } else {
    const reach = Math.hypot(...Object.values(frames[0].points[points.length - 1]));
    line(
      Array.from({ length: 41 }, (_, i) => ({ x: reach * Math.sin(i / 20 - 1), y: -reach * Math.cos(i / 20 - 1) })),
      "#ffffff2c",
      6,
    );
    dot(points[0], "#fff", 4);
  }
  line(
    frames.slice(0, index + 1).map((frame) => frame.points[points.length - 1]),
    `${color}${exact ? "" : "60"}`,
    1.5,
  );
  line(points, color, 3);
  dot(points[points.length - 1], color, exact ? 6 : 10);
}
