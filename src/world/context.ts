import { forgetPose } from "../collision/sieve.js";
import { type Point, readPoint } from "../math/vector.js";
import type { KernelModule } from "../state/kernel.js";
import type { Threads } from "../state/sharing.js";
import { createSimulation, type Simulation } from "../state/simulation.js";
import { Drawing } from "../step/drawing.js";
import type { Body } from "./body.js";
import type { Collider } from "./collider.js";
import { EventLog, type WorldEvent } from "./events.js";
import type { Link } from "./link.js";
import type { Particle } from "./particle.js";
import { Graveyard, Roster } from "./roster.js";

/** Freezing alone would let an assignment in a plain script, which is not strict, do nothing in silence. */
const READ_ONLY: ProxyHandler<object> = {
  set(_target, axis) {
    throw new TypeError(
      `Cannot set ${String(axis)}: this vector is a read-only copy. Assign a whole vector to the property instead`,
    );
  },
};

export const readOnly = (fields: object): unknown => new Proxy(Object.freeze(fields), READ_ONLY);

/** What a world's handles share. */
export class Context<V> {
  readonly graveyard = new Graveyard<V>();
  /** A handle for a body's particle is made when it is first asked for, and is the same object from then on. */
  readonly particles = new Roster<V, Particle<V>>(this.graveyard);
  readonly bodies = new Roster<V, Body<V>>(this.graveyard);
  /** By the row of their kind. */
  readonly links = new Roster<V, Link<V>>(this.graveyard);
  /** All but the walls of the bounds. */
  readonly colliders = new Roster<V, Collider<V>>(this.graveyard);
  /** By table. Snapshots number the tables in this order, so new ones go last. */
  readonly rosters = {
    particles: this.particles as Roster<V>,
    bodies: this.bodies as Roster<V>,
    kinds: this.links as Roster<V>,
    colliders: this.colliders as Roster<V>,
    angles: new Roster<V>(this.graveyard),
    attractors: new Roster<V>(this.graveyard),
    hinges: new Roster<V>(this.graveyard),
    sliders: new Roster<V>(this.graveyard),
    grabs: new Roster<V>(this.graveyard),
    followers: new Roster<V>(this.graveyard),
  };
  /** Rises whenever something is given a name. */
  namings = 0;
  /** What `world.version` gives. */
  listVersion = 0;
  /** The bodies and colliders whose `positions` someone has read, and may have kept. */
  readonly watched: (Body<V> | Collider<V>)[] = [];
  readonly events = new EventLog<WorldEvent<V>>();
  private state: { sim: Simulation; drawing: Drawing } | undefined;

  constructor(module: KernelModule, threads?: Threads) {
    const sim = createSimulation(module, threads?.serve(module));
    this.state = { sim, drawing: new Drawing(sim) };
  }

  get isDisposed(): boolean {
    return !this.state;
  }

  get sim(): Simulation {
    return this.live().sim;
  }

  get drawing(): Drawing {
    return this.live().drawing;
  }

  dispose(): void {
    this.state?.sim.crew?.dispose();
    this.state = undefined;
    for (const roster of Object.values(this.rosters)) roster.clear();
    this.watched.length = 0;
  }

  /** After a restore, which may have changed anything that drawing and queries have kept. */
  resetDrawing(): void {
    const state = this.live();
    const { stamp } = state.drawing;
    state.drawing = new Drawing(state.sim);
    state.drawing.stamp = stamp + 1;
    forgetPose(state.sim);
  }

  toVector([x, y, z]: Point): V {
    return readOnly(z === undefined ? { x, y } : { x, y, z }) as V;
  }

  vectorAt(points: Float64Array, row: number): V {
    return this.toVector(readPoint(points, row, this.sim.dimension));
  }

  private live(): { sim: Simulation; drawing: Drawing } {
    if (!this.state) throw new Error("This world was disposed. Make a new World");
    return this.state;
  }
}
