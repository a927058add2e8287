import type { Simulation } from "../state/simulation.js";
import { mendSolid } from "../topology/solids.js";

/** Before links are laid out, at the start of a step. */
export function refreshSolids(sim: Simulation): void {
  const { solids, bodies } = sim;
  for (let solid = 1; solid < solids.count; solid++) {
    if (solids.body[solid] && solids.version[solid] !== bodies.version[solids.body[solid]]) mendSolid(sim, solid);
  }
}

/** After `beginStep`, the drives and the damping. */
export function beginSolids({ kernel, solids }: Simulation): void {
  if (solids.used === 0) return;
  kernel.beginSolids(1, solids.count);
  kernel.calmPiles(1, solids.count);
}

/** After `integrate` and the contacts' warm start, before the links. */
export function solveSolids({ kernel, solids }: Simulation): void {
  if (solids.used > 0) kernel.solveSolids(1, solids.count);
}

/** After the links, before the contacts. */
export function finishSolids({ kernel, solids }: Simulation): void {
  if (solids.used > 0) kernel.inflateSkins(1, solids.count);
}
