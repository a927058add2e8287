// The last resort, for a step that runs out of memory or of numbers. Positions are committed only as a step ends, so
// until then it can be given up.
import { readPoint } from "../math/vector.js";
import { ParticleFlag } from "../state/constants.js";
import { recountHeap } from "../state/heap.js";
import type { Simulation } from "../state/simulation.js";
import { isMovable } from "../topology/adjacency.js";
import { startAfresh } from "../topology/afresh.js";
import { particlesOf } from "../topology/bodies.js";
import { setVelocity, updateInertia } from "../topology/edits.js";

const UNSOUND = new Error("A particle is not finite");

/** Ends the step that `contained` is running if any particle has gone wrong. */
export function checkSoundness({ kernel, particles }: Simulation): void {
  if (!kernel.isSound(1, particles.count)) throw UNSOUND;
}

/**
 * What is not finite spreads fast, through contacts and shared pins. So a step that fails is run again `isWatched`,
 * with a check after every phase, and only the first bodies to fail are frozen.
 */
export function contained(sim: Simulation, simulate: (sim: Simulation, isWatched: boolean) => void): void {
  for (let isWatched = false; ; isWatched = true) {
    try {
      simulate(sim, isWatched);
      return;
    } catch (error) {
      const culprits = error === UNSOUND && isWatched ? unsoundBodies(sim) : undefined;
      abandonStep(sim);
      if (error !== UNSOUND) throw error;
      if (culprits?.size === 0) return;
      for (const body of culprits ?? []) freeze(sim, body);
    }
  }
}

function unsoundBodies(sim: Simulation): Set<number> {
  const found = new Set<number>();
  for (let particle = 1; particle < sim.particles.count; particle++)
    if (isMovable(sim, particle) && !sim.kernel.isSound(particle, particle + 1))
      found.add(sim.particles.body[particle]);
  return found;
}

function freeze(sim: Simulation, body: number): void {
  for (const particle of particlesOf(sim, body)) {
    sim.particles.flags[particle] |= ParticleFlag.pinned;
    updateInertia(sim, particle);
  }
  sim.frozenBodies.push(body);
}

function abandonStep(sim: Simulation): void {
  const { particles, links, angles, hinges, spots, solids } = sim;
  recountHeap(sim);
  startAfresh(sim);
  sim.tethers.version.fill(0);
  const { offset, start, before, move, kick, course, bracing } = particles;
  const impulses = [links.slotOrTension, angles.impulse, hinges.work, spots.gradient, solids.push, solids.freeFlow];
  for (const column of [offset, start, before, move, kick, course, bracing, ...impulses]) column.fill(0);
  for (const { layout } of sim.store.ordered) {
    for (const { view } of layout)
      if (!(view instanceof Int32Array)) for (let i = 0; i < view.length; i++) view[i] ||= 0;
  }
  for (let particle = 1; particle < particles.count; particle++)
    setVelocity(sim, particle, readPoint(particles.velocity, particle, sim.dimension));
}
