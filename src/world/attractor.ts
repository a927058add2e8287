import { isPointAt, writePoint } from "../math/vector.js";
import { nextSerial } from "../state/simulation.js";
import { stirAttracted } from "../topology/stirring.js";
import * as check from "./check.js";
import type { Context } from "./context.js";
import { Handle, labelChecks } from "./handle.js";
import type { AttractorOptions } from "./options.js";

/** A point that pulls or pushes every particle. */
export class Attractor<V> extends Handle<V> {
  get position(): V {
    return this.context.vectorAt(this.sim.attractors.position, this.row("Attractor.position"));
  }

  set position(value: V) {
    const { sim } = this;
    const row = this.row("Attractor.position");
    const position = check.vector(value, "Attractor.position", sim.dimension);
    if (isPointAt(sim.attractors.position, row, position)) return;
    stirAttracted(sim, row);
    writePoint(sim.attractors.position, row, position);
    stirAttracted(sim, row);
  }

  /** The acceleration at a distance of 1. Negative repels. */
  get strength(): number {
    return this.sim.attractors.strength[this.row("Attractor.strength")];
  }

  set strength(value: number) {
    const row = this.row("Attractor.strength");
    if (check.finite(value, "Attractor.strength") === this.strength) return;
    this.sim.attractors.strength[row] = value;
    stirAttracted(this.sim, row);
  }

  remove(): void {
    const row = this.row("Attractor.remove");
    stirAttracted(this.sim, row);
    this.sim.attractors.release(row);
  }
}

const ATTRACTOR = {
  position: check.vector,
  strength: check.finite,
  falloff: check.whole(0, 2),
  radius: check.nonNegative,
  range: check.unlimited,
  ...labelChecks,
};

export function buildAttractor<V>(context: Context<V>, input: AttractorOptions<V>): Attractor<V> {
  const { sim } = context;
  const { attractors } = sim;
  const options = check.readOptions("addAttractor", input, sim.dimension, ATTRACTOR, ["position", "strength"]);
  const row = attractors.take(nextSerial(sim));
  writePoint(attractors.position, row, options.position);
  attractors.strength[row] = options.strength;
  attractors.falloff[row] = options.falloff ?? 2;
  attractors.radius[row] = options.radius ?? 0;
  attractors.range[row] = options.range ?? Infinity;
  stirAttracted(sim, row);
  return new Attractor(context, "attractors", row, options);
}
