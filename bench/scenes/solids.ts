import { lattice, signedVolume } from "./lattice.js";
import { meanOf } from "./meters.js";
import { FRAMES, type Meter, type SolidsScene } from "./scene.js";
import { floor } from "./walls.js";

const CUBES_ACROSS = 5;
/** The share of its height that a cube should lose under its own weight. */
const SAG = 0.1;
const DROP = 0.5;
const SPACING = 2;
const RADIUS = 0.02;
const FRICTION = 0.3;
const SAG_FRAMES = 60;

/** Soft cubes, 1 m across, dropped side by side on a floor. */
export function solids(count: number): SolidsScene {
  const cube = lattice(CUBES_ACROSS);
  const { points, surfaceCount } = cube;
  const perRow = Math.ceil(Math.sqrt(count));
  const place = (seat: number) => ((seat % perRow) - perRow / 2) * SPACING;
  const fillings = Array.from({ length: count }, (_, i) =>
    points.flatMap(([x, y, z]) => [x + place(i), y + DROP, z + place(Math.floor(i / perRow))]),
  );
  const masses = new Array<number>(surfaceCount).fill(1);
  const scene: SolidsScene = {
    kind: "solids",
    dimension: 3,
    positions: fillings.flatMap((filling) => filling.slice(0, 3 * surfaceCount)),
    parts: fillings.map((_, i) => ({ start: i * surfaceCount, edges: [], masses })),
    frames: FRAMES,
    lattice: cube,
    fillings,
    radius: RADIUS,
    friction: FRICTION,
    obstacles: [floor(perRow * SPACING)],
    createMeter: () => solidMeter(scene),
  };
  return scene;
}

/** A hard cube would keep its volume with ease, so the share of its height that it loses must be right too. */
function solidMeter({ parts, lattice: { points, faces } }: SolidsScene): Meter {
  const [bottom, top] = [0, 1].map((height) => [...points.keys()].filter((i) => points[i][1] === height));
  const volumeErrors: number[] = [];
  const sags: number[] = [];
  return {
    observe(positions, frame) {
      for (const { start, masses } of parts) {
        const surface = masses.map((_, i) => [0, 1, 2].map((axis) => positions[3 * (start + i) + axis]));
        const volume = faces.reduce((sum, face) => sum + signedVolume(face.map((i) => surface[i])), 0);
        const heightOf = (side: number[]) => meanOf(side.map((i) => surface[i][1]));
        volumeErrors.push(Math.abs(volume - 1));
        if (frame >= FRAMES - SAG_FRAMES) sags.push(1 - heightOf(top) + heightOf(bottom));
      }
    },
    result: () => ({
      "mean volume error %": 100 * meanOf(volumeErrors),
      "max volume error %": 100 * volumeErrors.reduce((a, b) => Math.max(a, b)),
      "sag error, % of height": 100 * Math.abs(meanOf(sags) - SAG),
    }),
  };
}
