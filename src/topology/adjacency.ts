// Each particle heads a list of its links and a list of its angles.
import { BodyType, ParticleFlag } from "../state/constants.js";
import type { Simulation } from "../state/simulation.js";
import { stirAngle, stirLink } from "./stirring.js";

export function nextLink({ links }: Simulation, link: number, particle: number): number {
  return links.a[link] === particle ? links.nextAtA[link] : links.nextAtB[link];
}

export function otherEnd({ links }: Simulation, link: number, particle: number): number {
  return links.a[link] + links.b[link] - particle;
}

export function isMovable({ particles }: Simulation, particle: number): boolean {
  return particles.inverseInertia[particle] > 0;
}

/** Whether three or more links meet at it. */
export function isJunction(sim: Simulation, particle: number): boolean {
  let link = sim.particles.firstLink[particle];
  for (let count = 0; count < 2 && link; count++) link = nextLink(sim, link, particle);
  return link !== 0;
}

export function degreeOf(sim: Simulation, particle: number): number {
  let degree = 0;
  for (let link = sim.particles.firstLink[particle]; link; link = nextLink(sim, link, particle)) degree++;
  return degree;
}

export function linksAt(sim: Simulation, particle: number): number[] {
  const found = [];
  for (let link = sim.particles.firstLink[particle]; link; link = nextLink(sim, link, particle)) found.push(link);
  return found;
}

/** Whether `later` carries on the line of `earlier` in a rope or a cloth, and so bends against it. */
export function follows({ links, kinds, bodies }: Simulation, earlier: number, later: number): boolean {
  if (links.b[earlier] !== links.a[later]) return false;
  const body = kinds.body[links.kind[earlier]];
  if (body !== kinds.body[links.kind[later]]) return false;
  return (
    bodies.type[body] === BodyType.rope ||
    (bodies.type[body] === BodyType.cloth && links.kind[earlier] === links.kind[later])
  );
}

/** The link that follows this one, or 0. */
export function linkAfter(sim: Simulation, link: number): number {
  return linksAt(sim, sim.links.b[link]).find((later) => follows(sim, link, later)) ?? 0;
}

/** The link that this one follows, or 0. */
export function linkBefore(sim: Simulation, link: number): number {
  return linksAt(sim, sim.links.a[link]).find((earlier) => follows(sim, earlier, link)) ?? 0;
}

/** A clamp has two. */
export function particlesOfAngle({ angles }: Simulation, angle: number): number[] {
  return [angles.a[angle], angles.b[angle], angles.c[angle]].filter(Boolean);
}

function angleChain({ angles }: Simulation, angle: number, particle: number): Int32Array {
  if (angles.a[angle] === particle) return angles.nextAtA;
  return angles.b[angle] === particle ? angles.nextAtB : angles.nextAtC;
}

function linkChain({ links }: Simulation, link: number, particle: number): Int32Array {
  return links.a[link] === particle ? links.nextAtA : links.nextAtB;
}

export function anglesAt(sim: Simulation, particle: number): number[] {
  const found = [];
  for (let angle = sim.particles.firstAngle[particle]; angle; angle = angleChain(sim, angle, particle)[angle]) {
    found.push(angle);
  }
  return found;
}

type Chain = typeof linkChain;

function push(sim: Simulation, heads: Int32Array, chain: Chain, item: number, particle: number): void {
  chain(sim, item, particle)[item] = heads[particle];
  heads[particle] = item;
}

function drop(sim: Simulation, heads: Int32Array, chain: Chain, item: number, particle: number): void {
  let column = heads;
  let row = particle;
  while (column[row] !== item) {
    row = column[row];
    column = chain(sim, row, particle);
  }
  column[row] = chain(sim, item, particle)[item];
}

export function attachLink(sim: Simulation, link: number): void {
  push(sim, sim.particles.firstLink, linkChain, link, sim.links.a[link]);
  push(sim, sim.particles.firstLink, linkChain, link, sim.links.b[link]);
  noteEdit(sim, link);
}

export function detachLink(sim: Simulation, link: number): void {
  drop(sim, sim.particles.firstLink, linkChain, link, sim.links.a[link]);
  drop(sim, sim.particles.firstLink, linkChain, link, sim.links.b[link]);
  noteEdit(sim, link);
}

function noteEdit(sim: Simulation, link: number): void {
  sim.particles.flags[sim.links.a[link]] |= ParticleFlag.fresh;
  sim.particles.flags[sim.links.b[link]] |= ParticleFlag.fresh;
  stirLink(sim, link);
  sim.topologyVersion++;
}

export function attachAngle(sim: Simulation, angle: number): void {
  stirAngle(sim, angle);
  for (const particle of particlesOfAngle(sim, angle)) push(sim, sim.particles.firstAngle, angleChain, angle, particle);
}

export function detachAngle(sim: Simulation, angle: number): void {
  stirAngle(sim, angle);
  for (const particle of particlesOfAngle(sim, angle)) drop(sim, sim.particles.firstAngle, angleChain, angle, particle);
}
