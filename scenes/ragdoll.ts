import { type Rigid, type Vector, World } from "tautly/2d";
import { GRAVITY, PALETTE, type Scene } from "./scene.js";

const STEPS = 7;
const [TREAD, RISE] = [70, 42];
const LANDING = { x: 170, y: 230 };
/** Past the edge of any canvas. */
const FAR = 4000;
const AREA_PER_MASS = 400;
/** A little friction in each joint, so that limbs stop swinging. */
const JOINT_TORQUE = 600;

/** Seen from the front, with its hips at `hips`. */
function addDoll(world: World, hips: Vector, velocity: Vector, userData: string): void {
  const at = (x: number, y: number) => ({ x: hips.x + x, y: hips.y + y });
  const common = { velocity, friction: 0.2, userData };
  const addPart = (x: number, y: number, width: number, height: number) =>
    world.addRigid({
      shape: "box",
      size: { x: width - 8, y: height - 8 },
      radius: 4,
      position: at(x, y),
      mass: (width * height) / AREA_PER_MASS,
      ...common,
    });
  const join = (a: Rigid, b: Rigid, point: Vector, limits: number[]) =>
    world.addHinge(a, b, { point, min: Math.min(...limits), max: Math.max(...limits), maxTorque: JOINT_TORQUE });

  const chest = addPart(0, -44, 36, 42);
  const belly = addPart(0, -12, 32, 28);
  const head = world.addRigid({ shape: "ball", radius: 15, position: at(0, -81), mass: 1.5, ...common });
  join(belly, chest, at(0, -24), [-0.4, 0.4]);
  join(head, chest, at(0, -66), [-0.6, 0.6]);
  for (const side of [-1, 1]) {
    const arm = addPart(33 * side, -58, 36, 12);
    const forearm = addPart(65 * side, -58, 36, 11);
    const thigh = addPart(10 * side, 20, 15, 44);
    const shin = addPart(10 * side, 60, 13, 44);
    join(arm, chest, at(18 * side, -58), [-1.4, 1.4]);
    join(forearm, arm, at(49 * side, -58), [0, -2.2 * side]);
    join(thigh, belly, at(10 * side, 2), [0.3 * side, -1.3 * side]);
    join(shin, thigh, at(10 * side, 40), [0, 2.2 * side]);
  }
}

export default {
  hint: "Every joint is a hinge with limits. Pick a doll up by a hand or a foot, and throw it.",
  bounds: { min: { x: 0, y: 0 }, max: { x: 800, y: 560 } },
  create(bounds) {
    const world = new World({ gravity: GRAVITY, bounds });
    const stairs = Array.from({ length: STEPS }, (_, step) =>
      [step, step + 1].map((drop) => ({ x: LANDING.x + step * TREAD, y: LANDING.y + drop * RISE })),
    ).flat();
    const foot = { x: FAR, y: LANDING.y + STEPS * RISE };
    const outline = [{ ...LANDING, x: -FAR }, ...stairs, foot, { x: FAR, y: FAR }, { x: -FAR, y: FAR }];
    world.addCollider({ shape: "polygon", outline });
    addDoll(world, { x: 100, y: 130 }, { x: 330, y: 0 }, PALETTE.amber);
    addDoll(world, { x: 300, y: 110 }, { x: 200, y: 0 }, PALETTE.mint);
    addDoll(world, { x: 520, y: 120 }, { x: 60, y: 0 }, PALETTE.coral);
    return { world };
  },
} satisfies Scene;
