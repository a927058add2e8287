import { composed, fromAngle, IDENTITY, inverse, rotate } from "../math/rotation.js";
import { dot, minus, normalised, plus, readPoint, times, writePoint } from "../math/vector.js";
import { nextSerial } from "../state/simulation.js";
import { removeHinge } from "../topology/rigids.js";
import { stirHinge } from "../topology/stirring.js";
import * as check from "./check.js";
import type { Context } from "./context.js";
import { Handle, labelChecks, rowOf } from "./handle.js";
import type { Labels } from "./options.js";
import { Rigid } from "./rigid.js";

/** Angles are the first body's turn against the second since the hinge was made. */
export interface HingeOptions<V> extends Labels {
  /** Where they are joined, in the world. */
  point: V;
  /** The place on the second body that is drawn to `point`, if they are not together yet. Default `point`. */
  otherPoint?: V;
  /** In 3D, what they turn about. Default none: they turn every way, and there are no limits or motor. */
  axis?: V;
  /** The radians that it counts as having turned already. Default 0. */
  angle?: number;
  /** A hard lower limit, in radians. Default none. */
  min?: number;
  /** A hard upper limit, in radians. Default none. */
  max?: number;
  /** A motor's radians a second. Default 0. */
  speed?: number;
  /**
   * Force times length: the most that the motor gives. With no `speed` it is friction. Default 0, or `Infinity` with a
   * `speed`.
   */
  maxTorque?: number;
}

/** Joins two rigid bodies, which then do not collide with each other. */
export class Hinge<V> extends Handle<V> {
  get a(): Rigid<V> {
    return this.#body("a") as Rigid<V>;
  }

  /** `undefined` for the world. */
  get b(): Rigid<V> | undefined {
    return this.#body("b");
  }

  /** The options that would make it again with its bodies as they lie now. */
  get placement(): { point: V; otherPoint: V; axis?: V; angle?: number } {
    const { context } = this;
    const { hinges, dimension } = this.sim;
    const row = this.row("Hinge.placement");
    const a = this.a.pose("Hinge.placement");
    const b = this.b?.pose("Hinge.placement") ?? {
      position: readPoint(hinges.anchor, row, dimension),
      rotation: IDENTITY,
    };
    const quad = (column: Float32Array, length: number): number[] => [...column.subarray(4 * row, 4 * row + length)];
    const point = context.toVector(plus(a.position, rotate(a.rotation, quad(hinges.pointA, dimension))));
    const otherPoint = context.toVector(
      this.b ? plus(b.position, rotate(b.rotation, quad(hinges.pointB, dimension))) : b.position,
    );
    const axis = quad(hinges.axis, 3);
    if (dot(axis, axis) === 0) return { point, otherPoint };
    // `angle` is from the start of the last substep, and gives only the whole turns here.
    const turn = composed(composed(inverse(b.rotation), a.rotation), quad(hinges.twist, 4));
    const part = 2 * this.sim.kernel.atan2(dot(axis, turn), turn[3]);
    const angle = part - 2 * Math.PI * Math.round((part - this.angle) / (2 * Math.PI));
    return { point, otherPoint, angle, ...(dimension === 3 && { axis: context.toVector(rotate(b.rotation, axis)) }) };
  }

  /** Radians, counting whole turns. */
  get angle(): number {
    return this.sim.hinges.angle[this.row("Hinge.angle")];
  }

  get speed(): number {
    return this.sim.hinges.speed[this.row("Hinge.speed")];
  }

  set speed(value: number) {
    this.#setMotor("speed", this.row("Hinge.speed"), check.finite(value, "Hinge.speed"));
  }

  get maxTorque(): number {
    return this.sim.hinges.maxTorque[this.row("Hinge.maxTorque")];
  }

  set maxTorque(value: number) {
    this.#setMotor("maxTorque", this.row("Hinge.maxTorque"), check.unlimited(value, "Hinge.maxTorque"));
  }

  remove(): void {
    removeHinge(this.sim, this.row("Hinge.remove"));
  }

  #setMotor(key: "speed" | "maxTorque", row: number, value: number): void {
    const { axis } = this.sim.hinges;
    if (value !== 0 && !(axis[4 * row] || axis[4 * row + 1] || axis[4 * row + 2]))
      throw new TypeError(`Hinge.${key}: a motor turns about an axis, and this hinge has none. Give addHinge one`);
    if (this.sim.hinges[key][row] !== Math.fround(value)) stirHinge(this.sim, row);
    this.sim.hinges[key][row] = value;
  }

  #body(end: "a" | "b"): Rigid<V> | undefined {
    const { hinges, rigids } = this.sim;
    return this.context.bodies.get(rigids.body[hinges[end][this.row(`Hinge.${end}`)]]) as Rigid<V> | undefined;
  }
}

const FLAT_HINGE = {
  point: check.vector,
  otherPoint: check.vector,
  angle: check.finite,
  min: check.finite,
  max: check.finite,
  speed: check.finite,
  maxTorque: check.unlimited,
  ...labelChecks,
};
const HINGE = { ...FLAT_HINGE, axis: check.direction };

export function buildHinge<V>(
  context: Context<V>,
  a: Rigid<V>,
  b: Rigid<V> | undefined,
  input: HingeOptions<V>,
): Hinge<V> {
  const { sim } = context;
  const { hinges, dimension } = sim;
  const first = rowOf(context, a, Rigid, "Rigid", "addHinge: the first body");
  const second = b === undefined ? 0 : rowOf(context, b, Rigid, "Rigid", "addHinge: the second body");
  if (first === second) throw new Error("addHinge: both are the same body. Join two different ones");
  const options = check.readOptions(
    "addHinge",
    input,
    dimension,
    (dimension === 2 ? FLAT_HINGE : HINGE) as typeof HINGE,
    ["point"],
  );
  const { point, min = -Infinity, max = Infinity, speed, maxTorque = speed === undefined ? 0 : Infinity } = options;
  const { otherPoint = point, angle = 0 } = options;
  if (min > max) check.refuse("addHinge: min", `at most max (${max})`, min);
  const axis = dimension === 2 ? [0, 0, 1] : options.axis && normalised(options.axis);
  if (!axis && (max - min < Infinity || maxTorque > 0 || angle || (options.min ?? options.max) !== undefined))
    throw new TypeError("addHinge: limits and motors turn about an axis. Give one");

  const poseA = a.pose("addHinge");
  const poseB = b?.pose("addHinge") ?? { position: times(point, 0), rotation: IDENTITY };
  const hinge = hinges.take(nextSerial(sim));
  hinges.a[hinge] = sim.bodies.rigid[first];
  hinges.b[hinge] = sim.bodies.rigid[second];
  writePoint(hinges.anchor, hinge, otherPoint);
  hinges.pointA.set(rotate(inverse(poseA.rotation), minus(point, poseA.position)), 4 * hinge);
  hinges.pointB.set(rotate(inverse(poseB.rotation), minus(otherPoint, poseB.position)), 4 * hinge);
  if (axis) hinges.axis.set(rotate(inverse(poseB.rotation), axis), 4 * hinge);
  const [, , sine, cosine] = fromAngle(angle);
  const turned = composed([...times(axis ?? [0, 0, 0], sine), cosine], poseB.rotation);
  hinges.twist.set(composed(inverse(poseA.rotation), turned), 4 * hinge);
  hinges.angle[hinge] = angle;
  hinges.min[hinge] = min;
  hinges.max[hinge] = max;
  hinges.speed[hinge] = speed ?? 0;
  hinges.maxTorque[hinge] = maxTorque;
  stirHinge(sim, hinge);
  sim.searchedVersion = -1;
  return new Hinge(context, "hinges", hinge, options);
}
