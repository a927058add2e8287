import { World } from "../src/3d.js";
import { PALETTE, type SolidScene } from "./scene.js";

const TRACK_RADIUS = 0.9;
const TOP_SPEED = 3.6;
const SECONDS_PER_DASH = 6;
const [COLUMNS, ROWS] = [13, 21];
const LENGTH = 0.9;
/** The runner: the height and radius of each ball. */
const BALLS = [
  [1.3, 0.13],
  [0.98, 0.2],
  [0.66, 0.18],
  [0.38, 0.15],
];

/** The runner faces along its own +z. */
function poseAt(angle: number) {
  const position = { x: -TRACK_RADIUS * Math.cos(angle), y: 0, z: TRACK_RADIUS * Math.sin(angle) };
  return { position, rotation: { x: 0, y: Math.sin(angle / 2), z: 0, w: Math.cos(angle / 2) } };
}

export const cape: SolidScene = {
  title: "Cape",
  hint: "A backstop keeps the cape behind its runner. Pull it, or drag beside it to look around.",
  camera: { target: { x: 0, y: 0.7, z: 0 }, radius: 1.4 },
  create() {
    const world = new World();
    const start = poseAt(0);
    const balls = BALLS.map(([y, radius]) => {
      const position = { ...start.position, y };
      return world.addCollider({ shape: "ball", position, radius, collides: false, userData: PALETTE.amber });
    });
    const cloth = world.addCloth({
      origin: { x: start.position.x - 0.25, y: 1.16, z: -0.21 },
      across: { x: 0.5, y: 0, z: 0 },
      down: { x: 0, y: -LENGTH, z: 0 },
      columns: COLUMNS,
      rows: ROWS,
      terminalSpeed: 2,
      selfCollides: false,
      userData: PALETTE.violet,
    });
    const follower = cloth.follow({
      ...start,
      maxDistance: Array.from({ length: cloth.count }, (_, i) => (1.3 * LENGTH * Math.floor(i / COLUMNS)) / (ROWS - 1)),
      normals: { x: 0, y: 0, z: -1 },
      inertia: 0.6,
    });
    let time = 0;
    let angle = 0;
    return {
      world,
      update(seconds) {
        time += seconds;
        angle += (seconds * TOP_SPEED * Math.sin((Math.PI * time) / SECONDS_PER_DASH) ** 2) / TRACK_RADIUS;
        const { position, rotation } = poseAt(angle);
        follower.moveTo(position, rotation);
        for (const [i, ball] of balls.entries()) ball.moveTo({ ...position, y: BALLS[i][0] });
      },
    };
  },
};
