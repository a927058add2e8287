// The options for air: a body's terminal speed, and a world's gusts.
import { type Dimension, norm, readPoint } from "../math/vector.js";
import { BodyType } from "../state/constants.js";
import type { Simulation } from "../state/simulation.js";
import { particlesOf } from "../topology/bodies.js";
import { stirAirborne } from "../topology/stirring.js";
import * as check from "./check.js";

export interface AirOptions {
  /**
   * The speed at which it falls flat through still air, under the gravity that it is made in. The lower this is, the
   * more it feels the wind. Default `Infinity`; but cloth that is given neither this nor `drag` catches the wind
   * as light fabric does, and feels still air only faintly.
   */
  terminalSpeed?: number;
}

export interface Gusts {
  /** The most that they add on any axis, as a share of the wind's speed. Default 0.5. */
  strength?: number;
  /** About the width of a gust. Default: twice the distance of a second's fall, which is 9.81 in metres. */
  size?: number;
  /** A whole number. Default 0. */
  seed?: number;
}

/** By default a cloth catches the wind as if its terminal speed squared were gravity times this many breadths. */
const BREADTHS = { 2: 2, 3: 1 };

export const airChecks = {
  terminalSpeed: (value: unknown, where: string): number => (value === Infinity ? value : check.positive(value, where)),
};

/** With no gravity there is nothing to tell the units by, so they are taken for metres. */
const gravityOf = ({ settings, dimension }: Simulation): number =>
  norm(readPoint(settings.gravity, 0, dimension)) || 9.81;

/** The side of a square with the same spread about its middle. */
function breadthOf(sim: Simulation, body: number): number {
  const { dimension, particles } = sim;
  const members = particlesOf(sim, body);
  let variance = 0;
  for (let axis = 0; axis < dimension; axis++) {
    let sum = 0;
    let squares = 0;
    for (let i = 0; i < members.length; i++) {
      const arm = particles.position[members[i] * dimension + axis] - particles.position[members[0] * dimension + axis];
      sum += arm;
      squares += arm * arm;
    }
    variance += (squares - (sum * sum) / members.length) / members.length;
  }
  return Math.sqrt(6 * variance) || 0;
}

/** For every new body. */
export function setAir(
  sim: Simulation,
  body: number,
  { terminalSpeed: speed, drag }: check.Checked<typeof airChecks> & { drag?: number },
): void {
  const { sails, bodies } = sim;
  if (speed === Infinity || (!speed && (drag !== undefined || bodies.type[body] !== BodyType.cloth))) return;
  const size = breadthOf(sim, body);
  const weight = gravityOf(sim) * (Math.abs(bodies.gravityScale[body]) || 1);
  const sail = sails.take(body);
  sails.size[sail] = size;
  sails.needsWind[sail] = Number(!speed);
  // `drag` bears some of the weight.
  sails.resistance[sail] = speed
    ? Math.max(0, weight / speed - bodies.drag[body]) / speed
    : 1 / (BREADTHS[sim.dimension] * size || Infinity);
}

const GUSTS = { strength: check.between(0, 10), size: check.positive, seed: check.bits };

export const readGusts = (value: unknown, where: string, dimension: Dimension): Gusts =>
  check.readOptions(where, value, dimension, GUSTS);

export function setGusts(sim: Simulation, gusts: Gusts | undefined): void {
  const { air } = sim;
  const before = gustsOf(sim);
  air.gustStrength[0] = gusts ? (gusts.strength ?? 0.5) : 0;
  air.gustSize[0] = gusts ? (gusts.size ?? gravityOf(sim)) : 0;
  air.gustSeed[0] = gusts?.seed ?? 0;
  if (JSON.stringify(before) !== JSON.stringify(gustsOf(sim))) stirAirborne(sim);
}

export function gustsOf({ air }: Simulation): Readonly<Required<Gusts>> | undefined {
  if (!air.gustSize[0]) return undefined;
  return Object.freeze({ strength: air.gustStrength[0], size: air.gustSize[0], seed: air.gustSeed[0] });
}
