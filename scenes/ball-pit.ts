import { type Bounds, World } from "tautly/2d";
import { GRAVITY, PALETTE, type Scene } from "./scene.js";

const PITCH = 17;
const ROWS_PER_COLOR = 4;
const LAYERS = [PALETTE.coral, PALETTE.violet, PALETTE.sky, PALETTE.mint];
const ARM = 90;
/** Leaves room under the paddle for the largest ball. */
const AXLE_HEIGHT = 160;
const RADIANS_PER_SECOND = 1.2;

function addLayers(world: World, { min, max }: Bounds): void {
  const columns = Math.floor((max.x - min.x) / PITCH) - 1;
  for (const [layer, color] of LAYERS.entries()) {
    const positions = [];
    for (let row = layer * ROWS_PER_COLOR; row < (layer + 1) * ROWS_PER_COLOR; row++) {
      // Rows are staggered, so that no ball lands square on another.
      for (let column = 0; column < columns; column++)
        positions.push(min.x + PITCH * (column + 0.7 + 0.45 * (row % 2)), min.y + PITCH * (row + 1));
    }
    world.addParticles({ positions, radius: 6 + layer / 2, friction: 0.1, restitution: 0.2, userData: color });
  }
}

export default {
  hint: "Stir it with one of the large balls.",
  bounds: { min: { x: 0, y: 0 }, max: { x: 640, y: 560 }, friction: 0.1 },
  create(bounds) {
    const world = new World({ gravity: GRAVITY, bounds });
    addLayers(world, bounds);
    const axle = { x: 320, y: bounds.max.y - AXLE_HEIGHT };
    for (const x of [70, 170, 470, 570])
      world.addParticle({ position: { x, y: axle.y }, radius: 26, mass: 5, userData: PALETTE.amber });
    const arms = [
      { x: ARM, y: 0 },
      { x: 0, y: ARM },
    ].map((to) => world.addCollider({ shape: "capsule", position: axle, from: { x: -to.x, y: -to.y }, to, radius: 8 }));
    const memory = { angle: 0 };
    return {
      world,
      memory,
      update(seconds) {
        memory.angle += RADIANS_PER_SECOND * seconds;
        for (const arm of arms) arm.moveTo(axle, memory.angle);
      },
    };
  },
} satisfies Scene;
