// Positions for drawing. They lag the simulation by up to a step, so that motion is smooth at any frame rate.
import { listLength } from "../state/heap.js";
import type { Simulation } from "../state/simulation.js";
import { particleList } from "../topology/bodies.js";
import { PinFollowers } from "./pin-followers.js";

/** Particles that go through the scratch at a time. */
const BATCH = 1024;

export class Drawing {
  /** Rises whenever drawn positions may have changed. */
  stamp = 0;
  /** How many of those rises were the end of a frame, which leaves a sleeping body as it is. */
  frames = 0;
  private viewed: Float32Array | undefined;
  private readonly views = new Map<number, Float32Array>();
  private readonly followers: PinFollowers;

  constructor(private readonly sim: Simulation) {
    this.followers = new PinFollowers(sim);
  }

  /** Packs a body's drawn positions into `out`. */
  fill(body: number, out: Float32Array): void {
    const { sim } = this;
    const list = particleList(sim, body);
    const count = listLength(sim, list);
    sim.scratch.fit(Math.min(count, BATCH) + 1);
    for (let from = 0; from < count; from += BATCH) {
      const to = Math.min(count, from + BATCH);
      sim.kernel.drawParticles(list, sim.scratch.quads.byteOffset, from, to);
      out.set(this.scratchView((to - from) * sim.dimension), from * sim.dimension);
    }
    if (!this.followers.update(this.stamp)) return;
    for (let i = 0; i < count; i++) this.followers.shift(sim.heap.words[4 * list + i], out, i * sim.dimension);
  }

  /** One particle's drawn position, in double precision. */
  point(particle: number): number[] {
    const out: number[] = [];
    this.writePoint(particle, out, 0);
    return out;
  }

  writePoint(particle: number, out: Float32Array | Float64Array | number[], at: number): void {
    const { particles, settings, dimension } = this.sim;
    for (let axis = 0; axis < dimension; axis++) {
      const behind = settings.origin[axis] + settings.lag[0] * particles.offset[4 * particle + axis];
      out[at + axis] = particles.position[dimension * particle + axis] - behind;
    }
    if (this.followers.update(this.stamp)) this.followers.shift(particle, out, at);
  }

  /** The start of the scratch. Kept, because making a view allocates. */
  private scratchView(length: number): Float32Array {
    const { quads } = this.sim.scratch;
    if (quads !== this.viewed) this.views.clear();
    this.viewed = quads;
    let view = this.views.get(length);
    if (!view) {
      view = quads.subarray(0, length);
      this.views.set(length, view);
    }
    return view;
  }
}
