// Particles that slide along ropes. The kernel moves each from one particle of its rope to the next.
import { distanceBetween } from "../math/vector.js";
import { BodyType, ParticleFlag } from "../state/constants.js";
import { nextSerial, type Simulation } from "../state/simulation.js";
import { particlesOf } from "../topology/bodies.js";
import { stir } from "../topology/stirring.js";

function nearestOn(sim: Simulation, rope: number, particle: number): number {
  const distanceTo = (other: number): number => distanceBetween(sim.particles.position, particle, other, sim.dimension);
  return particlesOf(sim, rope).reduce((best, other) => (distanceTo(other) < distanceTo(best) ? other : best));
}

export function addSlider(sim: Simulation, particle: number, rope: number): number {
  const { sliders } = sim;
  const slider = sliders.take(nextSerial(sim));
  sliders.particle[slider] = particle;
  sliders.rope[slider] = rope;
  sliders.anchor[slider] = nearestOn(sim, rope, particle);
  stir(sim, sliders.anchor[slider]);
  noteEdit(sim, particle);
  return slider;
}

export function removeSlider(sim: Simulation, slider: number): void {
  noteEdit(sim, sim.sliders.particle[slider]);
  sim.sliders.release(slider);
}

function noteEdit(sim: Simulation, particle: number): void {
  stir(sim, particle);
  sim.particles.flags[particle] |= ParticleFlag.fresh;
  sim.searchedVersion = -1;
}

/** After edits. A slider stays with the piece of a cut rope that it was on, and goes if that has no segment. */
export function checkSliders(sim: Simulation): void {
  const { sliders, bodies } = sim;
  for (let slider = 1; slider < sliders.count; slider++) {
    if (!sliders.serial[slider]) continue;
    const rope = sim.particles.body[sliders.anchor[slider]];
    sliders.rope[slider] = rope;
    if (bodies.type[rope] !== BodyType.rope || particlesOf(sim, rope).length < 2) removeSlider(sim, slider);
  }
}

export function removeFallenSliders(sim: Simulation): void {
  const { sliders } = sim;
  for (let slider = 1; slider < sliders.count; slider++) {
    if (sliders.serial[slider] && !sliders.anchor[slider]) removeSlider(sim, slider);
  }
}
