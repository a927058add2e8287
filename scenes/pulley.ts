import { type Vector, World } from "tautly/2d";
import { GRAVITY, PALETTE, type Scene } from "./scene.js";
import { cos, sin } from "./trig.js";

const ANCHOR = { x: 60, y: 70 };
const WHEEL_RADIUS = 36;
const ROPE_RADIUS = 3;
/** From a wheel's centre to the middle of the rope on it. */
const BEND = WHEEL_RADIUS + ROPE_RADIUS;
const WHEELS = [390, 540].map((x) => ({ x, y: ANCHOR.y + BEND }));
const SPACING = 7.5;
const SEGMENTS_ON_WHEEL = 8;
const SEGMENTS_HANGING = 50;

const times = (count: number, point: (i: number) => Vector): Vector[] =>
  Array.from({ length: count }, (_, i) => point(i));

/** Level from the anchor, a quarter turn round the last wheel, and down. */
function ropePath(): Vector[] {
  const { x, y } = WHEELS[1];
  const turn = Math.PI / 2 / SEGMENTS_ON_WHEEL;
  return [
    ...times((x - ANCHOR.x) / SPACING, (i) => ({ x: ANCHOR.x + i * SPACING, y: ANCHOR.y })),
    ...times(SEGMENTS_ON_WHEEL, (i) => ({ x: x + BEND * sin(i * turn), y: y - BEND * cos(i * turn) })),
    ...times(SEGMENTS_HANGING + 1, (i) => ({ x: x + BEND, y: y + i * SPACING })),
  ];
}

export default {
  hint: "The ball only lies on the rope, and the rope only on the wheels. Pull the weight down.",
  bounds: { min: { x: 0, y: 0 }, max: { x: 660, y: 560 } },
  create(bounds) {
    const world = new World({ gravity: GRAVITY, bounds });
    for (const position of WHEELS) {
      world.addCollider({ shape: "ball", position, radius: WHEEL_RADIUS, friction: 0 });
      world.addCollider({
        shape: "capsule",
        from: { x: position.x, y: -20 },
        to: position,
        radius: 5,
        collides: false,
      });
    }
    const line = world.addRope({ points: ropePath(), radius: ROPE_RADIUS, userData: PALETTE.sky });
    line.first.pin();
    const weight = world.addParticle({ position: line.last.position, radius: 24, mass: 20, userData: PALETTE.amber });
    world.addLink(line.last, weight);
    const position = { x: 210, y: ANCHOR.y - 33 };
    world.addParticle({ position, radius: 30, mass: 22, friction: 0, userData: PALETTE.violet });
    return { world };
  },
} satisfies Scene;
