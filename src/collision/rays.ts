import { type Point, writePoint } from "../math/vector.js";
import { Touch } from "../state/constants.js";
import type { Simulation } from "../state/simulation.js";
import { refreshSearch } from "./refresh.js";

export interface RayHit {
  distance: number;
  normal: Point;
  /** One of these two is 0. The particle is the one nearest to the hit. */
  collider: number;
  particle: number;
}

/** Takes in the edits since the last step. The next one still shapes the patches and the tree, or a ray would change the future. */
function catchUp(sim: Simulation): void {
  const { search } = sim;
  if (!refreshSearch(sim, true) && !sim.anyTeleport) return;
  const cost = search.treeCost[0];
  search.treeCost[0] = Infinity;
  sim.kernel.measureItems();
  search.treeCost[0] = cost;
}

/** What a ray first meets, leaving out what it starts inside of. `direction` is of unit length. */
export function castRay(
  sim: Simulation,
  origin: Point,
  direction: Point,
  maxDistance: number,
  mask: number,
): RayHit | undefined {
  const { particles, kernel } = sim;
  catchUp(sim);
  // Row 0, which is no particle, stands for the ray.
  writePoint(particles.position, 0, origin);
  writePoint(particles.velocity, 0, direction);
  const distance = kernel.castRay(mask, maxDistance);
  for (const column of [particles.position, particles.velocity]) column.fill(0, 0, sim.dimension);
  if (distance < 0) return undefined;
  const { quads } = sim.scratch;
  const words = sim.store.scratchWords;
  return {
    distance,
    normal: origin.map((_, axis) => quads[Touch.normal / 4 + axis]),
    collider: words[Touch.collider / 4],
    particle: words[Touch.particle / 4],
  };
}
