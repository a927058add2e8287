import { type Vector, World } from "tautly/3d";
import { COLORS, type SolidScene } from "./scene.js";

const CUTS = 4;

/** The triangles of a cube, blown up toward a ball by `roundness`, from 0 to 1. */
function cube(centre: Vector, half: number, roundness: number): number[] {
  const positions = [];
  for (let face = 0; face < 6; face++) {
    const side = face < 3 ? 1 : -1;
    for (let cell = 0; cell < CUTS * CUTS; cell++) {
      for (const corner of [0, 1, 3, 0, 3, 2]) {
        const [u, v] = [(cell % CUTS) + (corner & 1), Math.floor(cell / CUTS) + (corner >> 1)];
        const onFace = [side, side * ((2 * u) / CUTS - 1), (2 * v) / CUTS - 1];
        const [x, y, z] = [0, 1, 2].map((axis) => onFace[(axis + face) % 3]);
        const scale = half * (1 - roundness + (1.2 * roundness) / Math.sqrt(x * x + y * y + z * z));
        positions.push(centre.x + scale * x, centre.y + scale * y, centre.z + scale * z);
      }
    }
  }
  return positions;
}

export default {
  hint: "The cubes are elastic solids, and the balls are balloons. Pick one up and drop it on the rest.",
  camera: { target: { x: 0, y: 0.6, z: 0 }, radius: 1.6 },
  create() {
    const world = new World({ bounds: { min: { x: -1.1, y: 0, z: -1.1 }, max: { x: 1.1, y: 8, z: 1.1 } } });
    for (const [i, userData] of COLORS.entries()) {
      const centre = { x: 0.38 * ((i % 3) - 1), y: 0.5 + 0.75 * i, z: 0.3 * (i % 2) - 0.15 };
      if (i % 2) world.addBalloon({ positions: cube(centre, 0.26, 1), softness: 0.05, userData });
      else world.addSoftBody({ positions: cube(centre, 0.28, 0.45), softness: 0.08, userData });
    }
    return { world };
  },
} satisfies SolidScene;
