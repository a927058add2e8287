import { World } from "tautly/2d";
import { COLORS, GRAVITY, type Scene } from "./scene.js";
import { cos, sin } from "./trig.js";

const COUNT = 120;
/** Turning by this angle each time spreads points evenly, like the seeds of a sunflower, with no random numbers. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export default {
  hint: "Catch one and throw it. They bounce off the walls and each other.",
  bounds: { min: { x: 0, y: 0 }, max: { x: 640, y: 560 }, friction: 0.02 },
  create(bounds) {
    const world = new World({ gravity: GRAVITY, bounds });
    for (let i = 0; i < COUNT; i++) {
      const distance = 14 * Math.sqrt(i + 0.5);
      const x = distance * cos(i * GOLDEN_ANGLE);
      const y = distance * sin(i * GOLDEN_ANGLE);
      world.addParticle({
        position: { x: 320 + x, y: 200 + y },
        velocity: { x: 3 * x, y: 3 * y - 200 },
        radius: 4 + (6 * i) / COUNT,
        restitution: 0.9,
        userData: COLORS[i % COLORS.length],
      });
    }
    return { world };
  },
} satisfies Scene;
