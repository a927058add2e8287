// Asking a world what is where. Answers are for the last whole step, with any edits since.
import { ballRegion, boxRegion } from "../collision/overlaps.js";
import { nearestSurface, radiusOf, visitSurfaces } from "../collision/queries.js";
import { castRay } from "../collision/rays.js";
import { readTouches } from "../collision/touches.js";
import { IDENTITY } from "../math/rotation.js";
import { type Dimension, lerp, norm, normalised, type Point, plus, readPoint, times } from "../math/vector.js";
import type { Body } from "./body.js";
import * as check from "./check.js";
import type { Collider } from "./collider.js";
import type { Rotation } from "./collider-options.js";
import type { Context } from "./context.js";
import { ALL_GROUPS } from "./material.js";
import { type Particle, particleAt } from "./particle.js";

export interface MaskOptions {
  /** Only things whose `group` meets these bits are found. Default all. */
  mask?: number;
}

export interface RaycastOptions extends MaskOptions {
  /** How far along the ray to look, as a length. Default `Infinity`. */
  maxDistance?: number;
}

export interface RaycastHit<V> {
  readonly distance: number;
  readonly point: V;
  /** Of unit length, out of what was hit. */
  readonly normal: V;
  /** What was hit: a collider, or else the nearest particle, with its body if it has one. */
  readonly collider?: Collider<V>;
  readonly particle?: Particle<V>;
  readonly body?: Body<V>;
}

export interface NearestOptions extends MaskOptions {
  /** How far to look. Default `Infinity`. */
  reach?: number;
}

export interface NearestHit<V> {
  /** To the surface; 0 from inside it. */
  readonly distance: number;
  /** On the surface; from inside it, the point that was asked about. */
  readonly point: V;
  /** The particle, or the nearer end of the segment. */
  readonly particle: Particle<V>;
  readonly body?: Body<V>;
  /** Its two ends, if the nearest place is between particles. */
  readonly segment?: readonly [Particle<V>, Particle<V>];
}

/** `position` is the centre, zero by default, and `size` is from side to side. */
export type OverlapOptions<V> = MaskOptions & {
  /** Its centre. Default zero. */
  position?: V;
} & (
    | {
        shape: "ball";
        /** A length. */
        radius: number;
      }
    | {
        shape: "box";
        /** Its lengths from side to side. */
        size: V;
        /** Radians in 2D, a quaternion in 3D. Default none. */
        rotation?: Rotation<V>;
      }
  );

export interface Overlap<V> {
  readonly particles: Particle<V>[];
  /** Those with a particle or a segment in it. */
  readonly bodies: Body<V>[];
}

/** A place where two things pressed on each other. */
export interface Touch<V> {
  readonly point: V;
  /** Of unit length. */
  readonly normal: V;
  /** Its size over the step; 0 for a sensor. */
  readonly impulse: number;
}

export function touches<V>(context: Context<V>): Touch<V>[] {
  const found: Touch<V>[] = [];
  readTouches(
    context.sim,
    ({ point, normal, impulse }) =>
      found.push({ point: context.toVector(point), normal: context.toVector(normal), impulse }),
    true,
  );
  return found;
}

/** Its origin and its unit direction. */
export function readRay(call: string, origin: unknown, direction: unknown, dimension: Dimension): [Point, Point] {
  const start = check.vector(origin, `${call}: origin`, dimension);
  return [start, normalised(check.direction(direction, `${call}: direction`, dimension))];
}

export function particleAndBody<V>(context: Context<V>, row: number): { particle: Particle<V>; body?: Body<V> } {
  const particle = particleAt(context, row);
  const { body } = particle;
  return body ? { particle, body } : { particle };
}

const RAYCAST = { maxDistance: check.unlimited, mask: check.bits };

export function raycast<V>(
  context: Context<V>,
  origin: V,
  direction: V,
  input: RaycastOptions,
): RaycastHit<V> | undefined {
  const { sim } = context;
  const [start, along] = readRay("raycast", origin, direction, sim.dimension);
  const { maxDistance = Infinity, mask = ALL_GROUPS } = check.readOptions("raycast", input, sim.dimension, RAYCAST);
  const hit = castRay(sim, start, along, maxDistance, mask);
  if (!hit) return undefined;
  return {
    distance: hit.distance,
    point: context.toVector(plus(start, times(along, hit.distance))),
    normal: context.toVector(hit.normal),
    ...(hit.collider ? { collider: context.colliders.get(hit.collider) } : particleAndBody(context, hit.particle)),
  };
}

const NEAREST = { reach: check.unlimited, mask: check.bits };

export function nearest<V>(context: Context<V>, point: V, input: NearestOptions): NearestHit<V> | undefined {
  const { sim } = context;
  const from = check.vector(point, "nearest: point", sim.dimension);
  const { reach = Infinity, mask = ALL_GROUPS } = check.readOptions("nearest", input, sim.dimension, NEAREST);
  const found = nearestSurface(sim, from, reach, mask);
  if (!found) return undefined;
  const { a, b, share } = found;
  const distance = Math.max(0, found.distance);
  const [start, end] = [a, b].map((row) => readPoint(sim.particles.position, row, sim.dimension));
  return {
    distance,
    point: context.toVector(
      lerp(from, lerp(start, end, share), distance && distance / (distance + radiusOf(sim, a, b))),
    ),
    ...particleAndBody(context, share <= 0.5 ? a : b),
    ...(a !== b && { segment: [particleAt(context, a), particleAt(context, b)] }),
  };
}

const REGION = { shape: check.text, position: check.vector, mask: check.bits };
const REGIONS = {
  ball: { ...REGION, radius: check.nonNegative },
  box: { ...REGION, size: check.size, rotation: check.rotation },
};

export function overlap<V>(context: Context<V>, input: OverlapOptions<V>): Overlap<V> {
  const { sim } = context;
  const options =
    check.shapeOf("overlap", input, REGIONS) === "ball"
      ? check.readOptions("overlap", input, sim.dimension, REGIONS.ball, ["radius"])
      : check.readOptions("overlap", input, sim.dimension, REGIONS.box, ["size"]);
  const { position = new Array(sim.dimension).fill(0), mask = ALL_GROUPS } = options;
  const reaches =
    "radius" in options
      ? ballRegion(sim, position, options.radius)
      : boxRegion(sim, position, options.size, options.rotation ?? IDENTITY);
  const particles: Particle<V>[] = [];
  const bodies = new Set<number>();
  const reach = "radius" in options ? options.radius : norm(options.size) / 2;
  visitSurfaces(sim, { points: [position], reach }, mask, (a, b, link) => {
    const body = sim.particles.body[a];
    if ((link && bodies.has(body)) || !reaches(a, b)) return;
    if (!link) particles.push(particleAt(context, a));
    bodies.add(body);
  });
  return { particles, bodies: [...bodies].flatMap((body) => context.bodies.get(body) ?? []) };
}
