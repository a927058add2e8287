import { inverse, rotate } from "../math/rotation.js";
import { cross, type Dimension, dot, minus, type Point, plus, readPoint, times, type Vector3 } from "../math/vector.js";
import { particlesOf, setMembers } from "../topology/bodies.js";
import { addParticle, setVelocity, teleport } from "../topology/edits.js";
import { type Pose, poseOf, restOf, setShape } from "../topology/rigids.js";
import { Body } from "./body.js";
import * as check from "./check.js";
import type { Rotation } from "./collider-options.js";
import { type Context, readOnly } from "./context.js";
import { type MatrixArray, writeDrawMatrix } from "./draw-matrix.js";
import { driveOf } from "./drives.js";
import { checkRoom } from "./limits.js";
import type { Labels } from "./options.js";
import { type Particle, particleAt } from "./particle.js";

/** An angular velocity or a torque: in 2D a number, from +x toward +y; in 3D a vector along the axis. */
export type Spin<V> = V extends Vector3 ? V : number;

export const readSpin: check.Check<Point> = (value, where, dimension) =>
  dimension === 2 ? [0, 0, check.finite(value, where)] : check.vector(value, where, dimension);

const inSpace = ([x, y, z = 0]: Point): Point => [x, y, z];
const swept = (spin: Point, lever: Point, dimension: Dimension): Point =>
  cross(spin, inSpace(lever)).slice(0, dimension);

/** A body that keeps its shape. Its first particles are its outline's points; the rest are its own business. */
export class Rigid<V> extends Body<V> {
  readonly #edges: Uint32Array;
  readonly #triangles: Uint32Array;

  /** @internal */
  constructor(
    context: Context<V>,
    row: number,
    labels: Labels,
    drawn: Record<"edges" | "triangles", ArrayLike<number>>,
  ) {
    super(context, row, labels);
    this.#edges = Uint32Array.from(drawn.edges);
    this.#triangles = Uint32Array.from(drawn.triangles);
  }

  /** Pairs of indices into `positions`: its outline and holes in 2D, and its creases in 3D. A ball has none. */
  override get edges(): Uint32Array {
    this.row("Rigid.edges");
    return this.#edges;
  }

  /** In 3D, triples of indices into `positions`, wound outward. */
  get triangles(): Uint32Array {
    this.row("Rigid.triangles");
    return this.#triangles;
  }

  /** Of its centre of mass, at the last whole step. Assigning it teleports the body. */
  get position(): V {
    return this.context.toVector(this.pose("Rigid.position").position);
  }

  set position(value: V) {
    const now = this.pose("Rigid.position");
    const position = check.vector(value, "Rigid.position", this.sim.dimension);
    if (minus(position, now.position).some(Boolean)) this.#place({ position, rotation: now.rotation });
  }

  /** In 2D, radians from -π to π; in 3D, a quaternion. Assigning it turns the body about its centre, at once. */
  get rotation(): Rotation<V> {
    return this.#toRotation(this.pose("Rigid.rotation"));
  }

  set rotation(value: Rotation<V>) {
    const now = this.pose("Rigid.rotation");
    const rotation = check.rotation(value, "Rigid.rotation", this.sim.dimension);
    const present = check.rotation(this.#toRotation(now), "Rigid.rotation", this.sim.dimension);
    if (minus(rotation, present).some(Boolean)) this.#place({ position: now.position, rotation });
  }

  /** For a sprite: like `positions`, these two are interpolated, and have the world's `origin` taken off. */
  get drawPosition(): V {
    return this.context.toVector(this.#drawnPose("Rigid.drawPosition").position);
  }

  get drawRotation(): Rotation<V> {
    return this.#toRotation(this.#drawnPose("Rigid.drawRotation"));
  }

  /** Writes `drawPosition` and `drawRotation` as a 4 × 4 matrix, column by column. It allocates nothing. */
  readDrawMatrix(out: MatrixArray): void {
    const rigid = this.sim.bodies.rigid[this.row("Rigid.readDrawMatrix")];
    if (out?.length !== 16) check.refuse("Rigid.readDrawMatrix: out", "an array of 16 numbers", out);
    writeDrawMatrix(this.sim, rigid, this.positions, out);
  }

  /** Of its centre of mass. */
  get velocity(): V {
    return this.context.toVector(this.#motion("Rigid.velocity").velocity);
  }

  set velocity(value: V) {
    this.setMotion(check.vector(value, "Rigid.velocity", this.sim.dimension), undefined);
  }

  /** Radians a second. */
  get angularVelocity(): Spin<V> {
    const { spin } = this.#motion("Rigid.angularVelocity");
    return (this.sim.dimension === 2 ? spin[2] : this.context.toVector(spin)) as Spin<V>;
  }

  set angularVelocity(value: Spin<V>) {
    this.setMotion(undefined, readSpin(value, "Rigid.angularVelocity", this.sim.dimension));
  }

  /** Adds a torque for the next `step` or `advance`. For a force, use one of its particles. */
  applyTorque(torque: Spin<V>): void {
    const { sim } = this;
    const { dimension } = sim;
    const turning = readSpin(torque, "Rigid.applyTorque: torque", dimension);
    const { position } = this.pose("Rigid.applyTorque");
    const [members, levers] = this.#levers(position);
    const spin = this.#spinFor(members, levers, turning);
    members.forEach((particle, i) => {
      if (sim.particles.inverseInertia[particle] === 0) return;
      const drive = driveOf(sim, particle);
      swept(spin, levers[i], dimension).forEach((part, axis) => {
        sim.drives.force[drive * dimension + axis] += part * sim.particles.mass[particle];
      });
    });
  }

  /** A new particle of the body at this point of the world, on it or off it, to link, pin or push. */
  pointAt(point: V): Particle<V> {
    const { sim } = this;
    const body = this.row("Rigid.pointAt");
    const place = check.vector(point, "Rigid.pointAt: point", sim.dimension);
    checkRoom(sim, "Rigid.pointAt", 1, 0);
    const rigid = sim.bodies.rigid[body];
    const pose = this.pose("Rigid.pointAt");
    const { velocity, spin } = this.#motion("Rigid.pointAt");
    const members = particlesOf(sim, body);
    const rests = [...members].map((_, seat) => restOf(sim, rigid, seat));
    const particle = addParticle(sim, body, sim.particles.mass[members[0]], 0);
    setMembers(sim, body, [...members, particle]);
    setShape(sim, rigid, [...rests, rotate(inverse(pose.rotation), minus(place, pose.position))], pose);
    this.setMotion(velocity, spin);
    this.context.drawing.stamp++;
    return particleAt(this.context, particle);
  }

  /** @internal */
  override notes(): object {
    return { edges: this.#edges, triangles: this.#triangles };
  }

  /** @internal */
  override removeParticle(): void {
    throw new Error("Particle.remove: it is part of a rigid body. Remove the body, or the links to this particle");
  }

  /** @internal */
  pose(where: string): Pose {
    const { sim } = this;
    return poseOf(sim, sim.bodies.rigid[this.row(where)], (particle) =>
      readPoint(sim.particles.position, particle, sim.dimension),
    );
  }

  /** @internal What is not given stays as it is. */
  setMotion(velocity: Point | undefined, spin: Point | undefined): void {
    const now = this.#motion("Rigid.velocity");
    const [members, levers] = this.#levers(this.pose("Rigid.velocity").position);
    members.forEach((particle, i) => {
      setVelocity(
        this.sim,
        particle,
        plus(velocity ?? now.velocity, swept(spin ?? now.spin, levers[i], this.sim.dimension)),
      );
    });
  }

  #drawnPose(where: string): Pose {
    return poseOf(this.sim, this.sim.bodies.rigid[this.row(where)], (particle) => this.context.drawing.point(particle));
  }

  #toRotation({ rotation: [x, y, z, w] }: Pose): Rotation<V> {
    const { dimension, kernel } = this.sim;
    return (dimension === 2 ? kernel.atan2(2 * z * w, w * w - z * z) : readOnly({ x, y, z, w })) as Rotation<V>;
  }

  #levers(centre: Point): [number[], Point[]] {
    const { sim } = this;
    const members = [...particlesOf(sim, this.row("Rigid"))];
    return [
      members,
      members.map((particle) => inSpace(minus(readPoint(sim.particles.position, particle, sim.dimension), centre))),
    ];
  }

  /** The body's mass as shares, which an immovable one has too. */
  #share(particle: number): number {
    const mass = this.sim.particles.mass[particle];
    return mass > 0 && mass < Infinity ? mass : 1;
  }

  /** The inverse of its inertia, times an angular momentum. */
  #spinFor(members: number[], levers: Point[], angular: Point): Point {
    const [a, b, c] = [0, 1, 2].map((axis) => {
      const unit = [0, 1, 2].map((i) => Number(i === axis));
      return levers.map((lever, i) => times(cross(lever, cross(unit, lever)), this.#share(members[i]))).reduce(plus);
    });
    return times(
      [cross(b, c), cross(c, a), cross(a, b)].map((row) => dot(row, angular)),
      1 / dot(a, cross(b, c)),
    );
  }

  #motion(where: string): { velocity: Point; spin: Point } {
    const { sim } = this;
    const [members, levers] = this.#levers(this.pose(where).position);
    const momenta = members.map((particle) =>
      times(readPoint(sim.particles.velocity, particle, sim.dimension), this.#share(particle)),
    );
    const mass = members.reduce((sum, particle) => sum + this.#share(particle), 0);
    const angular = levers.map((lever, i) => cross(lever, inSpace(momenta[i]))).reduce(plus);
    return { velocity: times(momenta.reduce(plus), 1 / mass), spin: this.#spinFor(members, levers, angular) };
  }

  #place({ position, rotation }: Pose): void {
    const { sim } = this;
    const body = this.row("Rigid.position");
    const { velocity, spin } = this.#motion("Rigid.position");
    particlesOf(sim, body).forEach((particle, seat) => {
      const place = plus(position, rotate(rotation, restOf(sim, sim.bodies.rigid[body], seat)));
      teleport(sim, particle, place, (other) => sim.particles.body[other] === body);
    });
    this.setMotion(velocity, spin);
    this.context.drawing.stamp++;
  }
}
