// The host's shapes, as colliders that follow them.
import type { Collider, ColliderOptions, Material, Particle, World } from "../../3d.js";
import { length, Quat, Vec, type VectorLike } from "./algebra.js";
import type { Stride } from "./exchange.js";
import { Pose, type ScaledHost, type Shape } from "./host.js";

/** A move of this many times a shape's size, and twice what its velocity explains, is a teleport. */
const LEAP = 4;
/** The options of a shape that are lengths. */
const LENGTHS = "position point radius size from to outline points positions heights tileSize".split(" ");
/** What `addCollider` says of a shape with nothing to it, which a host may well allow. */
const IS_EMPTY = /has no (area|volume|length)/;

const pose = new Pose();
const point = new Vec();
const rotation = new Quat();

interface Piece {
  readonly collider: Collider;
  /** Within its part. */
  readonly offset: Pose;
}

interface Reflection<Body, Part> {
  readonly part: Part;
  readonly body: Body | undefined;
  readonly pieces: Piece[];
  /** Where it was last put. */
  readonly pose: Pose;
  /** About the furthest that it reaches from its origin. */
  readonly size: number;
  seen: number;
}

/** Applies `change` to every number in an option, be it a number, a vector or a list of those. */
function mapNumbers(value: unknown, change: (size: number) => number): unknown {
  if (typeof value === "number") return change(value);
  if ("length" in (value as object) && !("x" in (value as object)))
    return Array.from(value as ArrayLike<unknown>, (item) => mapNumbers(item, change));
  const { x, y = 0, z = 0 } = value as VectorLike;
  return { x: change(x), y: change(y), z: change(z) };
}

export class Mirror<Body, Part> {
  readonly #byPart = new Map<Part, Reflection<Body, Part>>();
  readonly #reflections: Reflection<Body, Part>[] = [];
  /** The particles whose bodies pass through each host body. */
  readonly #ignored = new Map<Body | undefined, readonly Particle[]>();
  #round = 0;

  constructor(
    private readonly world: World,
    private readonly host: ScaledHost<Body, Part>,
    private readonly stride: Stride,
    private readonly choose: (body: Body | undefined, part: Part) => boolean | Material,
  ) {}

  /** Adds, moves and removes colliders to match the host. */
  update(): void {
    const reflections = this.#reflections;
    this.#round++;
    this.host.host.forEachPart?.(this.#visit);
    let kept = 0;
    for (let i = 0; i < reflections.length; i++) {
      if (reflections[i].seen === this.#round) reflections[kept++] = reflections[i];
      else this.#drop(reflections[i]);
    }
    if (kept < reflections.length) reflections.length = kept;
  }

  collidersOf(owner: Body | Part): Collider[] {
    return this.#reflections
      .filter(({ part, body }) => part === owner || body === owner)
      .flatMap(({ pieces }) => pieces.map(({ collider }) => collider));
  }

  ignore(body: Body, particles: readonly Particle[]): void {
    if (particles.length > 0) this.#ignored.set(body, particles);
    else this.#ignored.delete(body);
    for (const collider of this.collidersOf(body)) if (!collider.removed) collider.ignore(particles);
  }

  clear(): void {
    for (const reflection of this.#reflections.splice(0)) this.#drop(reflection);
  }

  readonly #visit = (part: Part, body: Body | undefined): void => {
    const reflection = this.#byPart.get(part);
    if (!reflection || (reflection.pieces.length > 0 && this.host.host.hasChanged?.(part))) {
      this.#add(part, body);
      return;
    }
    reflection.seen = this.#round;
    if (reflection.pieces.length > 0) this.#move(reflection);
  };

  #move({ part, pieces, pose: last, size }: Reflection<Body, Part>): void {
    this.host.readPart(part, pose);
    const moved = length(point.copy(pose.position).subtract(last.position)).value;
    const { x, y, z, w } = pose.rotation;
    if (moved === 0 && x === last.rotation.x && y === last.rotation.y && z === last.rotation.z && w === last.rotation.w)
      return;
    const speed = Math.max(length(pose.velocity).value, length(last.velocity).value);
    const leaps = moved > LEAP * size + 2 * speed * this.stride.seconds;
    for (let i = 0; i < pieces.length; i++) {
      const { collider, offset } = pieces[i];
      if (collider.removed) continue;
      const turned = this.#place(offset);
      if (leaps) Object.assign(collider, { position: point, rotation: turned });
      else collider.moveTo(point, turned);
    }
    keep(last);
  }

  /** Leaves a piece's position in `point`, and returns its rotation in the form that the world takes. */
  #place(offset: Pose): Quat {
    point.copy(offset.position).rotate(pose.rotation).add(pose.position);
    if (this.host.dimension === 2) return (pose.angle + offset.angle) as never;
    return rotation.copy(offset.rotation).turnBy(pose.rotation);
  }

  #add(part: Part, body: Body | undefined): void {
    const choice = this.choose(body, part);
    const shapes = (choice && this.host.host.describe?.(part)) || [];
    const pieces: Piece[] = [];
    const reflection = { part, body, pieces, pose: new Pose(), size: 0, seen: this.#round };
    this.#byPart.set(part, reflection);
    this.#reflections.push(reflection);
    const scale = (size: number): number => {
      reflection.size = Math.max(reflection.size, Math.abs(size * this.host.scale));
      return size * this.host.scale;
    };
    this.host.readPart(part, pose);
    keep(reflection.pose);
    for (const shape of shapes) {
      const options: Record<string, unknown> = { ...shape, ...(choice === true ? {} : choice) };
      for (const name of LENGTHS) if (options[name] !== undefined) options[name] = mapNumbers(options[name], scale);
      if (shape.shape === "plane") reflection.size = Infinity;
      const piece = this.#addPiece(options as unknown as Shape, body ?? part);
      piece?.collider.ignore(this.#ignored.get(body) ?? []);
      if (piece) pieces.push(piece);
    }
  }

  #addPiece(shape: Shape, userData: unknown): Piece | undefined {
    const offset = new Pose();
    const { point: planePoint, position = planePoint, ...options } = shape as Shape & { point?: VectorLike };
    if (position) offset.position.from(position);
    if (typeof shape.rotation === "number") offset.angle = shape.rotation;
    else if (shape.rotation) offset.rotation.copy(shape.rotation);
    const rotation = this.#place(offset);
    try {
      const collider = this.world.addCollider({ userData, ...options, position: point, rotation } as ColliderOptions);
      return { collider, offset };
    } catch (error) {
      if (error instanceof RangeError && IS_EMPTY.test(error.message)) return undefined;
      throw error;
    }
  }

  #drop(reflection: Reflection<Body, Part>): void {
    for (const { collider } of reflection.pieces) if (!collider.removed) collider.remove();
    if (this.#byPart.get(reflection.part) === reflection) this.#byPart.delete(reflection.part);
  }
}

function keep(last: Pose): void {
  last.position.copy(pose.position);
  last.rotation.copy(pose.rotation);
  last.velocity.copy(pose.velocity);
}
