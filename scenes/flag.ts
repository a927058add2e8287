import { World } from "../src/3d.js";
import { PALETTE, type SolidScene } from "./scene.js";

const TOP = 2;
const ROWS = 17;
const BEAD_RADIUS = 0.025;
/** The wind swings to and fro by this many radians. */
const VEER = 0.9;
const SECONDS_PER_VEER = 16;
const WIND_SPEED = 8;

export const flag: SolidScene = {
  title: "Flag",
  hint: "A gusty wind veers, and the flag follows. Catch it, or drag beside it to look around.",
  camera: { target: { x: 0, y: 1.1, z: 0 }, radius: 1.3 },
  create() {
    const world = new World({ gusts: { strength: 0.4 } });
    const pole = { x: -0.6, z: 0 };
    // The pole is only to look at.
    for (let y = BEAD_RADIUS; y < TOP + 2 * BEAD_RADIUS; y += BEAD_RADIUS) {
      const position = { ...pole, y };
      world.addCollider({ shape: "ball", position, radius: BEAD_RADIUS, collides: false, userData: PALETTE.amber });
    }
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
    let time = 0;
    return {
      world,
      update(seconds) {
        time += seconds;
        const angle = VEER * Math.sin((2 * Math.PI * time) / SECONDS_PER_VEER);
        world.wind = { x: WIND_SPEED * Math.cos(angle), y: 0, z: WIND_SPEED * Math.sin(angle) };
      },
    };
  },
};
