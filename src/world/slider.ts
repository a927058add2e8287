import { addSlider, removeSlider } from "../collision/sliders.js";
import type { Context } from "./context.js";
import { Handle, rowOf } from "./handle.js";
import { type Particle, particleAt, rowOfParticle } from "./particle.js";
import { Rope } from "./rope.js";

/** Holds a particle on a rope, along which it is free. It is removed when the particle runs off a loose end. */
export class Slider<V> extends Handle<V> {
  get particle(): Particle<V> {
    return particleAt(this.context, this.sim.sliders.particle[this.row("Slider.particle")]);
  }

  /** After a cut, the piece that it is on. */
  get rope(): Rope<V> {
    const { sliders, particles } = this.sim;
    return this.context.bodies.get(particles.body[sliders.anchor[this.row("Slider.rope")]]) as Rope<V>;
  }

  /** Lets the particle go. */
  remove(): void {
    removeSlider(this.sim, this.row("Slider.remove"));
  }
}

export function buildSlider<V>(context: Context<V>, particle: Particle<V>, rope: Rope<V>): Slider<V> {
  const { sim } = context;
  const rider = rowOfParticle(context, particle, "addSlider: particle");
  const line = rowOf(context, rope, Rope, "Rope", "addSlider: rope");
  if (sim.particles.body[rider] === line)
    throw new Error("addSlider: the particle is part of that rope. Link a particle of its own to it, and slide that");
  if (rope.count < 2) throw new Error("addSlider: this rope has no segment left to slide along");
  return new Slider(context, "sliders", addSlider(sim, rider, line));
}
