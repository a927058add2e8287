import { minus, readPoint } from "../math/vector.js";
import { ParticleFlag } from "../state/constants.js";
import { substepTime } from "../state/simulation.js";
import { isParticleAsleep } from "../step/sleep.js";
import { isMovable } from "../topology/adjacency.js";
import { removeBody } from "../topology/bodies.js";
import { reconsider, setRadius, setVelocity, teleport, updateInertia } from "../topology/edits.js";
import { stir, stirAround } from "../topology/stirring.js";
import { attach, attachmentOf, reattach, targetOf, unpin } from "./attachments.js";
import type { Body } from "./body.js";
import * as check from "./check.js";
import { Collider } from "./collider.js";
import type { Context } from "./context.js";
import { driveOf, driveTo } from "./drives.js";
import { Handle, rowOf } from "./handle.js";

/** A change of mass by more than this factor may call for another solver. */
const LARGE_MASS_CHANGE = 4;

export class Particle<V> extends Handle<V> {
  /** @internal The body that it was first found in. */
  readonly owner: Body<V> | undefined;

  /** @internal */
  constructor(context: Context<V>, row: number) {
    super(context, "particles", row);
    this.owner = context.bodies.get(context.sim.particles.body[row]);
  }

  /** Marks a library's scaffolding: `world.particles` leaves it out, and `world.links` and cuts leave out its links. */
  get hidden(): boolean {
    return (this.sim.particles.flags[this.row("Particle.hidden")] & ParticleFlag.hidden) !== 0;
  }

  set hidden(value: boolean) {
    const { flags } = this.sim.particles;
    const row = this.row("Particle.hidden");
    flags[row] = value ? flags[row] | ParticleFlag.hidden : flags[row] & ~ParticleFlag.hidden;
    this.context.listVersion++;
  }

  /** At the last whole step. Assigning it teleports the particle and keeps its velocity. */
  get position(): V {
    return this.context.vectorAt(this.sim.particles.position, this.row("Particle.position"));
  }

  set position(value: V) {
    const { sim } = this;
    const row = this.row("Particle.position");
    teleport(sim, row, check.vector(value, "Particle.position", sim.dimension), () => false);
    reattach(sim, attachmentOf(sim, row));
    this.context.drawing.stamp++;
  }

  /** At the step before the last. */
  get previousPosition(): V {
    const { particles, dimension } = this.sim;
    const row = this.row("Particle.previousPosition");
    return this.context.toVector(
      minus(readPoint(particles.position, row, dimension), [...particles.offset.subarray(4 * row, 4 * row + 3)]),
    );
  }

  /** Where to draw it: like a body's `positions`, this is interpolated and has the world's `origin` taken off. */
  get drawPosition(): V {
    return this.context.toVector(this.context.drawing.point(this.row("Particle.drawPosition")));
  }

  /** At the last whole step. An immovable particle keeps its own, whatever is assigned. */
  get velocity(): V {
    return this.context.vectorAt(this.sim.particles.velocity, this.row("Particle.velocity"));
  }

  set velocity(value: V) {
    setVelocity(this.sim, this.row("Particle.velocity"), check.vector(value, "Particle.velocity", this.sim.dimension));
  }

  /** 0 or `Infinity` makes it immovable. Pinning does not change it. */
  get mass(): number {
    return this.sim.particles.mass[this.row("Particle.mass")];
  }

  set mass(value: number) {
    const { sim } = this;
    const row = this.row("Particle.mass");
    const ratio = check.mass(value, "Particle.mass") / sim.particles.mass[row];
    sim.particles.mass[row] = value;
    updateInertia(sim, row);
    if (ratio > LARGE_MASS_CHANGE) reconsider(sim, row);
    else if (ratio !== 1) sim.changedParticles.push(row);
  }

  /** 0 when it is pinned or immovable. */
  get inverseMass(): number {
    const row = this.row("Particle.inverseMass");
    return isMovable(this.sim, row) ? 1 / this.sim.particles.mass[row] : 0;
  }

  get radius(): number {
    return this.sim.particles.radius[this.row("Particle.radius")];
  }

  set radius(value: number) {
    setRadius(this.sim, this.row("Particle.radius"), check.nonNegative(value, "Particle.radius"));
  }

  get pinned(): boolean {
    return (this.sim.particles.flags[this.row("Particle.pinned")] & ParticleFlag.pinned) !== 0;
  }

  /** The body that it is part of, if any. */
  get body(): Body<V> | undefined {
    return this.context.bodies.get(this.sim.particles.body[this.row("Particle.body")]);
  }

  /** The collider that it is attached to, if any, and where that one's last move takes it. */
  get attachment(): { collider: Collider<V>; position: V } | undefined {
    const { sim, context } = this;
    const attachment = attachmentOf(sim, this.row("Particle.attachment"));
    const collider = context.colliders.get(sim.attachments.collider[attachment]);
    return collider && { collider, position: context.toVector(targetOf(sim, attachment)) };
  }

  /** Writes `drawPosition` into an array, from the index `at` on. It allocates nothing. */
  readDrawPosition(out: Float32Array | Float64Array | number[], at = 0): void {
    const row = this.row("Particle.readDrawPosition");
    if (at >>> 0 !== at) check.refuse("Particle.readDrawPosition: at", "a whole number from 0 up", at);
    const end = at + this.sim.dimension;
    if (!(out?.length >= end)) check.refuse("Particle.readDrawPosition: out", `at least ${end} numbers long`, out);
    this.context.drawing.writePoint(row, out, at);
  }

  /** Packs `position` and then `velocity` into an array of 4 numbers in 2D or 6 in 3D. It allocates nothing. */
  readMotion(out: Float64Array): void {
    const { particles, dimension } = this.sim;
    const at = dimension * this.row("Particle.readMotion");
    if (!(out?.length >= 2 * dimension)) check.refuse("Particle.readMotion: out", `${2 * dimension} numbers long`, out);
    for (let axis = 0; axis < dimension; axis++) {
      out[axis] = particles.position[at + axis];
      out[dimension + axis] = particles.velocity[at + axis];
    }
  }

  /** Whether it has come to rest and is left out of the steps. */
  get asleep(): boolean {
    return isParticleAsleep(this.sim, this.row("Particle.asleep"));
  }

  /** Wakes it, with all that it is joined to or touches. Edits do this by themselves. */
  wake(): void {
    stirAround(this.sim, this.row("Particle.wake"));
  }

  /** Holds it where it is. */
  pin(): void {
    const row = this.row("Particle.pin");
    this.sim.particles.flags[row] |= ParticleFlag.pinned;
    updateInertia(this.sim, row);
  }

  /** Pins it to a collider, where it is now, so that it goes wherever that is moved. */
  attach(collider: Collider<V>): void {
    const row = this.row("Particle.attach");
    const carrier = rowOf(this.context, collider, Collider, "Collider", "Particle.attach: collider");
    this.pin();
    attach(this.sim, row, carrier);
  }

  /** Lets it go, with the velocity that it was being moved at. */
  unpin(): void {
    unpin(this.sim, this.row("Particle.unpin"));
  }

  /** Has a pinned particle travel to a point over the next `step` or `advance`, pulling what hangs from it. */
  moveTo(point: V): void {
    const { sim } = this;
    const row = this.row("Particle.moveTo");
    const target = check.passingVector(point, "Particle.moveTo: point", sim.dimension);
    if (isMovable(sim, row))
      throw new Error("Particle.moveTo: the particle is free. Call pin() first, or pull it with world.grab");
    driveTo(sim, row, target);
    reattach(sim, attachmentOf(sim, row), target);
  }

  /** Adds a force for the next `step` or `advance`. */
  applyForce(force: V): void {
    const { sim } = this;
    const row = this.row("Particle.applyForce");
    const added = check.passingVector(force, "Particle.applyForce: force", sim.dimension);
    if (!isMovable(sim, row)) return;
    const drive = driveOf(sim, row);
    for (let axis = 0; axis < sim.dimension; axis++) sim.drives.force[drive * sim.dimension + axis] += added[axis];
  }

  /** Changes its momentum at once. */
  applyImpulse(impulse: V): void {
    const { sim } = this;
    const { particles, dimension } = sim;
    const row = this.row("Particle.applyImpulse");
    const perImpulse = isMovable(sim, row) ? 1 / (particles.mass[row] + particles.ballast[row]) : 0;
    const added = check.passingVector(impulse, "Particle.applyImpulse: impulse", dimension);
    for (let axis = 0; axis < dimension; axis++) {
      if (added[axis] * perImpulse !== 0) stir(sim, row);
      particles.velocity[dimension * row + axis] += added[axis] * perImpulse;
      particles.move[4 * row + axis] += added[axis] * perImpulse * substepTime(sim);
    }
  }

  /** Removes it, with its links. A rope that loses a middle particle becomes two. */
  remove(): void {
    const row = this.row("Particle.remove");
    const { body } = this;
    if (body) body.removeParticle(row);
    else removeBody(this.sim, this.sim.particles.body[row]);
    this.context.particles.delete(row);
  }

  /** @internal */
  override leave(): void {
    super.leave();
    if (!this.owner || this.userData === undefined || !this.context.graveyard.isOpen) return;
    this.owner.departed ??= new Set();
    this.owner.departed.add(this);
  }
}

export function particleAt<V>(context: Context<V>, row: number): Particle<V> {
  const particle = context.particles.get(row);
  return particle && !particle.removed ? particle : new Particle(context, row);
}

/** The row of a particle that the user passed in. */
export function rowOfParticle<V>(context: Context<V>, value: unknown, where: string): number {
  return rowOf(context, value, Particle, "Particle", where);
}
