import { nextSerial } from "../state/simulation.js";
import { attachAngle } from "../topology/adjacency.js";
import { removeAngle } from "../topology/edits.js";
import { stirAngle } from "../topology/stirring.js";
import { turnAt } from "../topology/turn.js";
import * as check from "./check.js";
import type { Context } from "./context.js";
import { Handle, labelChecks } from "./handle.js";
import { checkRoom } from "./limits.js";
import type { AngleOptions } from "./options.js";
import { type Particle, particleAt, rowOfParticle } from "./particle.js";

const radians: check.Check<number> = (value, where, dimension) => {
  const lowest = dimension === 2 ? -2 * Math.PI : 0;
  const highest = dimension === 2 ? 2 * Math.PI : Math.PI;
  const isInRange = typeof value === "number" && value >= lowest && value <= highest;
  return isInRange ? value : check.refuse(where, `in radians, from ${dimension === 2 ? "-2π to 2π" : "0 to π"}`, value);
};

/** A constraint on the turn at the middle one of three particles. */
export class Angle<V> extends Handle<V> {
  /** The three that it was made with. */
  get particles(): Particle<V>[] {
    const { a, b, c } = this.sim.angles;
    return [a, b, c].map((column) => particleAt(this.context, column[this.row("Angle.particles")]));
  }

  /** The turn now, in radians: 0 is straight. */
  get current(): number {
    const { angles } = this.sim;
    const row = this.row("Angle.current");
    return turnAt(this.sim, angles.a[row], angles.b[row], angles.c[row]);
  }

  /** The rest angle. */
  get angle(): number {
    return this.sim.angles.rest[this.row("Angle.angle")];
  }

  set angle(value: number) {
    const { angles, dimension } = this.sim;
    const row = this.row("Angle.angle");
    if (radians(value, "Angle.angle", dimension) === angles.rest[row]) return;
    stirAngle(this.sim, row);
    angles.rest[row] = value;
    if (angles.min[row] === angles.max[row]) angles.min[row] = angles.max[row] = value;
    this.sim.displacedAngles.push(row);
  }

  remove(): void {
    removeAngle(this.sim, this.row("Angle.remove"));
  }
}

const ANGLE = {
  angle: radians,
  stiffness: check.stiffness,
  damping: check.nonNegative,
  min: radians,
  max: radians,
  ...labelChecks,
};

export function buildAngle<V>(context: Context<V>, joints: Particle<V>[], input: AngleOptions): Angle<V> {
  const { sim } = context;
  const { angles, dimension } = sim;
  const [a, b, c] = ["first", "second", "third"].map((place, i) =>
    rowOfParticle(context, joints[i], `addAngle: the ${place} particle`),
  );
  if (new Set([a, b, c]).size < 3) throw new Error("addAngle: a particle is given twice. Use three different ones");
  const options = check.readOptions("addAngle", input, dimension, ANGLE);
  const hasLimits = options.min !== undefined || options.max !== undefined;
  const { min = hasLimits ? -Math.PI : -Infinity, max = hasLimits ? Math.PI : Infinity } = options;
  if (min > max) check.refuse("addAngle: min", `at most max (${max})`, min);
  const { stiffness = hasLimits ? 0 : Infinity, angle = Math.min(Math.max(turnAt(sim, a, b, c), min), max) } = options;
  checkRoom(sim, "addAngle", 0, 0, 1);

  const row = angles.take(nextSerial(sim));
  const isRigid = stiffness === Infinity;
  angles.a[row] = a;
  angles.b[row] = b;
  angles.c[row] = c;
  angles.rest[row] = angle;
  // A 3D joint cannot turn less than not at all.
  angles.min[row] = isRigid ? angle : dimension === 3 && min <= 0 && max > 0 ? -Infinity : min;
  angles.max[row] = isRigid ? angle : max;
  angles.stiffness[row] = isRigid ? 0 : stiffness;
  angles.damping[row] = options.damping ?? 0;
  attachAngle(sim, row);
  sim.unplacedAngles.push(row);
  sim.displacedAngles.push(row);
  return new Angle(context, "angles", row, options);
}
