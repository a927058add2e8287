import { FABRIC_WIDTH, fabric } from "./fabric.js";
import { combined, lastFrameMeter, restMeter, worstFrameMeter } from "./meters.js";
import type { FabricScene } from "./scene.js";
import { strainMeter } from "./strain.js";

const BALL_RADIUS = 0.5;
const DROP = 0.25;
const MM_PER_M = 1000;

/** A level cloth dropped on a ball at the origin. It does not collide with itself, as Jolt's cannot. */
export function drape(side: number): FabricScene {
  const along = (seat: number) => (seat / (side - 1) - 0.5) * FABRIC_WIDTH;
  const cloth = fabric(side, (column, row) => [along(column), BALL_RADIUS + DROP, along(row)]);
  const middle = 3 * (side + 1) * (side >> 1);
  const slip = (last: Float32Array) =>
    Math.hypot(
      last[middle] - cloth.positions[middle],
      last[middle + 1] - BALL_RADIUS - cloth.radius,
      last[middle + 2] - cloth.positions[middle + 2],
    );
  return {
    ...cloth,
    selfCollides: false,
    obstacles: [{ shape: "ball", position: { x: 0, y: 0, z: 0 }, radius: BALL_RADIUS }],
    createMeter: () =>
      combined(
        worstFrameMeter("depth mm", (positions) => MM_PER_M * depthInBall(positions, cloth.radius)),
        strainMeter(cloth, cloth.frames),
        restMeter(cloth, cloth.frames),
        lastFrameMeter(cloth.frames, (last) => ({ "slip mm": MM_PER_M * slip(last) })),
      ),
  };
}

/** How far the deepest particle, with its radius, is in the ball. */
function depthInBall(positions: Float32Array, radius: number): number {
  let nearest = Infinity;
  for (let at = 0; at < positions.length; at += 3) {
    nearest = Math.min(nearest, positions[at] ** 2 + positions[at + 1] ** 2 + positions[at + 2] ** 2);
  }
  return BALL_RADIUS + radius - Math.sqrt(nearest);
}
