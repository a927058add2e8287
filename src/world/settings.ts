// A world's settings: their checks, and those that take more than an assignment to change.
import { setBounds as setWalls } from "../collision/colliders.js";
import { type Dimension, isPointAt, writePoint } from "../math/vector.js";
import { ParticleFlag } from "../state/constants.js";
import type { Threads } from "../state/sharing.js";
import { type Simulation, substepTime } from "../state/simulation.js";
import { updateDrag } from "../topology/bodies.js";
import { dissolveGroup } from "../topology/slots.js";
import { stirAll } from "../topology/stirring.js";
import { readGusts } from "./air.js";
import * as check from "./check.js";
import { DEFAULT_FRICTION } from "./material.js";

const BOUNDS = { min: check.vector, max: check.vector, restitution: check.between(0, 1), friction: check.nonNegative };

export function readBounds(value: unknown, where: string, dimension: Dimension) {
  const bounds = check.readOptions(where, value, dimension, BOUNDS, ["min", "max"]);
  if (bounds.min.some((low, axis) => low >= bounds.max[axis]))
    throw new RangeError(`${where}: min must be below max on every axis`);
  return bounds;
}

function readThreads(value: unknown, where: string): Threads {
  if (!(value as Threads | null)?.serve) check.refuse(where, "the result of `await startThreads()`", value);
  return value as Threads;
}

export const WORLD = {
  gravity: check.vector,
  wind: check.vector,
  gusts: readGusts,
  origin: check.vector,
  timeStep: check.between(1e-5, 1),
  substeps: check.whole(1, 1000),
  iterations: check.whole(1, 100),
  sleep: check.flag,
  bounds: readBounds,
  threads: readThreads,
};

export function setBounds(sim: Simulation, bounds: ReturnType<typeof readBounds> | undefined): void {
  const { settings } = sim;
  const walls = bounds && { restitution: 0, friction: DEFAULT_FRICTION, ...bounds };
  const isSame = walls
    ? settings.bounded[0] &&
      isPointAt(settings.boundsMin, 0, walls.min) &&
      isPointAt(settings.boundsMax, 0, walls.max) &&
      settings.boundsRestitution[0] === Math.fround(walls.restitution) &&
      settings.boundsFriction[0] === Math.fround(walls.friction)
    : !settings.bounded[0];
  if (isSame) return;
  settings.bounded[0] = Number(walls !== undefined);
  if (walls) {
    writePoint(settings.boundsMin, 0, walls.min);
    writePoint(settings.boundsMax, 0, walls.max);
    settings.boundsRestitution[0] = walls.restitution;
    settings.boundsFriction[0] = walls.friction;
  }
  setWalls(sim, walls);
}

/** Moves and impulses are stored for one length of substep, so they have to follow it. */
export function setTiming(sim: Simulation, key: "timeStep" | "substeps", value: number): void {
  if (WORLD[key](value, `World.${key}`) === sim.settings[key][0]) return;
  for (let group = sim.groups.count - 1; group > 0; group--) if (sim.groups.flags[group]) dissolveGroup(sim, group);
  for (let particle = 1; particle < sim.particles.count; particle++) {
    if (sim.particles.serial[particle]) sim.particles.flags[particle] |= ParticleFlag.fresh;
  }
  stirAll(sim);
  sim.hinges.work.fill(0);
  sim.anyTeleport = true;
  const before = substepTime(sim);
  sim.settings[key][0] = value;
  sim.settings.backlog[0] = Math.min(sim.settings.backlog[0], sim.settings.timeStep[0]);
  const scale = substepTime(sim) / before;
  const { move, velocity, count } = sim.particles;
  for (let i = 0; i < count * sim.dimension; i++) {
    // What `move` holds beyond the velocity is half a kick, which goes with the substep squared.
    const at = 4 * Math.floor(i / sim.dimension) + (i % sim.dimension);
    move[at] = scale * (velocity[i] * before + scale * (move[at] - velocity[i] * before));
  }
  for (let body = 1; body < sim.bodies.count; body++) if (sim.bodies.serial[body]) updateDrag(sim, body);
}
