// Adding and removing single particles, links and angles. Callers have checked their input.
import { isPointAt, norm, type Point, readPoint, writePoint } from "../math/vector.js";
import { GroupFlag, KindFlag, ParticleFlag } from "../state/constants.js";
import { nextSerial, type Simulation, substepTime } from "../state/simulation.js";
import { anglesAt, attachLink, detachAngle, detachLink, isMovable, linksAt, otherEnd } from "./adjacency.js";
import { leavePiece } from "./pieces.js";
import { dissolveGroup, isShared, unplaceLink } from "./slots.js";
import { stir, stirAround } from "./stirring.js";

export interface LinkKind {
  flags?: number;
  stiffness?: number;
  damping?: number;
  minLength?: number;
  maxLength?: number;
  breakForce?: number;
  bending?: number;
}

/** The caller sets its position. */
export function addParticle(sim: Simulation, body: number, mass: number, radius: number): number {
  const { particles } = sim;
  const particle = particles.take(nextSerial(sim));
  particles.body[particle] = body;
  particles.mass[particle] = mass;
  particles.radius[particle] = radius;
  particles.inverseInertia[particle] = mass === 0 ? 0 : 1 / mass;
  particles.flags[particle] = ParticleFlag.fresh;
  sim.topologyVersion++;
  return particle;
}

export function setRadius(sim: Simulation, particle: number, radius: number): void {
  const { particles } = sim;
  if (particles.radius[particle] === Math.fround(radius)) return;
  stirAround(sim, particle);
  particles.radius[particle] = radius;
  particles.flags[particle] |= ParticleFlag.fresh;
  sim.bodies.patchVersion[particles.body[particle]] = 0;
  sim.topologyVersion++;
}

export function setVelocity(sim: Simulation, particle: number, velocity: Point): void {
  if (!isMovable(sim, particle)) return;
  // What is slowed, or given back the speed that it has, may still come to rest.
  if (norm(velocity) > 2 * norm(readPoint(sim.particles.velocity, particle, sim.dimension))) stir(sim, particle);
  else if (sim.particles.flags[particle] & ParticleFlag.asleep) return;
  writePoint(sim.particles.velocity, particle, velocity);
  const h = substepTime(sim);
  for (let axis = 0; axis < sim.dimension; axis++) sim.particles.move[4 * particle + axis] = velocity[axis] * h;
}

/** After a change to a particle's mass, pin or grabs. */
export function updateInertia(sim: Simulation, particle: number): void {
  const { particles, grabs, dimension } = sim;
  const wasMovable = isMovable(sim, particle);
  let inertia = particles.mass[particle] + particles.ballast[particle];
  const held = particles.mass[particle] === 0 || particles.flags[particle] & ParticleFlag.pinned;
  for (let grab = 1; grab < grabs.count; grab++) if (grabs.particle[grab] === particle) inertia += grabs.inertia[grab];
  const inverse = held ? 0 : Math.fround(1 / inertia);
  if (inverse !== particles.inverseInertia[particle]) stirAround(sim, particle);
  particles.inverseInertia[particle] = inverse;
  if (wasMovable === isMovable(sim, particle)) return;
  releaseDrive(sim, particle);
  if (wasMovable) {
    particles.velocity.fill(0, dimension * particle, dimension * (particle + 1));
    particles.move.fill(0, 4 * particle, 4 * particle + 4);
  }
  particles.flags[particle] |= ParticleFlag.fresh;
  relieve(sim, particle);
  reconsider(sim, particle);
  sim.topologyVersion++;
}

export function releaseDrive({ particles, drives }: Simulation, particle: number): void {
  if (particles.drive[particle]) drives.release(particles.drive[particle]);
  particles.drive[particle] = 0;
}

/** Has the layout look again at what meets at this particle. Strands in a large network stay as they are. */
export function reconsider(sim: Simulation, particle: number): void {
  sim.changedParticles.push(particle);
  for (const link of linksAt(sim, particle)) {
    const group = sim.links.group[link];
    if (isShared(sim, group) && sim.groups.flags[group] & GroupFlag.strands) continue;
    replaceLink(sim, link);
  }
  for (const angle of anglesAt(sim, particle)) {
    if (sim.angles.group[angle]) dissolveGroup(sim, sim.angles.group[angle]);
    else sim.unplacedAngles.push(angle);
  }
}

/** Has the layout place this link again. */
export function replaceLink(sim: Simulation, link: number): void {
  unplaceLink(sim, link);
  sim.unplacedLinks.push(link);
}

/** Rigid links that were held too long must not snap back like rubber when what held them lets go. */
function relieve(sim: Simulation, particle: number): void {
  for (const link of linksAt(sim, particle)) if (!isShared(sim, sim.links.group[link])) sim.displacedLinks.push(link);
}

export function addKind(sim: Simulation, body: number, options: LinkKind): number {
  const { kinds } = sim;
  const kind = kinds.take(nextSerial(sim));
  kinds.body[kind] = body;
  kinds.flags[kind] = options.flags ?? 0;
  kinds.stiffness[kind] = options.stiffness ?? Infinity;
  kinds.damping[kind] = options.damping ?? 0;
  kinds.minLength[kind] = options.minLength ?? 0;
  kinds.maxLength[kind] = options.maxLength ?? Infinity;
  kinds.breakForce[kind] = options.breakForce ?? Infinity;
  kinds.bending[kind] = options.bending ?? 0;
  return kind;
}

/** A kind like `source`, with no links yet. */
export function copyKind(sim: Simulation, source: number, body: number): number {
  const { kinds } = sim;
  const kind = kinds.clone(source, nextSerial(sim));
  kinds.body[kind] = body;
  kinds.linkCount[kind] = kinds.link[kind] = kinds.reel[kind] = 0;
  return kind;
}

/** A kind lasts as long as it has links. Kind 0 leaves the link with none. */
export function setKind({ links, kinds, reels }: Simulation, link: number, kind: number): void {
  const old = links.kind[link];
  if (kind) {
    links.kind[link] = kind;
    kinds.linkCount[kind]++;
  }
  if (--kinds.linkCount[old] > 0) return;
  if (kinds.reel[old]) reels.release(kinds.reel[old]);
  kinds.release(old);
}

export function addLink(sim: Simulation, kind: number, a: number, b: number, rest: number): number {
  const { links } = sim;
  const link = links.take(kind);
  sim.kinds.linkCount[kind]++;
  links.a[link] = a;
  links.b[link] = b;
  links.rest[link] = rest;
  attachLink(sim, link);
  sim.unplacedLinks.push(link);
  return link;
}

/** Ties the end of a link that is at `from` to `to` instead. */
export function moveLinkEnd(sim: Simulation, link: number, from: number, to: number): void {
  const { links } = sim;
  replaceLink(sim, link);
  detachLink(sim, link);
  (links.a[link] === from ? links.a : links.b)[link] = to;
  attachLink(sim, link);
}

export function removeLink(sim: Simulation, link: number): void {
  const { links } = sim;
  const a = links.a[link];
  const b = links.b[link];
  if (sim.kinds.flags[links.kind[link]] & KindFlag.bendsExactly) for (const end of [a, b]) reconsider(sim, end);
  const wasExact = links.group[link] > 0 && !isShared(sim, links.group[link]);
  unplaceLink(sim, link);
  detachLink(sim, link);
  setKind(sim, link, 0);
  links.release(link);
  if (sim.ballasted.size > 0) sim.changedParticles.push(a, b);
  if (wasExact) for (const end of [a, b]) if (isMovable(sim, end)) relieve(sim, end);
}

export function removeAngle(sim: Simulation, angle: number): void {
  if (sim.angles.group[angle]) dissolveGroup(sim, sim.angles.group[angle]);
  detachAngle(sim, angle);
  sim.angles.release(angle);
}

/** Removes a particle, with the links, angles and grabs on it. Its body's lists are the caller's to mend. */
export function removeParticle(sim: Simulation, particle: number): void {
  const { particles, grabs } = sim;
  stir(sim, particle);
  while (particles.firstLink[particle]) removeLink(sim, particles.firstLink[particle]);
  while (particles.firstAngle[particle]) removeAngle(sim, particles.firstAngle[particle]);
  for (let grab = 1; grab < grabs.count; grab++) if (grabs.particle[grab] === particle) grabs.release(grab);
  for (const table of [sim.attachments, sim.sliders]) {
    for (let row = 1; row < table.count; row++) if (table.particle[row] === particle) table.release(row);
  }
  for (let row = 1; row < sim.sliders.count; row++)
    if (sim.sliders.anchor[row] === particle) sim.sliders.anchor[row] = 0;
  releaseDrive(sim, particle);
  leavePiece(sim, particle);
  sim.ballasted.delete(particle);
  particles.release(particle);
  sim.topologyVersion++;
}

/** Puts a particle somewhere else, keeping its velocity. Links to other particles that stay behind will settle. */
export function teleport(
  sim: Simulation,
  particle: number,
  position: Point,
  movesWithIt: (other: number) => boolean,
): void {
  const drive = sim.particles.drive[particle];
  if (isPointAt(sim.particles.position, particle, position) && !sim.drives.moving[drive]) return;
  stirAround(sim, particle);
  writePoint(sim.particles.position, particle, position);
  sim.particles.flags[particle] |= ParticleFlag.fresh;
  sim.anyTeleport = true;
  if (drive && sim.drives.moving[drive]) releaseDrive(sim, particle);
  for (const link of linksAt(sim, particle))
    if (!movesWithIt(otherEnd(sim, link, particle))) sim.displacedLinks.push(link);
}
