// Capes and hair: a body whose particles keep near targets that the user animates.
import { composed, IDENTITY, inverse, type Quaternion, rotate } from "../math/rotation.js";
import { type Dimension, minus, norm, type Point, readPoint, writePoint } from "../math/vector.js";
import { listLength, readList, storeList } from "../state/heap.js";
import { nextSerial, type Simulation, substepTime } from "../state/simulation.js";
import { isMovable } from "../topology/adjacency.js";
import { particlesOf } from "../topology/bodies.js";
import { catchUpTargets, particleOfTarget, removeFollower, setWorn } from "../topology/followers.js";
import { sailOf } from "../topology/sails.js";
import { stirBody } from "../topology/stirring.js";
import { attachmentOf, quaternionAt } from "./attachments.js";
import type { Body } from "./body.js";
import * as check from "./check.js";
import type { Rotation } from "./collider-options.js";
import type { Context } from "./context.js";
import { driveTo } from "./drives.js";
import { Handle } from "./handle.js";
import { MOST_PARTICLES } from "./limits.js";

export interface FollowOptions<V> {
  /** How far a particle may be from its target: one number, or one for each. 0 pins it. Default `Infinity`. */
  maxDistance?: number | ArrayLike<number>;
  /** How far a particle may go behind its target, against the normal: one number, or one for each. Default 0. */
  backstop?: number | ArrayLike<number>;
  /** Out of the wearer, as things lie now: one vector, or flat, one for each particle. Default none, so no backstop. */
  normals?: V | ArrayLike<number>;
  /** From 0 to 1: the share of the targets' motion that the body feels. Default 1. */
  inertia?: number;
  /**
   * Length per second squared. The body is carried along with any acceleration beyond this. Default ten times gravity,
   * if there is any.
   */
  maxAcceleration?: number;
  /** The wearer's position now, for `moveTo`. Default zero. */
  position?: V;
  /** The wearer's rotation now: radians in 2D, a quaternion in 3D. Default none. */
  rotation?: Rotation<V>;
}

export interface FollowerState<V>
  extends Record<"targets" | "normals" | "maxDistance" | "backstop" | "rotation", number[]> {
  maxAcceleration: number;
  position: V;
}

/** A character that starts or stops dead would otherwise crack its cape like a whip. */
const MOST_GRAVITIES = 10;

/** A turn of over 75° at once takes the body round with it: straight paths would drag the pins through the wearer. */
const COSINE_OF_HALF_A_SNAP = 0.7934;

const coordinates = check.flatNumbers(MOST_PARTICLES);

function checkLength(values: ArrayLike<unknown>, length: number, where: string): void {
  if (values.length !== length)
    throw new RangeError(`${where} must hold ${length} numbers, to match the body's particles, got ${values.length}`);
}

/** The targets of one body. Set them once a frame: they travel there over the next `step` or `advance`. */
export class Follower<V> extends Handle<V> {
  readonly body: Body<V>;
  readonly #row: number;
  readonly #matrix = new Float64Array(9);

  /** @internal */
  constructor(context: Context<V>, row: number) {
    super(context, "followers", row);
    this.body = context.bodies.get(context.sim.followers.body[row]) as Body<V>;
    this.#row = row;
  }

  override get removed(): boolean {
    return super.removed || this.body.removed;
  }

  get inertia(): number {
    return 1 - this.#sim("Follower.inertia").followers.carried[this.#row];
  }

  set inertia(value: number) {
    this.#sim("Follower.inertia").followers.carried[this.#row] = 1 - FOLLOW.inertia(value, "Follower.inertia");
  }

  /**
   * Where it has been sent, with the options that would make it again for a body that lay on those targets. The lists
   * have an entry for each particle that the body has now. `rotation` is a quaternion's four numbers, even in 2D.
   */
  get state(): FollowerState<V> {
    const sim = this.#sim("Follower.state");
    const { targets, followers, dimension } = sim;
    const body = followers.body[this.#row];
    const rows = readList(sim, followers.targets[this.#row]);
    const targetAt = new Map(Array.from(rows, (target) => [particleOfTarget(sim, target, body), target]));
    const members = [...particlesOf(sim, body)];
    const own = members.map((particle) => targetAt.get(particle) ?? 0);
    const rotation = quaternionAt(followers.rotation, this.#row);
    return {
      targets: own.flatMap((row, i) =>
        readPoint(row ? targets.to : sim.particles.position, row || members[i], dimension),
      ),
      normals: own.flatMap((row) => readPoint(targets.toNormal, row, dimension)),
      maxDistance: own.map((row) => (row ? targets.maxDistance[row] : Infinity)),
      backstop: own.map((row) => targets.backstop[row]),
      maxAcceleration: followers.maxAcceleration[this.#row],
      position: this.body.context.toVector(this.#lastPosition()),
      rotation: [...rotation],
    };
  }

  /** Moves the targets, and their normals, as one rigid piece with the wearer's pose. */
  moveTo(position: V, rotation?: Rotation<V>): void {
    const sim = this.#sim("Follower.moveTo");
    const { targets, dimension } = sim;
    const matrix = this.#matrix;
    const centre = check.vector(position, "Follower.moveTo: position", dimension);
    if (rotation !== undefined) this.#turnTo(sim, check.rotation(rotation, "Follower.moveTo: rotation", dimension));
    writeMatrix(matrix, sim.followers.rotation, 4 * this.#row);
    const list = sim.followers.targets[this.#row];
    catchUpTargets(sim);
    let isMoved = false;
    for (let i = 0; i < listLength(sim, list); i++) {
      const at = dimension * sim.heap.words[4 * list + i];
      for (let axis = 0; axis < dimension; axis++) {
        let arm = 0;
        let normal = 0;
        for (let own = 0; own < dimension; own++) {
          arm += matrix[3 * axis + own] * targets.local[at + own];
          normal += matrix[3 * axis + own] * targets.localNormal[at + own];
        }
        if (targets.to[at + axis] !== centre[axis] + arm || targets.toNormal[at + axis] !== normal) isMoved = true;
        targets.to[at + axis] = centre[axis] + arm;
        targets.toNormal[at + axis] = normal;
      }
    }
    if (isMoved) stirBody(sim, sim.followers.body[this.#row]);
    drivePins(sim, this.#row);
  }

  /** Flat coordinates, for the particles that the body had at `follow`, in that order. Normals stay if left out. */
  setTargets(positions: ArrayLike<number>, normals?: ArrayLike<number>): void {
    const sim = this.#sim("Follower.setTargets");
    const { targets, dimension } = sim;
    const list = sim.followers.targets[this.#row];
    const count = listLength(sim, list);
    checkCoordinates(positions, "Follower.setTargets: positions", count, dimension);
    if (normals !== undefined) checkCoordinates(normals, "Follower.setTargets: normals", count, dimension);
    catchUpTargets(sim);
    let isMoved = false;
    for (let i = 0; i < count; i++) {
      const at = dimension * sim.heap.words[4 * list + i];
      for (let axis = 0; axis < dimension; axis++) {
        if (targets.to[at + axis] !== positions[dimension * i + axis]) isMoved = true;
        if (normals && targets.toNormal[at + axis] !== normals[dimension * i + axis]) isMoved = true;
        targets.to[at + axis] = positions[dimension * i + axis];
        if (normals) targets.toNormal[at + axis] = normals[dimension * i + axis];
      }
    }
    if (isMoved) stirBody(sim, sim.followers.body[this.#row]);
    drivePins(sim, this.#row);
  }

  /** Frees the body from its targets. Pins stay pinned. */
  remove(): void {
    const sim = this.#sim("Follower.remove");
    removeFollower(sim, sim.followers.body[this.#row]);
  }

  #turnTo({ followers }: Simulation, rotation: Quaternion): void {
    let likeness = 0;
    for (let i = 0; i < 4; i++) likeness += rotation[i] * followers.rotation[4 * this.#row + i];
    if (Math.abs(likeness) < COSINE_OF_HALF_A_SNAP) {
      const turn = composed(rotation, inverse(quaternionAt(followers.rotation, this.#row)));
      this.body.relocate(followers.body[this.#row], { rotation: turn, about: this.#lastPosition() });
    }
    followers.rotation.set(rotation, 4 * this.#row);
  }

  #lastPosition(): Point {
    const { targets, followers, dimension } = this.body.sim;
    const [first = 0] = readList(this.body.sim, followers.targets[this.#row]);
    const arm = rotate(quaternionAt(followers.rotation, this.#row), readPoint(targets.local, first, dimension));
    return minus(readPoint(targets.to, first, dimension), arm);
  }

  #sim(where: string): Simulation {
    if (this.removed) throw new Error(`${where}: it has been removed or replaced. Check its "removed" property first`);
    return this.body.sim;
  }
}

/** The rows of the matrix of a rotation. Written out, because `rotate` allocates. */
function writeMatrix(matrix: Float64Array, rotations: Float64Array, at: number): void {
  const w = rotations[at + 3];
  for (let i = 0; i < 3; i++) {
    const j = (i + 1) % 3;
    const k = (i + 2) % 3;
    const own = rotations[at + i];
    const next = rotations[at + j];
    const last = rotations[at + k];
    matrix[4 * i] = 1 - 2 * (next * next + last * last);
    matrix[3 * i + j] = 2 * (own * next - last * w);
    matrix[3 * j + i] = 2 * (own * next + last * w);
  }
}

function checkCoordinates(value: unknown, where: string, count: number, dimension: Dimension): void {
  checkLength(coordinates(value, where, dimension), count * dimension, where);
}

/** Pins go to their targets as they would by `Particle.moveTo`. */
function drivePins(sim: Simulation, follower: number): void {
  const { followers, targets, drives, particles, dimension } = sim;
  const list = followers.targets[follower];
  for (let i = 0; i < listLength(sim, list); i++) {
    const target = sim.heap.words[4 * list + i];
    const pin = particleOfTarget(sim, target, followers.body[follower]);
    if (!pin || isMovable(sim, pin) || attachmentOf(sim, pin)) continue;
    if (!drives.moving[particles.drive[pin]]) driveTo(sim, pin, []);
    for (let axis = 0; axis < dimension; axis++)
      drives.to[particles.drive[pin] * dimension + axis] = targets.to[target * dimension + axis];
  }
}

const isList = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || ArrayBuffer.isView(value);

const distances = (value: unknown, where: string): number | number[] =>
  isList(value)
    ? Array.from(value, (item, i) => check.unlimited(item, `${where}[${i}]`))
    : check.unlimited(value, where);

const FOLLOW = {
  maxDistance: distances,
  backstop: distances,
  normals: (value: unknown, where: string, dimension: Dimension): ArrayLike<number> =>
    (isList(value) ? coordinates : check.direction)(value, where, dimension),
  inertia: check.between(0, 1),
  maxAcceleration: check.unlimited,
  position: check.vector,
  rotation: check.rotation,
};

export function buildFollower<V>(handle: Body<V>, input: FollowOptions<V>): Follower<V> {
  const { sim } = handle;
  const { followers, targets, particles, dimension } = sim;
  const body = handle.row("Body.follow");
  const options = check.readOptions("Body.follow", input, dimension, FOLLOW);
  const zero = new Array(dimension).fill(0);
  const {
    maxDistance = Infinity,
    backstop = 0,
    normals = zero,
    inertia = 1,
    position = zero,
    rotation = IDENTITY,
  } = options;
  const members = particlesOf(sim, body);
  for (const [key, value] of Object.entries({ maxDistance, backstop }))
    if (isList(value)) checkLength(value, members.length, `Body.follow: ${key}`);
  const hasManyNormals = isList(input.normals);
  if (hasManyNormals) checkLength(normals, members.length * dimension, "Body.follow: normals");
  targets.reserve(members.length);

  removeFollower(sim, body);
  const rows = members.map((particle, i) => {
    const target = targets.take(particle);
    const point = readPoint(particles.position, particle, dimension);
    const normal = readPoint(normals, hasManyNormals ? i : 0, dimension);
    targets.serial[target] = particles.serial[particle];
    targets.maxDistance[target] = isList(maxDistance) ? maxDistance[i] : maxDistance;
    targets.backstop[target] = isList(backstop) ? backstop[i] : backstop;
    writePoint(targets.local, target, rotate(inverse(rotation), minus(point, position)));
    writePoint(targets.localNormal, target, rotate(inverse(rotation), normal));
    for (const column of [targets.from, targets.to, targets.goal]) writePoint(column, target, point);
    for (const column of [targets.fromNormal, targets.toNormal]) writePoint(column, target, normal);
    // Speed that it has already must not be handed to it a second time.
    for (let axis = 0; axis < dimension; axis++)
      targets.pace[4 * target + axis] = particles.velocity[particle * dimension + axis] * substepTime(sim);
    if (targets.maxDistance[target] === 0) handle.particle(i).pin();
    return target;
  });
  const list = storeList(sim, rows);
  const follower = followers.take(nextSerial(sim));
  followers.body[follower] = body;
  setWorn(sim, body, true);
  stirBody(sim, body);
  followers.targets[follower] = list;
  followers.carried[follower] = 1 - inertia;
  followers.maxAcceleration[follower] =
    options.maxAcceleration ?? (MOST_GRAVITIES * norm(readPoint(sim.settings.gravity, 0, dimension)) || Infinity);
  const sail = sailOf(sim, body);
  if (sail) sim.sails.follower[sail] = follower;
  followers.rotation.set(rotation, 4 * follower);
  return new Follower(handle.context, follower);
}
