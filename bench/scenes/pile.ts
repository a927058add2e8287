import { distance } from "./layout.js";
import { combined, lastFrameMeter, restMeter } from "./meters.js";
import { seededRandom } from "./random.js";
import type { Dimension, Errors, PileScene } from "./scene.js";
import { openBox } from "./walls.js";

const FRAMES = 300;
const RADIUS = 0.05;
const DIAMETER = 2 * RADIUS;
const FRICTION = 0.3;
const SPACING = 0.11;
const JITTER = 0.008;
const WALL_CLEARANCE = 0.13;
const DROP = 0.2;

/** 10,000 discs lie about 100 deep, and 3,000 spheres about 20. */
export const PILE_HALF_WIDTH = { 2: 5, 3: 0.6 };

/** Staggered layers of discs or spheres, dropped into an open box. */
export function pile(dimension: Dimension, count: number, halfWidth = PILE_HALF_WIDTH[dimension]): PileScene {
  const random = seededRandom(1);
  const perRow = Math.floor((2 * (halfWidth - DIAMETER)) / SPACING);
  const perLayer = perRow ** (dimension - 1);
  const positions: number[] = [];
  for (let i = 0; i < count; i++) {
    const layer = Math.floor(i / perLayer);
    const place = (seat: number) =>
      WALL_CLEARANCE - halfWidth + ((seat % perRow) + (layer % 2) / 2) * SPACING + (random() - 0.5) * JITTER;
    positions.push(place(i), DROP + layer * SPACING);
    if (dimension === 3) positions.push(place(Math.floor(i / perRow)));
  }
  const layout = { dimension, positions, parts: [{ start: 0, edges: [], masses: new Array<number>(count).fill(1) }] };
  return {
    ...layout,
    kind: "pile",
    frames: FRAMES,
    radius: RADIUS,
    friction: FRICTION,
    obstacles: openBox(dimension, halfWidth),
    createMeter: () =>
      combined(
        lastFrameMeter(FRAMES, (last) => packingErrors(last, dimension, halfWidth)),
        restMeter(layout, FRAMES),
      ),
  };
}

/** Overlap is a share of the diameter, taken over the pairs that overlap. */
function packingErrors(positions: Float32Array, dimension: Dimension, halfWidth: number): Errors {
  const count = positions.length / dimension;
  const height = (i: number) => positions[i * dimension + 1];
  const isBetweenWalls = (at: number) => Math.abs(positions[at]) <= halfWidth + RADIUS;
  const isInside = (i: number) =>
    height(i) >= -RADIUS && isBetweenWalls(i * dimension) && (dimension === 2 || isBetweenWalls(i * dimension + 2));
  const inside = [...new Array(count).keys()].filter(isInside).sort((a, b) => height(a) - height(b));
  let sum = 0;
  let max = 0;
  let pairs = 0;
  for (const [rank, a] of inside.entries()) {
    for (let k = rank + 1; k < inside.length && height(inside[k]) - height(a) < DIAMETER; k++) {
      const overlap = 1 - distance(positions, dimension, a, inside[k]) / DIAMETER;
      if (overlap <= 0) continue;
      sum += overlap;
      max = Math.max(max, overlap);
      pairs++;
    }
  }
  return { "mean overlap %": (100 * sum) / (pairs || 1), "max overlap %": 100 * max, escaped: count - inside.length };
}
