import { ParticleFlag } from "../state/constants.js";
import type { Simulation } from "../state/simulation.js";
import { dissolveGroup } from "./slots.js";
import { stirAll } from "./stirring.js";

const { settling, queued, visited, guided, fresh } = ParticleFlag;

/** Leaves the solvers and the contacts as if everything had just been made, even from the middle of a step. */
export function startAfresh(sim: Simulation): void {
  const { particles, links, angles, groups, zones, search } = sim;
  for (let group = 1; group < groups.count; group++) if (groups.flags[group]) dissolveGroup(sim, group);
  for (const column of [links.group, angles.group, particles.colours, search.chainEnd]) column.fill(0);
  // Memory may have run out while the pairs were being moved to new zones.
  for (const column of [particles.zone, zones.first, zones.rows, search.zoneCount, search.seamRows]) column.fill(0);
  sim.unplacedLinks.length = sim.unplacedAngles.length = 0;
  for (let row = 1; row < links.count; row++) if (links.kind[row]) sim.unplacedLinks.push(row);
  for (let row = 1; row < angles.count; row++) if (angles.serial[row]) sim.unplacedAngles.push(row);
  for (let row = 1; row < particles.count; row++)
    if (particles.serial[row])
      particles.flags[row] = (particles.flags[row] & ~(settling | queued | visited | guided)) | fresh;
  // Sleepers lose their contacts too.
  stirAll(sim);
  sim.searchedVersion = -1;
  sim.colliderTreeIsStale = sim.anyTeleport = true;
}
