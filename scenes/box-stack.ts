import { World } from "tautly/2d";
import { GRAVITY, PALETTE, type Scene } from "./scene.js";

const FLOOR = 520;
const SIDE = 44;
const ROWS = 7;
const TOWER = 8;
const COLORS = [PALETTE.sky, PALETTE.mint, PALETTE.violet];

export default {
  hint: "Pull a box from the bottom, or swing the wrecking ball. Cut its rope to let it roll.",
  bounds: { min: { x: 0, y: 0 }, max: { x: 800, y: 560 } },
  create(bounds) {
    const world = new World({ gravity: GRAVITY, bounds });
    world.addCollider({ shape: "plane", point: { x: 0, y: FLOOR }, normal: { x: 0, y: -1 } });
    const addBox = (x: number, row: number, userData: string) =>
      world.addRigid({
        shape: "box",
        size: { x: SIDE, y: SIDE },
        position: { x, y: FLOOR - (row + 0.5) * SIDE },
        userData,
      });
    for (let row = 0; row < ROWS; row++) {
      for (let i = 0; i < ROWS - row; i++) addBox(460 + (i + row / 2) * (SIDE + 4), row, COLORS[row % COLORS.length]);
    }
    for (let row = 0; row < TOWER; row++) addBox(350 + 3 * (row % 2), row, PALETTE.coral);

    const ball = world.addRigid({
      shape: "ball",
      radius: 34,
      position: { x: 40, y: 110 },
      mass: 12,
      userData: PALETTE.amber,
    });
    const eye = { x: 74, y: 110 };
    const rope = world.addRope({
      from: { x: 330, y: 60 },
      to: eye,
      segments: 20,
      radius: 2,
      mass: 0.5,
      collides: false,
    });
    rope.first.pin();
    world.addLink(rope.last, ball.pointAt(eye));
    return { world };
  },
} satisfies Scene;
