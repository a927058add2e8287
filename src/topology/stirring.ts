// What edits call, so that the next step wakes what they touch and does not let it fall asleep.
import { ParticleFlag } from "../state/constants.js";
import type { Simulation } from "../state/simulation.js";
import { Stir } from "../state/sleep-tables.js";

/** Particle 0 is none. */
export function stir({ particles, bodies, vigils, slumber }: Simulation, particle: number): void {
  particles.calm[particle] = 0;
  if (!(particles.flags[particle] & ParticleFlag.asleep)) return;
  vigils.stirred[particles.island[particle]] = 1;
  bodies.nap[particles.body[particle]] = 0;
  slumber.stirs[0] |= Stir.island;
}

/** For a particle that is moved or changed. A pin is in no island with what hangs from it or rests on it. */
export function stirAround(sim: Simulation, particle: number): void {
  const { particles, links, angles } = sim;
  // Nothing falls asleep on a pin that is not calm.
  if (particles.calm[particle]) sim.slumber.stirs[0] |= Stir.support;
  stir(sim, particle);
  for (let link = particles.firstLink[particle]; link; ) {
    stir(sim, links.a[link] + links.b[link] - particle);
    link = links.a[link] === particle ? links.nextAtA[link] : links.nextAtB[link];
  }
  for (let angle = particles.firstAngle[particle]; angle; ) {
    stirAngle(sim, angle);
    const next =
      angles.a[angle] === particle ? angles.nextAtA : angles.b[angle] === particle ? angles.nextAtB : angles.nextAtC;
    angle = next[angle];
  }
}

/** A pin that stays as it is must not pass the edit on to all else that it holds. */
function stirIfMovable(sim: Simulation, particle: number): void {
  if (
    sim.particles.inverseInertia[particle] > 0 ||
    sim.particles.piece[particle] ||
    sim.bodies.rigid[sim.particles.body[particle]]
  )
    stir(sim, particle);
}

export function stirLink(sim: Simulation, link: number): void {
  const a = sim.links.a[link];
  const b = sim.links.b[link];
  const isFixed = sim.particles.inverseInertia[a] + sim.particles.inverseInertia[b] === 0;
  (isFixed ? stir : stirIfMovable)(sim, a);
  (isFixed ? stir : stirIfMovable)(sim, b);
}

export function stirAngle(sim: Simulation, angle: number): void {
  stirIfMovable(sim, sim.angles.a[angle]);
  stirIfMovable(sim, sim.angles.b[angle]);
  stirIfMovable(sim, sim.angles.c[angle]);
}

/** Body 0 is none. */
export function stirBody({ bodies, slumber }: Simulation, body: number): void {
  if (!bodies.serial[body]) return;
  bodies.stirred[body] = 1;
  bodies.nap[body] = 0;
  slumber.stirs[0] |= Stir.body;
}

export function stirHinge(sim: Simulation, hinge: number): void {
  stirBody(sim, sim.rigids.body[sim.hinges.a[hinge]]);
  stirBody(sim, sim.rigids.body[sim.hinges.b[hinge]]);
}

export function stirAll(sim: Simulation): void {
  for (let body = 1; body < sim.bodies.count; body++) stirBody(sim, body);
}

/** After a change of wind or gusts. */
export function stirAirborne(sim: Simulation): void {
  const { bodies, sails } = sim;
  for (let body = 1; body < bodies.count; body++) if (bodies.drag[body] > 0) stirBody(sim, body);
  for (let sail = 1; sail < sails.count; sail++) stirBody(sim, sails.body[sail]);
}

/** Both before and after an attractor changes. */
export function stirAttracted(sim: Simulation, attractor: number): void {
  const { attractors, particles, dimension } = sim;
  const range = attractors.range[attractor];
  if (!sim.settings.sleep[0]) return;
  if (range === Infinity) stirAll(sim);
  for (let particle = 1; range < Infinity && particle < particles.count; particle++) {
    let squared = 0;
    for (let axis = 0; axis < dimension; axis++) {
      const arm = particles.position[particle * dimension + axis] - attractors.position[attractor * dimension + axis];
      squared += arm * arm;
    }
    if (squared <= range * range) stirIfMovable(sim, particle);
  }
}
