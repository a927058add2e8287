import { addCollider, moveCollider, placeCollider, removeCollider } from "../collision/colliders.js";
import { ignoredBy, setIgnored } from "../collision/ignored.js";
import { IDENTITY, type Quaternion, rotate } from "../math/rotation.js";
import { minus, normalised, type Point, plus, readPoint } from "../math/vector.js";
import type { Surface } from "../shapes/surface.js";
import { ColliderFlag } from "../state/constants.js";
import type { Simulation } from "../state/simulation.js";
import { moveAttached, quaternionAt, releaseAttached, teleportAttached } from "./attachments.js";
import * as check from "./check.js";
import type { ColliderOptions, Rotation, ShapeName } from "./collider-options.js";
import { refuseShape, type ShapeReaders } from "./collider-shapes.js";
import { type Context, readOnly } from "./context.js";
import { Handle } from "./handle.js";
import { MOST_COLLIDERS, MOST_PIECES } from "./limits.js";
import { withDefaults } from "./material.js";
import type { Labels } from "./options.js";
import { type Particle, particleAt, rowOfParticle } from "./particle.js";

interface ColliderNotes {
  shape: ShapeName;
  hollow: boolean;
  surface: Surface;
}

function noteAngle({ colliders }: Simulation, row: number, rotation: unknown): void {
  if (typeof rotation === "number") colliders.angle[row] = rotation;
}

/** A shape that things collide with. Nothing moves it but you. */
export class Collider<V> extends Handle<V> {
  readonly shape: ShapeName;
  readonly #surface: Surface;
  #positions: Float32Array | undefined;
  /** The centre, less `origin`, and the rotation that `positions` was drawn for. */
  #drawnPose: [Point, Quaternion] | undefined;
  #edges: Uint32Array | undefined;
  #triangles: Uint32Array | undefined;

  readonly #hollow: boolean;

  /** @internal */
  constructor(context: Context<V>, row: number, labels: Labels, { shape, hollow, surface }: ColliderNotes) {
    super(context, "colliders", row, labels);
    this.#hollow = hollow;
    this.shape = shape;
    this.#surface = surface;
  }

  /** Where it was last put. Assigning it teleports the collider, which then pushes nothing on the way. */
  get position(): V {
    return this.context.vectorAt(this.sim.colliders.to, this.row("Collider.position"));
  }

  set position(value: V) {
    const row = this.row("Collider.position");
    this.#teleport(row, check.vector(value, "Collider.position", this.sim.dimension), this.#rotation(row));
  }

  /** As it was last put. Assigning it teleports the collider. */
  get rotation(): Rotation<V> {
    const row = this.row("Collider.rotation");
    const [x, y, z, w] = this.#rotation(row);
    return (this.sim.dimension === 2 ? this.sim.colliders.angle[row] : readOnly({ x, y, z, w })) as Rotation<V>;
  }

  set rotation(value: Rotation<V>) {
    const { colliders, dimension } = this.sim;
    const row = this.row("Collider.rotation");
    const rotation = check.rotation(value, "Collider.rotation", dimension);
    this.#teleport(row, readPoint(colliders.to, row, dimension), rotation, value);
  }

  /** Whether it was made as only a skin. */
  get hollow(): boolean {
    return this.#hollow;
  }

  get sensor(): boolean {
    return (this.sim.colliders.flags[this.row("Collider.sensor")] & ColliderFlag.sensor) !== 0;
  }

  /** For drawing: how far its surface is from `positions`, `edges` and `triangles`. */
  get radius(): number {
    this.row("Collider.radius");
    return this.#surface.radius;
  }

  /**
   * Packed coordinates for drawing, less the world's `origin`. The same array is refreshed by every step. A plane has
   * two: its point, and that plus its unit normal.
   */
  get positions(): Float32Array {
    this.row("Collider.positions");
    if (!this.#positions) this.context.watched.push(this);
    return this.draw();
  }

  /** Pairs of indices into `positions`: its segments, or the creases and borders of its triangles. */
  get edges(): Uint32Array {
    this.row("Collider.edges");
    const { creases } = this.#surface;
    this.#edges ??= creases ? Uint32Array.from(creases) : this.#piecesOf(2);
    return this.#edges;
  }

  /** Triples of indices into `positions`, counterclockwise from outside a solid. Empty in 2D and for round shapes. */
  get triangles(): Uint32Array {
    this.row("Collider.triangles");
    this.#triangles ??= this.#piecesOf(3);
    return this.#triangles;
  }

  /** Has it travel to a pose over the next `step` or `advance`, pushing what is in its way. It turns the short way. */
  moveTo(position: V, rotation?: Rotation<V>): void {
    const { sim } = this;
    const row = this.row("Collider.moveTo");
    const target = check.passingVector(position, "Collider.moveTo: position", sim.dimension);
    const turned =
      rotation === undefined
        ? this.#rotation(row)
        : check.passingRotation(rotation, "Collider.moveTo: rotation", sim.dimension);
    moveCollider(sim, row, target, turned);
    moveAttached(sim, row);
    noteAngle(sim, row, rotation);
  }

  /** A new list of the particles that were given to `ignore`, and are still there. */
  get ignored(): Particle<V>[] {
    return ignoredBy(this.sim, this.row("Collider.ignored")).map((row) => particleAt(this.context, row));
  }

  /** Lets these particles pass through it, each with the whole body that it is in. It replaces the last list. */
  ignore(particles: readonly Particle<V>[]): void {
    const row = this.row("Collider.ignore");
    if (!Array.isArray(particles)) check.refuse("Collider.ignore: particles", "an array of particles", particles);
    const rows = Array.from(particles, (each, i) =>
      rowOfParticle(this.context, each, `Collider.ignore: particles[${i}]`),
    );
    setIgnored(this.sim, row, rows);
  }

  /** Removes it, and lets go of the particles that were attached to it. */
  remove(): void {
    const row = this.row("Collider.remove");
    releaseAttached(this.sim, row);
    setIgnored(this.sim, row, []);
    removeCollider(this.sim, row);
    this.context.colliders.delete(row);
  }

  /** @internal */
  override notes(): ColliderNotes {
    return { shape: this.shape, hollow: this.#hollow, surface: this.#surface };
  }

  /** @internal */
  override comeBack(): void {
    super.comeBack();
    if (this.#positions) this.context.watched.push(this);
  }

  /** @internal Brings `positions` up to date. */
  draw(): Float32Array {
    const { colliders, settings, dimension } = this.sim;
    const { vertices } = this.#surface;
    this.#positions ??= new Float32Array(vertices.length);
    const row = this.row("Collider.positions");
    const drawn = this.#drawnPose;
    let isCurrent = true;
    for (let axis = 0; axis < dimension; axis++)
      isCurrent &&= drawn?.[0][axis] === colliders.to[dimension * row + axis] - settings.origin[axis];
    for (let i = 0; i < 4; i++) isCurrent &&= drawn?.[1][i] === colliders.toRotation[4 * row + i];
    if (isCurrent) return this.#positions;
    const centre = minus(readPoint(colliders.to, row, dimension), readPoint(settings.origin, 0, dimension));
    const rotation = this.#rotation(row);
    this.#drawnPose = [centre, rotation];
    for (let i = 0; i < vertices.length / dimension; i++)
      this.#positions.set(plus(centre, rotate(rotation, readPoint(vertices, i, dimension))), i * dimension);
    return this.#positions;
  }

  #rotation(row: number): Quaternion {
    return quaternionAt(this.sim.colliders.toRotation, row);
  }

  #teleport(row: number, position: Point, rotation: Quaternion, given?: Rotation<V>): void {
    placeCollider(this.sim, row, position, rotation);
    teleportAttached(this.sim, row);
    this.context.drawing.stamp++;
    noteAngle(this.sim, row, given);
  }

  /** The indices of the pieces that have this many corners. */
  #piecesOf(corners: number): Uint32Array {
    const { pieces, form } = this.#surface;
    const indices = [];
    for (let at = 0; at < pieces.length && form === "pieces"; at += 4) {
      if (1 + Number(pieces[at] !== pieces[at + 1]) + Number(pieces[at + 1] !== pieces[at + 2]) !== corners) continue;
      for (let corner = 0; corner < corners; corner++) indices.push(pieces[at + corner]);
    }
    return new Uint32Array(indices);
  }
}

export function buildCollider<V>(context: Context<V>, shapes: ShapeReaders, input: ColliderOptions<V>): Collider<V> {
  const { sim } = context;
  const { options, surface } = shapes[check.shapeOf("addCollider", input, shapes)](input, sim.dimension);
  if (surface.pieces.length > 4 * MOST_PIECES)
    refuseShape(`the shape has ${surface.pieces.length / 4} sides, and the limit is ${MOST_PIECES}. Split it up`);
  if (context.colliders.size >= MOST_COLLIDERS)
    refuseShape(`the world has ${MOST_COLLIDERS} colliders, which is the limit. Use fewer`);
  const row = addCollider(sim, surface, {
    position: options.position ?? new Array(sim.dimension).fill(0),
    rotation: options.rotation ?? IDENTITY,
    stiffness: options.stiffness ?? Infinity,
    oneWay: options.oneWay && normalised(options.oneWay),
    sensor: options.sensor ?? false,
    ...withDefaults(options),
  });
  noteAngle(sim, row, input.rotation);
  const hollow = "hollow" in input && input.hollow === true;
  return new Collider(context, row, input, { shape: input.shape, hollow, surface });
}
