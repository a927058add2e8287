import { Ending } from "./ending.js";
import { distance } from "./layout.js";
import { type Dimension, FRAME_SECONDS, FRAMES, GRAVITY, type Layout, type Meter, type Scene } from "./scene.js";

const LINKS = 50;
const LINK_LENGTH = 0.1;
const ROPE_LENGTH = LINKS * LINK_LENGTH;
// Ropes stay near the origin so that float32 engines are not penalised.
const ROPE_SPACING = 0.01;

/** Level ropes, pinned at one end and released. Every particle weighs 1, except the last. */
export function ropes(dimension: Dimension, ropeCount: number, endMass: number): Scene {
  const layout: Layout = { dimension, positions: [], parts: [] };
  for (let rope = 0; rope < ropeCount; rope++) {
    const aside = dimension === 2 ? [rope * ROPE_SPACING] : [0, rope * ROPE_SPACING];
    const edges: number[] = [];
    const masses: number[] = [];
    for (let i = 0; i <= LINKS; i++) {
      layout.positions.push(i * LINK_LENGTH, ...aside);
      masses.push(i === 0 ? 0 : i === LINKS ? endMass : 1);
      if (i > 0) edges.push(i - 1, i);
    }
    layout.parts.push({ start: rope * (LINKS + 1), edges, masses });
  }
  return { ...layout, kind: "ropes", frames: FRAMES, createMeter: () => ropeMeter(layout) };
}

/** Stretch is that of the worst rope in its worst frame. */
function ropeMeter(layout: Layout): Meter {
  const ending = new Ending();
  let stretch = 0;
  return {
    observe(positions, frame) {
      for (const { start } of layout.parts) {
        let length = 0;
        for (let i = start; i < start + LINKS; i++) length += distance(positions, layout.dimension, i, i + 1);
        stretch = Math.max(stretch, length / ROPE_LENGTH - 1);
      }
      ending.observe(positions, frame);
    },
    result: () => ({
      "stretch %": 100 * stretch,
      "energy lost %": 100 * ending.energyLost(layout, (i) => i * LINK_LENGTH),
      "off course %": 100 * offCourse(layout, ending.last),
    }),
  };
}

/**
 * How far a heavy load ends from where a rigid pendulum would, as a share of the length. It shows when a low stretch
 * was bought with slow motion. A converged rope, being no rod, is 3.4% off.
 */
function offCourse({ parts, dimension }: Layout, last: Float32Array): number {
  const angle = rodAngle(parts[0].masses, FRAMES * FRAME_SECONDS);
  const load = LINKS * dimension;
  return Math.hypot(last[load] / ROPE_LENGTH - Math.cos(angle), last[load + 1] / ROPE_LENGTH + Math.sin(angle));
}

/** The angle below level of a rigid rod with these masses, some seconds after its release. */
function rodAngle(masses: number[], seconds: number): number {
  const moment = (power: number) => masses.reduce((sum, mass, i) => sum + mass * (i * LINK_LENGTH) ** power, 0);
  const pull = (GRAVITY * moment(1)) / moment(2);
  const h = 1e-5;
  let angle = 0;
  let spin = 0;
  for (let t = 0; t < seconds; t += h) {
    spin += h * pull * Math.cos(angle);
    angle += h * spin;
  }
  return angle;
}
