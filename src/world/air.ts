import type { Simulation } from "../state/simulation.js";
import type * as check from "./check.js";

// biome-ignore lint/suspicious/noEmptyInterface: to be filled
export interface AirOptions {}

export const airChecks = {};

/** For every new body. */
export function setAir(_sim: Simulation, _body: number, _options: check.Checked<typeof airChecks>): void {}
