import { World } from "tautly/3d";
import { PALETTE, type SolidScene } from "./scene.js";
import { cos, sin, yaw } from "./trig.js";

const TRACK_RADIUS = 0.6;
const TOP_SPEED = 2.4;
const SECONDS_PER_DASH = 6;
const [COLUMNS, ROWS] = [13, 21];
const LENGTH = 0.9;
/** The runner's head, shoulders, trunk, arms and legs. It faces along its own +z. */
const PARTS = [
  { from: { x: 0, y: 1.36, z: 0 }, to: { x: 0, y: 1.38, z: 0 }, radius: 0.13 },
  { from: { x: -0.17, y: 1.1, z: -0.05 }, to: { x: 0.17, y: 1.1, z: -0.05 }, radius: 0.11 },
  { from: { x: 0, y: 1, z: 0 }, to: { x: 0, y: 0.72, z: 0 }, radius: 0.16 },
  ...[-1, 1].flatMap((side) => [
    { from: { x: 0.23 * side, y: 1.08, z: -0.03 }, to: { x: 0.3 * side, y: 0.78, z: 0.16 }, radius: 0.06 },
    { from: { x: 0.08 * side, y: 0.65, z: 0 }, to: { x: 0.1 * side, y: 0.12, z: 0.05 * side }, radius: 0.075 },
  ]),
];

function poseAt(angle: number) {
  return { position: { x: -TRACK_RADIUS * cos(angle), y: 0, z: TRACK_RADIUS * sin(angle) }, rotation: yaw(angle) };
}

export default {
  hint: "A backstop keeps the cape behind its runner. Pull it, or drag beside it to look around.",
  camera: { target: { x: 0, y: 0.7, z: 0 }, radius: 1.3 },
  create() {
    const world = new World();
    const start = poseAt(0);
    world.addCollider({ shape: "plane", normal: { x: 0, y: 1, z: 0 } });
    const runner = PARTS.map((part) =>
      world.addCollider({ shape: "capsule", ...part, ...start, collides: false, userData: PALETTE.sky }),
    );
    const cloth = world.addCloth({
      origin: { x: start.position.x - 0.25, y: 1.16, z: -0.17 },
      across: { x: 0.5, y: 0, z: 0 },
      down: { x: 0, y: -LENGTH, z: 0 },
      columns: COLUMNS,
      rows: ROWS,
      terminalSpeed: 2.5,
      selfCollides: false,
      userData: PALETTE.coral,
    });
    const follower = cloth.follow({
      ...start,
      maxDistance: Array.from({ length: cloth.count }, (_, i) => (1.3 * LENGTH * Math.floor(i / COLUMNS)) / (ROWS - 1)),
      normals: { x: 0, y: 0, z: -1 },
      inertia: 0.6,
    });
    const memory = { time: 0, angle: 0 };
    return {
      world,
      memory,
      update(seconds) {
        memory.time += seconds;
        const speed = (TOP_SPEED * (1 - cos((2 * Math.PI * memory.time) / SECONDS_PER_DASH))) / 2;
        memory.angle += (seconds * speed) / TRACK_RADIUS;
        const { position, rotation } = poseAt(memory.angle);
        for (const thing of [follower, ...runner]) thing.moveTo(position, rotation);
      },
    };
  },
} satisfies SolidScene;
