import { World } from "tautly/3d";
import { COLORS, PALETTE, type SolidScene } from "./scene.js";

const BRICK = { x: 0.5, y: 0.4, z: 0.8 };
const [ROWS, COLUMNS] = [7, 6];
const HOOK = { x: 0, y: 4.6, z: 0 };

export default {
  hint: "The ball is as heavy as thirty bricks. Swing it again, or pull a brick out.",
  camera: { target: { x: 0.3, y: 1.9, z: 0 }, radius: 4 },
  create() {
    const world = new World();
    world.addCollider({ shape: "plane", normal: { x: 0, y: 1, z: 0 } });
    const [near, far] = [3.2, -3.2].map((z) => ({ ...HOOK, z }));
    for (const [from, to] of [
      [near, far],
      [near, { ...near, y: 0 }],
      [far, { ...far, y: 0 }],
    ])
      world.addCollider({ shape: "capsule", from, to, radius: 0.07 });
    for (let row = 0; row < ROWS; row++) {
      const count = COLUMNS - (row % 2);
      for (let i = 0; i < count; i++) {
        const position = { x: 0.9, y: (row + 0.5) * BRICK.y, z: 1.03 * BRICK.z * (i - (count - 1) / 2) };
        world.addRigid({ shape: "box", size: BRICK, position, userData: COLORS[row % COLORS.length] });
      }
    }
    const eye = { x: -2.8, y: 3.9, z: 0 };
    const position = { x: -3.28, y: 3.78, z: 0 };
    const ball = world.addRigid({ shape: "ball", radius: 0.5, position, mass: 30, drag: 0.1, userData: "#cbd5f5" });
    const rope = world.addRope({ from: HOOK, to: eye, radius: 0.03, collides: false, userData: PALETTE.amber });
    rope.first.pin();
    world.addLink(rope.last, ball.pointAt(eye));
    return { world };
  },
} satisfies SolidScene;
