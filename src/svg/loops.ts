// From SVG path data to loops of points.
import { svgPathProperties } from "svg-path-properties";

type Part = ReturnType<InstanceType<typeof svgPathProperties>["getParts"]>[number];

const NUMBER = /[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/.source;
const GAP = "[\\s,]*";
const ARC = new RegExp(
  [NUMBER, NUMBER, NUMBER, "[01]", "[01]", NUMBER, NUMBER].map((field) => `(${field})`).join(GAP),
  "gi",
);
/** In spacings. A point nearer than this to the one before is left out. */
const NEAREST = 0.1;

/** The curves of each subpath, closed as a fill closes them. */
export function subpathsOf(pathData: string): Part[][] {
  const stray = /^\s*[^\sm]|[^\d\s,.+\-eachlmqstvz]/i.exec(pathData);
  if (stray) throw new SyntaxError(`"${stray[0].trim()}" is out of place at character ${stray.index}`);
  // Minifiers run an arc's two flags into the next number, which the parser cannot read.
  const spaced = pathData.replace(/a[^achlmqstvz]*/gi, (arcs) => arcs.replace(ARC, " $1 $2 $3 $4 $5 $6 $7"));
  let pen = { x: 0, y: 0 };
  const partsOf = (data: string): Part[] => new svgPathProperties(`M${pen.x} ${pen.y}${data}z`).getParts();
  return (spaced.match(/m[^m]*/gi) ?? []).map((data) => {
    const parts = partsOf(data);
    pen = parts[parts.length - 1].start;
    return parts.filter(({ length }) => length > 0);
  });
}

/** Flat coordinates. Each curve starts on a point, so corners stay sharp. */
export function sample(parts: Part[], spacing: number): number[] {
  const points: number[] = [];
  const isNear = (at: number, x: number, y: number): boolean =>
    Math.max(Math.abs(points[at] - x), Math.abs(points[at + 1] - y)) < NEAREST * spacing;
  // A small loop still needs enough points to be round.
  spacing = Math.min(spacing, lengthOf(parts) / 8);
  for (const part of parts) {
    const steps = Math.ceil(part.length / spacing - 1e-6);
    for (let i = 0; i < steps; i++) {
      const { x, y } = i ? part.getPointAtLength((part.length * i) / steps) : part.start;
      if (!isNear(points.length - 2, x, y) && !isNear(0, x, y)) points.push(x, y);
    }
  }
  return points;
}

export const lengthOf = (parts: Part[]): number => parts.reduce((sum, { length }) => sum + length, 0);
