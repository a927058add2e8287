// Bodies: making one from a shape, and keeping its list right as it loses links and particles.
import { distanceBetween, type Point } from "../math/vector.js";
import type { Shape } from "../shapes/shape.js";
import { BodyType } from "../state/constants.js";
import { free, heapUnits, listLength, readList, reserveHeap, shortenList, storeList } from "../state/heap.js";
import { nextSerial, type Simulation, substepTime } from "../state/simulation.js";
import { linksAt, nextLink } from "./adjacency.js";
import { addKind, addLink, addParticle, type LinkKind, removeLink, removeParticle, setVelocity } from "./edits.js";
import { dropFacesAt } from "./faces.js";
import { removeFollower } from "./followers.js";
import { formPiece, splitPieceIfParted } from "./pieces.js";
import { releaseRigid } from "./rigids.js";
import { releaseSail } from "./sails.js";
import { releaseSheet } from "./sheets.js";
import { releaseSolid } from "./solids.js";

export interface BodyProperties {
  type: number;
  /** The total; 0 or infinite for a body that cannot move. */
  mass: number;
  radius: number;
  velocity: Point | undefined;
  gravityScale: number;
  drag: number;
  damping: number;
  friction: number;
  staticFriction: number;
  restitution: number;
  collides: boolean;
  selfCollides: boolean;
  group: number;
  mask: number;
  reports: boolean;
}

export const linkCountOf = (shape: Shape): number =>
  shape.families.reduce((sum, { pairs }) => sum + pairs.length / 2, 0);

/** `kinds` has one entry for each of the shape's families. */
export function createBody(sim: Simulation, shape: Shape, kinds: LinkKind[], properties: BodyProperties): number {
  const { bodies, dimension } = sim;
  const count = shape.positions.length / dimension;
  const linkCount = linkCountOf(shape);
  // Running out of memory happens here, before anything has changed.
  sim.particles.reserve(count);
  sim.links.reserve(linkCount);
  sim.kinds.reserve(kinds.length);
  reserveHeap(sim, heapUnits(count));

  const body = bodies.take(nextSerial(sim));
  for (const key of ["type", "gravityScale", "drag", "damping", "friction", "staticFriction", "restitution"] as const) {
    bodies[key][body] = properties[key];
  }
  bodies.collides[body] = Number(properties.collides);
  bodies.selfCollides[body] = Number(properties.selfCollides);
  bodies.lineage[body] = bodies.serial[body];
  bodies.group[body] = properties.group;
  bodies.mask[body] = properties.mask;
  bodies.reports[body] = Number(properties.reports);
  bodies.particleMass[body] = properties.mass / count;
  updateDrag(sim, body);

  const members = addParticles(sim, body, shape, properties);
  shape.families.forEach(({ pairs, rests }, family) => {
    const kind = pairs.length > 0 ? addKind(sim, body, kinds[family]) : 0;
    for (let i = 0; i < pairs.length; i += 2) {
      const rest = rests?.[i / 2] ?? distanceBetween(shape.positions, pairs[i], pairs[i + 1], dimension);
      addLink(sim, kind, members[pairs[i]], members[pairs[i + 1]], rest);
    }
  });
  setMembers(sim, body, members);
  bodies.version[body] = 0;
  if (count > 0) formPiece(sim, body, members);
  return body;
}

function addParticles(
  sim: Simulation,
  body: number,
  { positions, weights }: Shape,
  properties: BodyProperties,
): Int32Array {
  const { dimension } = sim;
  const members = new Int32Array(positions.length / dimension);
  let totalWeight = 0;
  for (let i = 0; i < members.length; i++) totalWeight += weights?.[i] ?? 1;
  for (let i = 0; i < members.length; i++) {
    const particle = addParticle(sim, body, (properties.mass * (weights?.[i] ?? 1)) / totalWeight, properties.radius);
    for (let axis = 0; axis < dimension; axis++)
      sim.particles.position[particle * dimension + axis] = positions[i * dimension + axis];
    if (properties.velocity) setVelocity(sim, particle, properties.velocity);
    members[i] = particle;
  }
  return members;
}

/** A drag factor is kept above e to the minus this, because the step divides by its root. */
const FULL_DECAY = 16;

export function updateDrag(sim: Simulation, body: number): void {
  sim.bodies.dragFactor[body] = sim.kernel.exp(-Math.min(sim.bodies.drag[body] * substepTime(sim), FULL_DECAY));
}

/** Replaces a body's list, and seats its particles in this order. */
export function setMembers(sim: Simulation, body: number, particles: ArrayLike<number>): void {
  const { bodies } = sim;
  free(sim, bodies.particles[body]);
  const list = storeList(sim, particles);
  bodies.particles[body] = list;
  bodies.version[body]++;
  for (let i = 0; i < particles.length; i++) {
    sim.particles.body[particles[i]] = body;
    sim.particles.seat[particles[i]] = i;
  }
}

/** The heap block that lists a body's particles. Removals are only noted when they happen, and are paid for here. */
export function particleList(sim: Simulation, body: number): number {
  if (sim.bodies.stale[body]) dropRemovedParticles(sim, body);
  return sim.bodies.particles[body];
}

function dropRemovedParticles(sim: Simulation, body: number): void {
  const list = sim.bodies.particles[body];
  const kept = readList(sim, list).filter((particle) => sim.particles.body[particle] === body);
  sim.heap.words.set(kept, 4 * list);
  shortenList(sim, list, kept.length);
  sim.bodies.stale[body] = 0;
}

export function particleCount(sim: Simulation, body: number): number {
  return listLength(sim, particleList(sim, body));
}

export function particlesOf(sim: Simulation, body: number): Int32Array {
  return readList(sim, particleList(sim, body));
}

const SCAN_RATIO = 30;

/** A rope's links from first to last; any other body's in the order of their making. */
export function linksOf(sim: Simulation, body: number): Int32Array {
  const isRope = sim.bodies.type[body] === BodyType.rope;
  // For a body that is much of its world, one walk down the table beats a search and a sort.
  if (!isRope && SCAN_RATIO * particleCount(sim, body) > sim.links.count) {
    const { kind, count } = sim.links;
    const bodyOfKind = sim.kinds.body;
    const own = new Int32Array(count);
    let length = 0;
    for (let link = 1; link < count; link++) if (bodyOfKind[kind[link]] === body) own[length++] = link;
    return own.subarray(0, length);
  }
  const found: number[] = [];
  for (const particle of particlesOf(sim, body)) {
    for (let link = sim.particles.firstLink[particle]; link; link = nextLink(sim, link, particle)) {
      if (sim.links.a[link] === particle && bodyOfLink(sim, link) === body) found.push(link);
    }
  }
  return isRope ? new Int32Array(found) : new Int32Array(found).sort();
}

/** 0 for a link that was made by hand. */
export function bodyOfLink(sim: Simulation, link: number): number {
  return sim.kinds.body[sim.links.kind[link]];
}

/** Takes one link out of a body that stays one body, however many pieces it is in. */
export function removeBodyLink(sim: Simulation, link: number): void {
  const body = bodyOfLink(sim, link);
  const a = sim.links.a[link];
  const b = sim.links.b[link];
  removeLink(sim, link);
  sim.bodies.version[body]++;
  splitPieceIfParted(sim, a, b);
}

export function removeBodyParticle(sim: Simulation, particle: number): void {
  const body = sim.particles.body[particle];
  for (const link of linksAt(sim, particle)) if (bodyOfLink(sim, link) === body) removeBodyLink(sim, link);
  dropFacesAt(sim, particle);
  removeParticle(sim, particle);
  sim.bodies.stale[body] = 1;
  sim.bodies.version[body]++;
}

export function removeBody(sim: Simulation, body: number): void {
  releaseRigid(sim, body);
  removeFollower(sim, body);
  releaseSail(sim, body);
  releaseSheet(sim, body);
  releaseSolid(sim, body);
  for (const particle of particlesOf(sim, body)) removeParticle(sim, particle);
  for (const blocks of [sim.bodies.particles, sim.bodies.patches, sim.bodies.knots, sim.bodies.faces])
    free(sim, blocks[body]);
  sim.bodies.release(body);
}
