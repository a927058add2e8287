import { type Point, readPoint } from "../math/vector.js";
import type { KernelModule } from "../state/kernel.js";
import { createSimulation, type Simulation } from "../state/simulation.js";
import { Drawing } from "../step/drawing.js";
import type { Body } from "./body.js";
import type { Collider } from "./collider.js";
import { EventLog, type WorldEvent } from "./events.js";
import type { Handle } from "./handle.js";
import type { Link } from "./link.js";
import type { Particle } from "./particle.js";

/** Freezing alone would let an assignment in a plain script, which is not strict, do nothing in silence. */
const READ_ONLY: ProxyHandler<object> = {
  set(_target, axis) {
    throw new TypeError(
      `Cannot set ${String(axis)}: this vector is a read-only copy. Assign a whole vector to the property instead`,
    );
  },
};

export const readOnly = (fields: object): unknown => new Proxy(Object.freeze(fields), READ_ONLY);

export type Listed = "angles" | "attractors" | "hinges" | "sliders";

/** What a world's handles share. */
export class Context<V> {
  /** By row. A handle is made when it is first asked for, and is the same object from then on. */
  readonly particles = new Map<number, Particle<V>>();
  readonly bodies = new Map<number, Body<V>>();
  /** By the row of their kind. */
  readonly links = new Map<number, Link<V>>();
  /** All but the walls of the bounds. */
  readonly colliders = new Map<number, Collider<V>>();
  /** By row, with some that have been removed. */
  readonly listed: Record<Listed, Map<number, Handle<V>>> = {
    angles: new Map(),
    attractors: new Map(),
    hinges: new Map(),
    sliders: new Map(),
  };
  /** The bodies and colliders whose `positions` someone has read, and may have kept. */
  readonly watched: (Body<V> | Collider<V>)[] = [];
  readonly events = new EventLog<WorldEvent<V>>();
  private state: { sim: Simulation; drawing: Drawing } | undefined;

  constructor(module: KernelModule) {
    const sim = createSimulation(module);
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
    this.state = undefined;
    for (const handles of [this.particles, this.bodies, this.links, this.colliders]) handles.clear();
    for (const handles of Object.values(this.listed)) handles.clear();
    this.watched.length = 0;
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
