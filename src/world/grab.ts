import { nearestParticle, particleByRay } from "../collision/queries.js";
import { distanceBetween, minus, norm, type Point, plus, readPoint, times, writePoint } from "../math/vector.js";
import { BodyType } from "../state/constants.js";
import { nextSerial, type Simulation } from "../state/simulation.js";
import { particlesOf } from "../topology/bodies.js";
import { flood } from "../topology/components.js";
import { updateInertia } from "../topology/edits.js";
import { stir } from "../topology/stirring.js";
import * as check from "./check.js";
import type { Context } from "./context.js";
import { Handle } from "./handle.js";
import type { GrabOptions } from "./options.js";
import { type Particle, particleAt } from "./particle.js";
import { readRay } from "./queries.js";

/** The default force, in weights of what is held; with no gravity, in its sizes per second squared. */
const WEIGHTS = 10;
const SIZES_PER_SECOND_SQUARED = 100;

/** The hand has this share of the inertia of what it holds. Pulling one light particle would only stretch its links. */
const HAND_SHARE = 1 / 8;

/** A hand that pulls one particle toward a point, with a limited force. */
export class Grab<V> extends Handle<V> {
  get particle(): Particle<V> {
    return particleAt(this.context, this.sim.grabs.particle[this.row("Grab.particle")]);
  }

  /** Moves the point over the next `step` or `advance`. */
  moveTo(point: V): void {
    writePoint(
      this.sim.grabs.to,
      this.row("Grab.moveTo"),
      check.vector(point, "Grab.moveTo: point", this.sim.dimension),
    );
    this.sim.grabs.depth[this.row("Grab.moveTo")] = Infinity;
  }

  /** Moves the point onto a ray, as far along it as it was along the last one. */
  moveToRay(origin: V, direction: V): void {
    const { grabs, dimension } = this.sim;
    const row = this.row("Grab.moveToRay");
    const [start, along] = readRay("Grab.moveToRay", origin, direction, dimension);
    if (grabs.depth[row] === Infinity) grabs.depth[row] = norm(minus(readPoint(grabs.to, row, dimension), start));
    writePoint(grabs.to, row, plus(start, times(along, grabs.depth[row])));
  }

  /** Lets go. It is safe to call this again, or after the particle was removed. */
  release(): void {
    if (this.removed) return;
    const row = this.row("Grab.release");
    const particle = this.sim.grabs.particle[row];
    stir(this.sim, particle);
    this.sim.grabs.release(row);
    updateInertia(this.sim, particle);
  }
}

/** A particle of each rigid body that hinges join to this one's, however far along. */
function hingedTo(sim: Simulation, particle: number): number[] {
  const { hinges, rigids } = sim;
  const joined = new Set([sim.bodies.rigid[sim.particles.body[particle]]]);
  if (joined.has(0)) return [];
  for (const rigid of joined) {
    for (let hinge = 1; hinge < hinges.count; hinge++) {
      const [a, b] = [hinges.a[hinge], hinges.b[hinge]];
      if (hinges.serial[hinge] && b && (a === rigid || b === rigid)) joined.add(a).add(b);
    }
  }
  return [...joined].slice(1).map((rigid) => particlesOf(sim, rigids.body[rigid])[0]);
}

/** The mass of all that is tied to a particle, and how far from it that reaches. */
function measureLoad(sim: Simulation, particle: number): { mass: number; size: number } {
  const load = { mass: 0, size: sim.particles.radius[particle] };
  const solids = new Set<number>();
  const seeds = [particle, ...hingedTo(sim, particle)];
  for (const other of flood(sim, seeds).particles) {
    const body = sim.particles.body[other];
    // A solid's particles are held together without links.
    if (sim.bodies.type[body] < BodyType.solid) load.mass += sim.particles.mass[other];
    else if (solids.size < solids.add(body).size)
      for (const member of particlesOf(sim, body)) load.mass += sim.particles.mass[member];
    load.size = Math.max(load.size, distanceBetween(sim.particles.position, particle, other, sim.dimension));
  }
  return load;
}

const GRAB = { reach: check.unlimited, maxForce: check.positive };

export function buildGrab<V>(context: Context<V>, point: V, input: GrabOptions): Grab<V> | undefined {
  const { sim } = context;
  const target = check.vector(point, "grab: point", sim.dimension);
  const options = check.readOptions("grab", input, sim.dimension, GRAB);
  const particle = nearestParticle(sim, target, options.reach);
  return particle ? new Grab(context, "grabs", takeHold(sim, particle, target, Infinity, options)) : undefined;
}

export function buildRayGrab<V>(context: Context<V>, origin: V, direction: V, input: GrabOptions): Grab<V> | undefined {
  const { sim } = context;
  const [start, along] = readRay("grabByRay", origin, direction, sim.dimension);
  const options = check.readOptions("grabByRay", input, sim.dimension, GRAB);
  const { particle, depth } = particleByRay(sim, start, along, options.reach);
  if (!particle) return undefined;
  return new Grab(context, "grabs", takeHold(sim, particle, plus(start, times(along, depth)), depth, options));
}

function takeHold(
  sim: Simulation,
  particle: number,
  target: Point,
  depth: number,
  { reach, maxForce }: GrabOptions,
): number {
  const { grabs, dimension } = sim;
  const { mass, size } = measureLoad(sim, particle);
  const gravity = norm(readPoint(sim.settings.gravity, 0, dimension));
  const scale = Math.max(size, reach !== undefined && reach < Infinity ? reach : 0) || 1;
  const row = grabs.take(nextSerial(sim));
  grabs.particle[row] = particle;
  grabs.depth[row] = depth;
  grabs.load[row] = mass;
  grabs.inertia[row] = sim.bodies.rigid[sim.particles.body[particle]]
    ? 0
    : Math.max(0, HAND_SHARE * mass - sim.particles.mass[particle]);
  grabs.maxForce[row] = maxForce ?? mass * (gravity > 0 ? WEIGHTS * gravity : SIZES_PER_SECOND_SQUARED * scale);
  for (const column of [grabs.from, grabs.to, grabs.goal]) writePoint(column, row, target);
  stir(sim, particle);
  updateInertia(sim, particle);
  return row;
}
