import type { Simulation } from "../state/simulation.js";

export const MOST_PARTICLES = 2_000_000;
export const MOST_LINKS = 6_000_000;
const MOST_ANGLES = 1_000_000;
export const MOST_SEGMENTS = 100_000;
export const MOST_COLLIDERS = 1_000_000;
/** In one collider: points of an outline or a hull; tiles; heights; segments or triangles, once it is built. */
export const MOST_POINTS = 100_000;
export const MOST_TILES = 4_200_000;
export const MOST_HEIGHTS = 1_100_000;
export const MOST_PIECES = 2_500_000;

export function checkRoom(sim: Simulation, call: string, particles: number, links: number, angles = 0): void {
  for (const [things, total, limit] of [
    ["particles", sim.particles.used + particles, MOST_PARTICLES],
    ["links", sim.links.used + links, MOST_LINKS],
    ["angles", sim.angles.used + angles, MOST_ANGLES],
  ] as const) {
    if (total > limit)
      throw new RangeError(`${call}: the world would have ${total} ${things}, and the limit is ${limit}. Use fewer`);
  }
}
