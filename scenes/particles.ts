import { World } from "tautly/2d";
import { COLORS, PALETTE, type Scene } from "./scene.js";
import { cos, sin } from "./trig.js";

const CENTRE = { x: 320, y: 290 };
/** The planet's pull at a distance of 1. */
const PULL = 3e6;
const PER_RING = 300;
/** Turning by this angle each time spreads points evenly, like the seeds of a sunflower, with no random numbers. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** On a circular orbit. */
function orbitAt(radius: number, angle: number) {
  const speed = Math.sqrt(PULL / radius);
  return {
    position: { x: CENTRE.x + radius * cos(angle), y: CENTRE.y + radius * sin(angle) },
    velocity: { x: -speed * sin(angle), y: speed * cos(angle) },
  };
}

export default {
  hint: "Fifteen hundred particles orbit an attractor, and collide. Drag the moon through the rings.",
  bounds: { min: { x: 0, y: 0 }, max: { x: 640, y: 580 }, restitution: 0.8 },
  create(bounds) {
    const world = new World({ gravity: { x: 0, y: 0 }, bounds });
    const bouncy = { friction: 0, restitution: 0.9 };
    world.addAttractor({ position: CENTRE, strength: PULL, radius: 40 });
    world.addCollider({ shape: "ball", position: CENTRE, radius: 44, userData: PALETTE.amber, ...bouncy });
    for (const [ring, userData] of COLORS.entries()) {
      const seeds = Array.from({ length: PER_RING }, (_, i) => PER_RING * (ring + 1) + i);
      const orbits = seeds.map((seed) => orbitAt(5.5 * Math.sqrt(seed), seed * GOLDEN_ANGLE));
      const positions = orbits.flatMap(({ position }) => [position.x, position.y]);
      const dust = world.addParticles({ positions, radius: 2, userData, ...bouncy });
      for (const [i, { velocity }] of orbits.entries()) dust.particle(i).velocity = velocity;
    }
    world.addParticle({ ...orbitAt(262, 0), radius: 16, mass: 150, userData: "#e8edff", ...bouncy });
    return { world };
  },
} satisfies Scene;
