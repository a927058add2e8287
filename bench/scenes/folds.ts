import { countCrossings } from "./crossings.js";
import { FABRIC_WIDTH, fabric } from "./fabric.js";
import { combined, restMeter, worstFrameMeter } from "./meters.js";
import type { FabricScene, Meter } from "./scene.js";
import { strainMeter } from "./strain.js";
import { floor } from "./walls.js";

const WAVES = 3;
/** Radians from upright, at the steepest point of a wave. */
const WAVE_SLOPE = 1;
/** Radians. One corner lands first, so that the folds do not meet edge to edge. */
const TILT = 0.1;
const DROP = 0.1;
const FRAMES_BETWEEN_COUNTS = 10;
const MM_PER_M = 1000;

/** An upright cloth with waves in it, which falls on a floor and folds onto itself. */
export function folds(side: number): FabricScene {
  const gap = FABRIC_WIDTH / (side - 1);
  const profile = [{ y: 0, z: 0 }];
  for (let row = 1; row < side; row++) {
    const slope = WAVE_SLOPE * Math.cos((2 * Math.PI * WAVES * (row - 0.5)) / (side - 1));
    const { y, z } = profile[row - 1];
    profile.push({ y: y + gap * Math.cos(slope), z: z + gap * Math.sin(slope) });
  }
  const cloth = fabric(side, (column, row) => {
    const x = column * gap;
    const { y, z } = profile[row];
    const [cos, sin] = [Math.cos(TILT), Math.sin(TILT)];
    return [x * cos - y * sin - FABRIC_WIDTH / 2, DROP + x * sin + y * cos, z];
  });
  const lowest = (positions: Float32Array) =>
    positions.reduce((low, y, at) => (at % 3 === 1 ? Math.min(low, y) : low), Infinity);
  return {
    ...cloth,
    selfCollides: true,
    obstacles: [floor(FABRIC_WIDTH)],
    createMeter: () =>
      combined(
        crossingMeter([...cloth.parts[0].edges, ...cloth.diagonals], cloth.triangles),
        worstFrameMeter("depth mm", (positions) => MM_PER_M * (cloth.radius - lowest(positions))),
        strainMeter(cloth, cloth.frames),
        restMeter(cloth, cloth.frames),
      ),
  };
}

/** Edges that pass through a triangle: the most in any frame counted, and those left at the last count. */
function crossingMeter(edges: number[], triangles: number[]): Meter {
  const counts: number[] = [];
  return {
    observe(positions, frame) {
      if ((frame + 1) % FRAMES_BETWEEN_COUNTS === 0) counts.push(countCrossings(positions, edges, triangles));
    },
    result: () => ({ "most crossings": Math.max(...counts), "crossings left": counts[counts.length - 1] }),
  };
}
