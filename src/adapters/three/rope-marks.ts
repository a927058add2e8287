// How far along the rope, as it was first drawn, each particle is. A texture goes by these marks, so that it stays on
// the rope when that stretches, is reeled or is cut.
import type { Particle, Rope } from "../../3d.js";

export class RopeMarks {
  readonly #marks = new WeakMap<Particle, number>();

  /** One for each particle. Those that are new are measured from their neighbours. */
  of(rope: Rope): Float64Array {
    const lengths = rope.restLengths;
    const particles = Array.from({ length: rope.count }, (_, i) => rope.particle(i));
    // The first particle is left out, since rope runs through it when it is a reel.
    const known = particles.findIndex((particle, i) => i > 0 && this.#marks.has(particle));
    const marks = new Float64Array(particles.length);
    const anchor = Math.max(0, known);
    marks[anchor] = this.#marks.get(particles[anchor]) ?? 0;
    for (let i = anchor - 1; i >= 0; i--) marks[i] = marks[i + 1] - lengths[i];
    for (let i = anchor + 1; i < marks.length; i++) marks[i] = marks[i - 1] + lengths[i - 1];
    particles.forEach((particle, i) => {
      this.#marks.set(particle, marks[i]);
    });
    return marks;
  }
}
