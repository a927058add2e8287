import { addCollider, moveCollider, placeCollider, removeCollider } from "../collision/colliders.js";
import { IDENTITY, type Quaternion, rotate } from "../math/rotation.js";
import { minus, normalised, type Point, plus, readPoint } from "../math/vector.js";
import type { Surface } from "../shapes/surface.js";
import { ColliderFlag } from "../state/schema.js";
import { moveAttached, quaternionAt, releaseAttached, teleportAttached } from "./attachments.js";
import * as check from "./check.js";
import type { ColliderOptions, Rotation, ShapeName } from "./collider-options.js";
import { refuseShape, type ShapeReaders } from "./collider-shapes.js";
import { type Context, readOnly } from "./context.js";
import { Handle } from "./handle.js";
import { MOST_COLLIDERS, MOST_PIECES } from "./limits.js";
import { withDefaults } from "./material.js";

/** A shape that things collide with. Nothing moves it but you. */
export class Collider<V> extends Handle<V> {
  readonly shape: ShapeName;
  readonly #surface: Surface;
  /** In 2D: the angle as it was given, with its whole turns. */
  #angle = 0;
  #positions: Float32Array | undefined;
  /** The `origin` that `positions` was drawn for, if it has not moved since. */
  #drawnOrigin: Point | undefined;
  #edges: Uint32Array | undefined;
  #triangles: Uint32Array | undefined;

  readonly #hollow: boolean;

  /** @internal */
  constructor(context: Context<V>, row: number, surface: Surface, options: ColliderOptions<V>) {
    super(context, "colliders", row, options);
    this.#hollow = "hollow" in options && options.hollow === true;
    this.shape = options.shape;
    this.#surface = surface;
    this.#noteMove(options.rotation);
    context.colliders.set(row, this);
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
    const [x, y, z, w] = this.#rotation(this.row("Collider.rotation"));
    return (this.sim.dimension === 2 ? this.#angle : readOnly({ x, y, z, w })) as Rotation<V>;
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
        : check.rotation(rotation, "Collider.moveTo: rotation", sim.dimension);
    moveCollider(sim, row, target, turned);
    moveAttached(sim, row);
    this.#noteMove(rotation);
  }

  /** Removes it, and lets go of the particles that were attached to it. */
  remove(): void {
    const row = this.row("Collider.remove");
    releaseAttached(this.sim, row);
    removeCollider(this.sim, row);
    this.context.colliders.delete(row);
  }

  /** @internal Brings `positions` up to date. */
  draw(): Float32Array {
    const { colliders, settings, dimension } = this.sim;
    const { vertices } = this.#surface;
    this.#positions ??= new Float32Array(vertices.length);
    let isCurrent = true;
    for (let axis = 0; axis < dimension; axis++) isCurrent &&= this.#drawnOrigin?.[axis] === settings.origin[axis];
    if (isCurrent) return this.#positions;
    const row = this.row("Collider.positions");
    this.#drawnOrigin = readPoint(settings.origin, 0, dimension);
    const centre = minus(readPoint(colliders.to, row, dimension), this.#drawnOrigin);
    const rotation = this.#rotation(row);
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
    this.#noteMove(given);
  }

  #noteMove(rotation: Rotation<V> | undefined): void {
    if (typeof rotation === "number") this.#angle = rotation;
    this.#drawnOrigin = undefined;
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
  return new Collider(context, row, surface, input);
}
