import type { Simulation } from "../state/simulation.js";

/** Before links are laid out, at the start of a step. */
export function refreshSheets(_sim: Simulation): void {}

/** After `beginStep`, the drives and the damping. */
export function beginSheets(_sim: Simulation): void {}

/** After `integrate` and the contacts' warm start, before the links. `substep` counts from 1. */
export function solveSheets(_sim: Simulation, _substep: number): void {}

/** After the links, before the contacts. */
export function finishSheets(_sim: Simulation, _substep: number): void {}

/** Before a body's particles are removed. */
export function releaseSheets(_sim: Simulation, _body: number): void {}
