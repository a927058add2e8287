import { World } from "tautly/3d";
import { COLORS, PALETTE, type SolidScene } from "./scene.js";

const KNOTS = 19;
const [HALF, HEIGHT] = [0.8, 1.2];

export default {
  hint: "Four ropes hold a sheet, and the sheet holds the balls. Cut a rope, or slit the sheet.",
  camera: { target: { x: 0, y: 0.8, z: 0 }, radius: 1.8 },
  create() {
    const world = new World({ bounds: { min: { x: -2.2, y: 0, z: -2.2 }, max: { x: 2.2, y: 8, z: 2.2 } } });
    const sheet = world.addCloth({
      origin: { x: -HALF, y: HEIGHT, z: -HALF },
      across: { x: 2 * HALF, y: 0, z: 0 },
      down: { x: 0, y: 0, z: 2 * HALF },
      columns: KNOTS,
      rows: KNOTS,
      radius: 0.015,
      shearStiffness: 3,
      selfCollides: false,
      userData: PALETTE.sky,
    });
    for (const [column, row] of [
      [0, 0],
      [0, 1],
      [1, 0],
      [1, 1],
    ]) {
      const corner = sheet.at(column * (KNOTS - 1), row * (KNOTS - 1));
      const top = { x: 1.4 * corner.position.x, y: HEIGHT + 0.3, z: 1.4 * corner.position.z };
      world.addCollider({ shape: "capsule", from: { ...top, y: 0 }, to: top, radius: 0.035, collides: false });
      const rope = world.addRope({
        from: top,
        to: corner.position,
        length: 0.64,
        segments: 8,
        mass: 0.1,
        radius: 0.012,
        collides: false,
        userData: PALETTE.amber,
      });
      rope.first.pin();
      world.addLink(rope.last, corner);
    }
    for (let i = 0; i < 10; i++) {
      const position = { x: 0.17 * ((2 * i) % 5) - 0.34, y: 1.5 + 0.27 * i, z: 0.25 * (i % 3) - 0.25 };
      world.addRigid({ shape: "ball", radius: 0.13, position, mass: 0.2, userData: COLORS[1 + (i % 4)] });
    }
    return { world };
  },
} satisfies SolidScene;
