import { Ending } from "./ending.js";
import { type Dimension, FRAMES, type Layout, type Meter, type Scene } from "./scene.js";
import { strainMeter } from "./strain.js";

const WIDTH = 2;

/**
 * A square of `side` x `side` particles. 3D: level, pinned at the two corners of one edge.
 * 2D: a curtain with no diagonals, its top row pinned, released 45° aside.
 */
export function cloth(dimension: Dimension, side: number): Scene {
  const isCurtain = dimension === 2;
  const gap = WIDTH / (side - 1);
  const positions: number[] = [];
  const edges: number[] = [];
  const masses: number[] = [];
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const i = row * side + column;
      if (isCurtain) positions.push((column + row * Math.SQRT1_2) * gap - WIDTH / 2, -row * gap * Math.SQRT1_2);
      else positions.push(column * gap - WIDTH / 2, 0, row * gap);
      const isPinned = row === 0 && (isCurtain || column === 0 || column === side - 1);
      masses.push(isPinned ? 0 : 1);
      if (column > 0 && !(isCurtain && row === 0)) edges.push(i - 1, i);
      if (row > 0) edges.push(i - side, i);
      if (!isCurtain && row > 0 && column > 0) edges.push(i - side - 1, i);
    }
  }
  const layout = { dimension, positions, parts: [{ start: 0, edges, masses }] };
  const drop = (i: number) => Math.floor(i / side) * gap * (isCurtain ? 1 - Math.SQRT1_2 : 1);
  return { ...layout, kind: "cloth", frames: FRAMES, createMeter: () => clothMeter(layout, drop) };
}

function clothMeter(layout: Layout, drop: (particle: number) => number): Meter {
  const strain = strainMeter(layout, FRAMES);
  const ending = new Ending();
  return {
    observe(positions, frame) {
      strain.observe(positions, frame);
      ending.observe(positions, frame);
    },
    result: () => ({ ...strain.result(), "energy lost %": 100 * ending.energyLost(layout, drop) }),
  };
}
