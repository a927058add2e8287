import type { Simulation } from "../state/simulation.js";

/** Before links are laid out, at the start of a step. */
export function refreshAir(_sim: Simulation): void {}

/** After `beginStep`, the drives and the damping. */
export function beginAir(_sim: Simulation): void {}

/** After `integrate` and the contacts' warm start, before the links. `substep` counts from 1. */
export function solveAir(_sim: Simulation, _substep: number): void {}

/** After the links, before the contacts. */
export function finishAir(_sim: Simulation, _substep: number): void {}

/** Before a body's particles are removed. */
export function releaseAir(_sim: Simulation, _body: number): void {}
