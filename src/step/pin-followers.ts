// A moving pin is drawn where the user put it, which is up to a step ahead of everything else. What hangs from it is
// drawn ahead with it, by less the nearer it is to a pin that stays, so that no link looks stretched.
import type { Simulation } from "../state/simulation.js";
import { isMovable, nextLink, otherEnd } from "../topology/adjacency.js";

/** For each particle, its nearest sources and how many links away they are. */
interface Reach {
  sources: Int32Array;
  hops: Int32Array;
}

/** Breadth first from all `sources` at once, keeping the nearest `ranks` of them for each particle. */
function spread(sim: Simulation, sources: number[], ranks: number): Reach {
  const size = ranks * sim.particles.count;
  const reach = { sources: new Int32Array(size), hops: new Int32Array(size) };
  const queue = sources.map((source) => ranks * source);
  for (const source of sources) reach.sources[ranks * source] = source;
  for (const entry of queue) {
    const particle = Math.floor(entry / ranks);
    const source = reach.sources[entry];
    for (let link = sim.particles.firstLink[particle]; link; link = nextLink(sim, link, particle)) {
      const other = otherEnd(sim, link, particle);
      if (!isMovable(sim, other)) continue;
      let place = ranks * other;
      while (place < ranks * (other + 1) && reach.sources[place] && reach.sources[place] !== source) place++;
      if (place === ranks * (other + 1) || reach.sources[place]) continue;
      reach.sources[place] = source;
      reach.hops[place] = reach.hops[entry] + 1;
      queue.push(place);
    }
  }
  return reach;
}

export class PinFollowers {
  /** Two of each for a particle: the drives that it follows, and by how much. */
  private drives = new Int32Array(0);
  private shares = new Float32Array(0);
  /** By drive: from where its pin would be drawn to where it was put. */
  private leads = new Float64Array(0);
  private topologyVersion = -1;
  private stamp = -1;
  private anyLead = false;

  constructor(private readonly sim: Simulation) {}

  /** Returns whether any pin is ahead. */
  update(stamp: number): boolean {
    if (stamp === this.stamp && (!this.anyLead || this.topologyVersion === this.sim.topologyVersion))
      return this.anyLead;
    const { drives, particles, settings, dimension } = this.sim;
    this.stamp = stamp;
    this.anyLead = false;
    if (this.leads.length < drives.count * dimension) this.leads = new Float64Array(drives.capacity * dimension);
    for (let drive = 1; drive < drives.count; drive++) {
      const pin = drives.particle[drive];
      for (let axis = 0; axis < dimension; axis++) {
        const drawn = particles.position[pin * dimension + axis] - settings.lag[0] * particles.offset[4 * pin + axis];
        const lead = drives.moving[drive] ? drives.from[drive * dimension + axis] - drawn : 0;
        this.leads[drive * dimension + axis] = lead;
        this.anyLead ||= lead !== 0;
      }
    }
    if (this.anyLead && this.topologyVersion !== this.sim.topologyVersion) this.assign();
    return this.anyLead;
  }

  shift(particle: number, out: Float32Array | Float64Array | number[], at: number): void {
    const { dimension } = this.sim;
    for (let i = 2 * particle; i < 2 * particle + 2 && this.drives[i]; i++) {
      for (let axis = 0; axis < dimension; axis++)
        out[at + axis] += this.shares[i] * this.leads[this.drives[i] * dimension + axis];
    }
  }

  private assign(): void {
    const { sim } = this;
    const { particles } = sim;
    const moving: number[] = [];
    const staying: number[] = [];
    for (let particle = 1; particle < particles.count; particle++) {
      if (!isMovable(sim, particle)) (sim.drives.moving[particles.drive[particle]] ? moving : staying).push(particle);
    }
    const near = spread(sim, moving, 2);
    const fixed = spread(sim, staying, 1);
    this.drives = near.sources.map((pin) => particles.drive[pin]);
    this.shares = new Float32Array(near.sources.length);
    for (let particle = 1; particle < particles.count; particle++) {
      const first = near.hops[2 * particle];
      const second = near.hops[2 * particle + 1];
      const freedom = fixed.hops[particle] ? fixed.hops[particle] / (fixed.hops[particle] + first) : 1;
      this.shares[2 * particle + 1] = second ? (freedom * first) / (first + second) : 0;
      this.shares[2 * particle] = freedom - this.shares[2 * particle + 1];
    }
    this.topologyVersion = sim.topologyVersion;
  }
}
