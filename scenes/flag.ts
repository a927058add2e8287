import { World } from "tautly/3d";
import { PALETTE, type SolidScene } from "./scene.js";
import { cos, sin } from "./trig.js";

const TOP = 2;
const ROWS = 17;
/** The wind swings to and fro by this many radians. */
const VEER = 0.5;
const SECONDS_PER_VEER = 16;

export default {
  hint: "A gusty wind veers, and the flag follows. Catch it, or drag beside it to look around.",
  camera: { target: { x: 0, y: 1.1, z: 0 }, radius: 1.3 },
  create() {
    const world = new World({ wind: { x: 8, y: 0, z: 0 }, gusts: { strength: 0.4 } });
    const pole = { x: -0.6, z: 0 };
    world.addCollider({ shape: "plane", normal: { x: 0, y: 1, z: 0 } });
    // The pole is only to look at.
    const [from, to] = [0, TOP + 0.05].map((y) => ({ ...pole, y }));
    world.addCollider({ shape: "capsule", from, to, radius: 0.022, collides: false });
    const cloth = world.addCloth({
      origin: { ...pole, y: TOP },
      across: { x: 1.35, y: 0, z: 0 },
      down: { x: 0, y: -0.9, z: 0 },
      columns: 25,
      rows: ROWS,
      selfCollides: false,
      userData: PALETTE.coral,
    });
    for (let row = 0; row < ROWS; row++) cloth.at(0, row).pin();
    const memory = { time: 0 };
    return {
      world,
      memory,
      update(seconds) {
        memory.time += seconds;
        const angle = VEER * (cos((2 * Math.PI * memory.time) / SECONDS_PER_VEER) - 1);
        const { x, z } = world.wind;
        const speed = Math.sqrt(x * x + z * z);
        world.wind = { x: speed * cos(angle), y: 0, z: speed * sin(angle) };
      },
    };
  },
} satisfies SolidScene;
