// The phases of a step for wind and for followers.
import type { Simulation } from "../state/simulation.js";
import { catchUpTargets } from "../topology/followers.js";
import { refreshSail } from "../topology/sails.js";
import { isBodyAwake } from "./sleep.js";

/** Before links are laid out, at the start of a step. */
export function refreshAir(sim: Simulation): void {
  const { sails, followers } = sim;
  for (let sail = 1; sail < sails.count; sail++) refreshSail(sim, sail);
  if (followers.used > 0 && sim.settings.stepStart[0] === 0) catchUpTargets(sim);
  for (let follower = 1; follower < followers.count; follower++)
    if (isBodyAwake(sim, followers.body[follower])) sim.kernel.aimTargets(follower);
}

/** In every step, even one that all sleeps through. */
export function driftAir({ air, settings, dimension }: Simulation): void {
  for (let axis = 0; axis < dimension; axis++) air.drift[axis] += settings.wind[axis] * settings.timeStep[0];
}

/** After `beginStep`, the drives and the damping. */
export function beginAir(sim: Simulation): void {
  const { kernel, sails, followers } = sim;
  for (let sail = 1; sail < sails.count; sail++) if (isBodyAwake(sim, sails.body[sail])) kernel.blow(sail);
  for (let follower = 1; follower < followers.count; follower++)
    if (isBodyAwake(sim, followers.body[follower])) kernel.carryAir(follower);
}

/** Both before the links, so that they share the load, and after, so that the limits hold. `substep` counts from 1. */
export function solveAir(sim: Simulation, substep: number): void {
  const { kernel, followers } = sim;
  for (let follower = 1; follower < followers.count; follower++)
    if (isBodyAwake(sim, followers.body[follower])) kernel.holdToTargets(follower, substep);
}
