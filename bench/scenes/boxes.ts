import { combined, lastFrameMeter, restMeter } from "./meters.js";
import { seededRandom } from "./random.js";
import type { BoxesScene, Errors, Layout } from "./scene.js";
import { floor } from "./walls.js";

const FRAMES = 300;
const SIDE = 0.5;
const PER_STACK = 10;
const SPACING = 1.5 * SIDE;
const JITTER = 0.1 * SIDE;
const FRICTION = 0.5;
const MM = 1000;

/** Stacks of ten boxes, each a little askew of the one below. They start at rest and just touching. */
export function boxes(count: number): BoxesScene {
  const random = seededRandom(3);
  const halfWidth = (Math.ceil(count / PER_STACK) * SPACING) / 2;
  const positions = Array.from({ length: count }, (_, i) => [
    (Math.floor(i / PER_STACK) + 0.5) * SPACING - halfWidth + (random() - 0.5) * JITTER,
    ((i % PER_STACK) + 0.5) * SIDE,
  ]).flat();
  const layout: Layout = {
    dimension: 2,
    positions,
    parts: [{ start: 0, edges: [], masses: new Array(count).fill(1) }],
  };
  return {
    ...layout,
    kind: "boxes",
    frames: FRAMES,
    side: SIDE,
    radius: 0,
    friction: FRICTION,
    obstacles: [floor(halfWidth)],
    createMeter: () =>
      combined(
        lastFrameMeter(FRAMES, (last) => stackErrors(positions, last)),
        restMeter(layout, FRAMES),
      ),
  };
}

/** Drift is sideways. Overlap is how far a box has sunk into what it stands on. */
function stackErrors(first: number[], last: Float32Array): Errors {
  let drift = 0;
  let overlap = 0;
  for (let i = 0; i < first.length / 2; i++) {
    const below = i % PER_STACK === 0 ? -SIDE / 2 : last[2 * i - 1];
    drift = Math.max(drift, Math.abs(last[2 * i] - first[2 * i]));
    overlap = Math.max(overlap, SIDE - (last[2 * i + 1] - below));
  }
  return { "max drift mm": MM * drift, "max overlap mm": MM * overlap };
}
