// The particles whose bodies pass through a collider.

import { ColliderFlag } from "../state/constants.js";
import { free, heapUnits, readList, reserveHeap, storeList } from "../state/heap.js";
import type { Simulation } from "../state/simulation.js";

export function setIgnored(sim: Simulation, collider: number, particles: readonly number[]): void {
  const { colliders } = sim;
  if (particles.length === 0 && !colliders.ignored[collider]) return;
  reserveHeap(sim, 2 * heapUnits(particles.length));
  const lists = { ignored: particles, ignoredSerials: particles.map((particle) => sim.particles.serial[particle]) };
  for (const key of ["ignored", "ignoredSerials"] as const) {
    free(sim, colliders[key][collider]);
    const block = particles.length > 0 ? storeList(sim, lists[key]) : 0;
    colliders[key][collider] = block;
  }
  // Its contacts have to be found again.
  colliders.flags[collider] |= ColliderFlag.fresh;
  sim.anyTeleport = true;
  sim.searchedVersion = -1;
}

/** Those that have not been removed since. */
export function ignoredBy(sim: Simulation, collider: number): number[] {
  const serials = readList(sim, sim.colliders.ignoredSerials[collider]);
  return [...readList(sim, sim.colliders.ignored[collider])].filter(
    (row, i) => sim.particles.serial[row] === serials[i],
  );
}
