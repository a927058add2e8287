import { World } from "tautly/3d";
import { PALETTE, type SolidScene } from "./scene.js";
import { cos, yaw } from "./trig.js";

const CENTRE = { x: 0, y: 0.9, z: 0 };
const SIZE = 1.7;
/** The ball twists to and fro by this many radians, and takes the cloth with it. */
const TWIST = 1.2;
const SECONDS_PER_TWIST = 7;

export default {
  hint: "Only friction turns the cloth with the ball. Pull it off, or drag beside it to look around.",
  camera: { target: { x: 0, y: 0.7, z: 0 }, radius: 1.2 },
  create() {
    const world = new World();
    world.addCollider({ shape: "plane", point: { x: 0, y: 0, z: 0 }, normal: { x: 0, y: 1, z: 0 } });
    const ball = world.addCollider({
      shape: "ball",
      position: CENTRE,
      radius: 0.5,
      friction: 1,
      userData: PALETTE.amber,
    });
    world.addCloth({
      origin: { x: -SIZE / 2, y: 1.7, z: -SIZE / 2 },
      across: { x: SIZE, y: 0, z: 0 },
      down: { x: 0, y: 0, z: SIZE },
      columns: 29,
      rows: 29,
      drag: 2,
      shearStiffness: 2,
      userData: PALETTE.sky,
    });
    const memory = { time: 0 };
    return {
      world,
      memory,
      update(seconds) {
        memory.time += seconds;
        const angle = TWIST * (1 - cos((2 * Math.PI * memory.time) / SECONDS_PER_TWIST));
        ball.moveTo(CENTRE, yaw(angle));
      },
    };
  },
} satisfies SolidScene;
