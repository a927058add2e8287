import { type Vector, World } from "tautly/2d";
import { GRAVITY, nearestOf, PALETTE, type Scene } from "./scene.js";
import { ring, sin } from "./trig.js";

const WIDTH = 800;
/** Past the edge of any canvas. */
const FAR = 4000;
const START = { x: 130, y: 380 };
/** It turns back this far from either end. */
const TURNING_ROOM = 150;
const WHEEL_RADIUS = 25;
/** Radians a second. */
const WHEEL_SPEED = 8;
const WHEEL_TORQUE = 120_000;
const SHELL = [
  [-85, 0],
  [-85, -34],
  [-58, -40],
  [-40, -70],
  [22, -70],
  [48, -40],
  [85, -30],
  [88, 0],
];
const WINDOW = [
  [-38, -39],
  [-30, -55],
  [14, -55],
  [27, -39],
];

const onCar = ([x, y]: number[]): Vector => ({ x: START.x + x, y: START.y + y });
const squared = (x: number) => x * x;
const groundAt = (x: number) => 470 - 55 * squared(squared(sin((Math.PI * x) / WIDTH))) + 9 * sin(x / 24);

export default {
  hint: "A soft body on two motors. Pick it up and drop it, or put something in its way.",
  bounds: { min: { x: 0, y: 0 }, max: { x: WIDTH, y: 560 } },
  create(bounds) {
    const world = new World({ gravity: GRAVITY, bounds });
    const road = Array.from({ length: WIDTH / 10 + 1 }, (_, i) => ({ x: 10 * i, y: groundAt(10 * i) }));
    const ends = [FAR, -FAR].map((x) => [
      { x, y: 470 },
      { x, y: FAR },
    ]);
    world.addCollider({ shape: "polygon", outline: [...road, ...ends[0], ...ends[1].reverse()], friction: 1 });

    // The car's parts are in a group of their own, and leave each other alone.
    const car = { group: 2, mask: 1 };
    const shell = world.addSoftBody({
      outline: SHELL.map(onCar),
      holes: [WINDOW.map(onCar)],
      spacing: 16,
      softness: 0.025,
      radius: 2,
      mass: 6,
      userData: PALETTE.coral,
      ...car,
    });
    const motors = [-54, 54].map((x) => {
      const position = onCar([x, 10]);
      const hub = world.addRigid({ shape: "ball", radius: 7, position, mass: 1, userData: PALETTE.amber, ...car });
      // Joined at several points, a hub cannot spin against the shell.
      for (const [across, up] of [
        [-24, 0],
        [0, -24],
        [24, 0],
      ]) {
        const particle = nearestOf(shell, onCar([x + across, up]));
        world.addLink(particle, hub.pointAt(particle.position));
      }
      const wheel = world.addRigid({
        shape: "ball",
        radius: WHEEL_RADIUS,
        position,
        mass: 2,
        friction: 1.5,
        userData: PALETTE.sky,
        ...car,
      });
      return world.addHinge(wheel, hub, { point: position, speed: WHEEL_SPEED, maxTorque: WHEEL_TORQUE });
    });

    for (const [i, userData] of [PALETTE.mint, PALETTE.violet].entries()) {
      const outline = ring({ x: 400 + 70 * i, y: 200 }, 20, 28);
      world.addBlob({ outline, mass: 0.5, radius: 2, friction: 0.1, userData });
    }
    const middle = nearestOf(shell, START);
    return {
      world,
      update() {
        const { x } = middle.position;
        if (Math.abs(x - WIDTH / 2) < WIDTH / 2 - TURNING_ROOM) return;
        for (const motor of motors) motor.speed = Math.sign(WIDTH / 2 - x) * WHEEL_SPEED;
      },
    };
  },
} satisfies Scene;
