import { distance, linksOf } from "./layout.js";
import { combined, lastFrameMeter, meanOf, restMeter } from "./meters.js";
import { seededRandom } from "./random.js";
import type { Errors, JellyScene, Layout, Part } from "./scene.js";
import { openBox } from "./walls.js";

const FRAMES = 300;
const POINTS = 24;
const BLOB_RADIUS = 0.4;
const RADIUS = 0.05;
const FRICTION = 0.3;
const HALF_WIDTH = 5;
const PER_ROW = 10;
const SPACING = 0.95;
const JITTER = 0.03;
const FIRST = { x: -4.4, y: 0.7 };

/** Staggered rows of round blobs, dropped into an open box. */
export function jelly(count: number): JellyScene {
  const random = seededRandom(2);
  const layout: Layout = { dimension: 2, positions: [], parts: [] };
  for (let blob = 0; blob < count; blob++) {
    const row = Math.floor(blob / PER_ROW);
    const x = FIRST.x + ((blob % PER_ROW) + (row % 2) / 4) * SPACING + (random() - 0.5) * JITTER;
    const y = FIRST.y + row * SPACING;
    const edges: number[] = [];
    for (let i = 0; i < POINTS; i++) {
      const angle = (2 * Math.PI * i) / POINTS;
      layout.positions.push(x + BLOB_RADIUS * Math.cos(angle), y + BLOB_RADIUS * Math.sin(angle));
      edges.push(i, (i + 1) % POINTS);
    }
    layout.parts.push({ start: blob * POINTS, edges, masses: new Array(POINTS).fill(1) });
  }
  return {
    ...layout,
    kind: "jelly",
    frames: FRAMES,
    radius: RADIUS,
    friction: FRICTION,
    obstacles: openBox(2, HALF_WIDTH),
    createMeter: () =>
      combined(
        lastFrameMeter(FRAMES, (last) => blobErrors(layout, last)),
        restMeter(layout, FRAMES),
      ),
  };
}

/** Each is the x and y of one end, then of the other. */
function sidesOf(positions: ArrayLike<number>, { start }: Part): number[][] {
  const point = (i: number) => [0, 1].map((axis) => positions[2 * (start + (i % POINTS)) + axis]);
  return Array.from({ length: POINTS }, (_, i) => [...point(i), ...point(i + 1)]);
}

const areaOf = (sides: number[][]) => sides.reduce((sum, [ax, ay, bx, by]) => sum + (ax * by - bx * ay) / 2, 0);

function encloses(sides: number[][], [x, y]: number[]): boolean {
  const crossed = sides.filter(([ax, ay, bx, by]) => ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax));
  return crossed.length % 2 === 1;
}

function blobErrors(layout: Layout, last: Float32Array): Errors {
  const { parts, positions } = layout;
  const blobs = parts.map((part) => sidesOf(last, part));
  const areaErrors = parts.map((part, i) => Math.abs(areaOf(blobs[i]) / areaOf(sidesOf(positions, part)) - 1));
  const strains = linksOf(layout).map(({ a, b, restLength }) => Math.abs(distance(last, 2, a, b) / restLength - 1));
  const inside = blobs.flatMap((own) =>
    own.filter((point) => blobs.some((other) => other !== own && encloses(other, point))),
  );
  return {
    "mean area error %": 100 * meanOf(areaErrors),
    "mean edge strain %": 100 * meanOf(strains),
    "points inside": inside.length,
    escaped: blobs.flat().filter(([x, y]) => !(Math.abs(x) <= HALF_WIDTH + RADIUS && y >= -RADIUS)).length,
  };
}
