import { Full } from "../state/constants.js";
import type { Simulation } from "../state/simulation.js";

const TABLES = ["pairs", "footings", "bodyContacts", "colliderContacts", "known"] as const;

/** The kernels cannot allocate, so they return `Full` bits. Grows those tables, and returns whether there were any. */
export function makeRoom(sim: Simulation, full: number): boolean {
  if (!full) return false;
  for (const name of TABLES) if (full & Full[name]) sim[name].fit(2 * sim[name].capacity);
  if (full & Full.known) sim.kernel.rememberAll();
  return true;
}
