import { World } from "tautly/2d";
import { GRAVITY, PALETTE, type Scene } from "./scene.js";

export default {
  hint: "The weight is fifty times as heavy as its rope. Swing it, or cut it loose.",
  bounds: { min: { x: 120, y: -20 }, max: { x: 680, y: 400 }, restitution: 0.3 },
  create(bounds) {
    const world = new World({ gravity: GRAVITY, bounds });
    const end = { x: 640, y: 40 };
    const line = world.addRope({ from: { x: 400, y: 40 }, to: end, segments: 24, userData: PALETTE.sky });
    const weight = world.addParticle({ position: end, radius: 18, mass: 50, userData: PALETTE.amber });
    line.first.pin();
    world.addLink(line.last, weight);
    return { world };
  },
} satisfies Scene;
