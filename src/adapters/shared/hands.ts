// From pointers to grabs, with no host. Points and rays are in drawn coordinates: without the world's origin.
import type * as Flat from "../../2d.js";
import type * as Solid from "../../3d.js";
import { encloses, hasInside, vertexOf } from "./shapes.js";

/** In CSS pixels. A finger hides what it aims at, so it reaches farther. */
export const reachInPixels = (pointerType: string): number => (pointerType === "touch" ? 36 : 20);

/** One grab for each mouse or finger, by its id. */
abstract class Hands<Grab extends Flat.Grab | Solid.Grab> {
  readonly #grabs = new Map<number, Grab>();

  /** How many pointers took hold of something and have not been released. */
  get count(): number {
    return this.#grabs.size;
  }

  /** What a pointer holds, unless that has left the world since. */
  grabOf(id: number): Grab | undefined {
    const grab = this.#grabs.get(id);
    return grab?.removed ? undefined : grab;
  }

  /** Returns whether that pointer had taken hold of something. */
  release(id: number): boolean {
    this.#grabs.get(id)?.release();
    return this.#grabs.delete(id);
  }

  releaseAll(): void {
    for (const id of this.#grabs.keys()) this.release(id);
  }

  protected hold(id: number, take: () => Grab | undefined): boolean {
    this.release(id);
    const grab = take();
    if (grab) this.#grabs.set(id, grab);
    return grab !== undefined;
  }
}

export const inWorld = ({ origin }: Flat.World, { x, y }: Flat.Vector): Flat.Vector => ({
  x: origin.x + x,
  y: origin.y + y,
});

/** A press well inside a shape may be far from every particle, so it reaches as far as that shape's nearest. */
function depthAt(world: Flat.World, point: Flat.Vector): number {
  const body = world.bodies.find((each) => hasInside(each) && each.mass < Infinity && encloses(each, point));
  if (!body) return 0;
  let depth = Infinity;
  for (let i = 0; i < body.count; i++) {
    const { x, y } = vertexOf(body.positions, i);
    depth = Math.min(depth, Math.hypot(x - point.x, y - point.y));
  }
  return depth;
}

export class PointHands extends Hands<Flat.Grab> {
  constructor(private readonly world: Flat.World) {
    super();
  }

  /** Returns whether anything was within `reach`, which is in the world's units. */
  press(id: number, point: Flat.Vector, reach: number): boolean {
    const { world } = this;
    return this.hold(id, () => world.grab(inWorld(world, point), { reach: reach + depthAt(world, point) }));
  }

  move(id: number, point: Flat.Vector): void {
    this.grabOf(id)?.moveTo(inWorld(this.world, point));
  }
}

export class RayHands extends Hands<Solid.Grab> {
  constructor(private readonly world: Solid.World) {
    super();
  }

  /** Returns whether anything was on the ray, or within `options.reach` of it. */
  press(id: number, start: Solid.Vector, direction: Solid.Vector, options?: Solid.GrabOptions): boolean {
    return this.hold(id, () => this.world.grabByRay(this.#inWorld(start), direction, options));
  }

  /** What is held stays as far along the ray as it was. */
  move(id: number, start: Solid.Vector, direction: Solid.Vector): void {
    this.grabOf(id)?.moveToRay(this.#inWorld(start), direction);
  }

  #inWorld({ x, y, z }: Solid.Vector): Solid.Vector {
    const { origin } = this.world;
    return { x: origin.x + x, y: origin.y + y, z: origin.z + z };
  }
}
