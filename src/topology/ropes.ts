// Edits that keep a rope a plain chain: parting it in two, and winding segments on and off its reel.
import {
  across,
  distanceBetween,
  lerp,
  minus,
  normalised,
  type Point,
  plus,
  readPoint,
  times,
  writePoint,
} from "../math/vector.js";
import { KindFlag } from "../state/constants.js";
import { nextSerial, type Simulation } from "../state/simulation.js";
import { linksAt, otherEnd } from "./adjacency.js";
import { bodyOfLink, linksOf, particlesOf, setMembers } from "./bodies.js";
import { rememberClamps } from "./clamps.js";
import {
  addLink,
  addParticle,
  copyKind,
  moveLinkEnd,
  removeLink,
  removeParticle,
  replaceLink,
  setKind,
  setVelocity,
  updateInertia,
} from "./edits.js";
import { formPiece, joinPiece } from "./pieces.js";
import { tensionOf } from "./slots.js";

/** A cut leaves at least this share of a segment on each side, since a shorter stub would only rattle. */
const SHORTEST_STUB = 0.2;

const positionOf = (sim: Simulation, particle: number): Point =>
  readPoint(sim.particles.position, particle, sim.dimension);
const velocityOf = (sim: Simulation, particle: number): Point =>
  readPoint(sim.particles.velocity, particle, sim.dimension);

/** A new particle of a rope, like its neighbour, on the line between two others. */
function addBetween(sim: Simulation, neighbour: number, far: number, share: number, mass: number): number {
  const { particles } = sim;
  const particle = addParticle(sim, particles.body[neighbour], mass, particles.radius[neighbour]);
  writePoint(particles.position, particle, lerp(positionOf(sim, neighbour), positionOf(sim, far), share));
  for (let axis = 0; axis < sim.dimension; axis++) {
    // So that it is drawn on that line until the next step.
    particles.offset[4 * particle + axis] =
      (1 - share) * particles.offset[4 * neighbour + axis] + share * particles.offset[4 * far + axis];
  }
  joinPiece(sim, particle, particles.piece[neighbour]);
  return particle;
}

/** A kind for the ordinary links of a rope, made from that of any of its links. */
function ordinaryKind(sim: Simulation, link: number, body: number): number {
  const kind = copyKind(sim, sim.links.kind[link], body);
  sim.kinds.flags[kind] &= ~KindFlag.slack;
  return kind;
}

export function setRope(sim: Simulation, body: number, particles: number[], links: number[]): void {
  setMembers(sim, body, particles);
  const reel = links.length > 0 ? sim.kinds.reel[sim.links.kind[links[0]]] : 0;
  const length = links.reduce((sum, link) => sum + sim.links.rest[link], 0);
  sim.bodies.length[body] = length;
  if (reel) sim.reels.from[reel] = sim.reels.to[reel] = sim.reels.reached[reel] = length;
}

/** Makes a rope of its own from particles and links that were in `source`. */
function branchOff(sim: Simulation, source: number, particles: number[], links: number[]): number {
  const body = sim.bodies.clone(source, nextSerial(sim));
  sim.bodies.particles[body] = sim.bodies.patches[body] = sim.bodies.patchVersion[body] = sim.bodies.knots[body] = 0;
  sim.bodies.version[body] = -1;
  const kind = links.length > 0 ? ordinaryKind(sim, links[0], body) : 0;
  for (const link of links) setKind(sim, link, kind);
  setRope(sim, body, particles, links);
  formPiece(sim, body, particles);
  return body;
}

/** Parts a rope `share` of the way along a link, keeping its length, mass and momentum. Returns the far piece. */
export function partRope(sim: Simulation, link: number, share: number): number {
  const { links, particles } = sim;
  const body = bodyOfLink(sim, link);
  const members = [...particlesOf(sim, body)];
  const chain = [...linksOf(sim, body)];
  const index = chain.indexOf(link);
  const [a, b] = [links.a[link], links.b[link]];
  const near = Math.min(Math.max(share, SHORTEST_STUB), 1 - SHORTEST_STUB);
  const length =
    sim.kinds.flags[links.kind[link]] & KindFlag.slack
      ? Math.min(links.rest[link], distanceBetween(particles.position, a, b, sim.dimension))
      : links.rest[link];
  const addTip = (from: number, to: number, part: number): number => {
    const own = particles.mass[from];
    const usual = (sim.bodies.particleMass[body] * part) / 2;
    const mass = own > 0 ? Math.min(usual, own / 2) : usual;
    const tip = addBetween(sim, from, to, part, mass);
    if (own > 0 && own < Infinity) particles.mass[from] -= mass;
    updateInertia(sim, from);
    setVelocity(sim, tip, velocityOf(sim, from));
    return tip;
  };
  const nearTip = addTip(a, b, near);
  const farTip = addTip(b, a, 1 - near);
  const kind =
    index > 0 && !sim.kinds.link[links.kind[chain[index - 1]]]
      ? links.kind[chain[index - 1]]
      : ordinaryKind(sim, link, body);
  const nearStub = addLink(sim, kind, a, nearTip, length * near);
  const farStub = addLink(sim, kind, farTip, b, length * (1 - near));
  const restoreClamps = rememberClamps(sim, members);
  removeLink(sim, link);
  sim.displacedLinks.push(nearStub, farStub);
  restoreClamps();

  const piece = branchOff(sim, body, [farTip, ...members.slice(index + 1)], [farStub, ...chain.slice(index + 1)]);
  setRope(sim, body, [...members.slice(0, index + 1), nearTip], [...chain.slice(0, index), nearStub]);
  return piece;
}

/** Returns the rope beyond the particle if there is now one on each side, or else 0. It must not be the only one. */
export function removeRopeParticle(sim: Simulation, particle: number): number {
  const body = sim.particles.body[particle];
  const members = [...particlesOf(sim, body)];
  const chain = [...linksOf(sim, body)];
  const index = sim.particles.seat[particle];
  removeParticle(sim, particle);
  const beyond = [members.slice(index + 1), chain.slice(index + 1)] as const;
  if (index === 0) {
    setRope(sim, body, ...beyond);
    return 0;
  }
  const piece = beyond[0].length > 0 ? branchOff(sim, body, ...beyond) : 0;
  setRope(sim, body, members.slice(0, index), chain.slice(0, index - 1));
  return piece;
}

/** The kind of a rope's first link, which from now on only pulls: a reel lets rope out as fast as it is drawn. */
export function reelKind(sim: Simulation, body: number): number {
  const first = sim.heap.words[4 * sim.bodies.particles[body]];
  const [link] = linksAt(sim, first).filter((link) => bodyOfLink(sim, link) === body);
  if (sim.kinds.link[sim.links.kind[link]]) return sim.links.kind[link];
  const kind = copyKind(sim, sim.links.kind[link], body);
  sim.kinds.flags[kind] |= KindFlag.slack;
  sim.kinds.link[kind] = link;
  replaceLink(sim, link);
  setKind(sim, link, kind);
  return kind;
}

/** Winds segments into the first link until it has gained `shortfall`. Returns the length gained. */
export function windIn(sim: Simulation, body: number, shortfall: number): number {
  const { links } = sim;
  const members = [...particlesOf(sim, body)];
  const chain = [...linksOf(sim, body)];
  let gained = 0;
  let wound = 0;
  while (gained < shortfall && wound + 1 < chain.length) gained += links.rest[chain[++wound]];
  if (wound === 0) return 0;
  const restoreClamps = rememberClamps(sim, members);
  moveLinkEnd(sim, chain[0], members[1], members[wound + 1]);
  for (const particle of members.slice(1, wound + 1)) {
    // What is tied on stays on, at the reel.
    for (const link of linksAt(sim, particle)) {
      if (bodyOfLink(sim, link) === body || otherEnd(sim, link, particle) === members[0]) continue;
      moveLinkEnd(sim, link, particle, members[0]);
      sim.displacedLinks.push(link);
    }
    sim.sliders.anchor.forEach((anchor, slider, anchors) => {
      if (anchor === particle) anchors[slider] = members[0];
    });
    removeParticle(sim, particle);
  }
  restoreClamps();
  setMembers(sim, body, [members[0], ...members.slice(wound + 1)]);
  return gained;
}

/** Turns the far end of the first link into `count` new segments. */
export function payOut(sim: Simulation, body: number, count: number): void {
  const { links, bodies } = sim;
  const members = [...particlesOf(sim, body)];
  const chain = [...linksOf(sim, body)];
  const [first, second] = members;
  const segment = bodies.segmentLength[body];
  const distance = distanceBetween(sim.particles.position, first, second, sim.dimension);
  const along = normalised(minus(positionOf(sim, second), positionOf(sim, first)));
  const swing = across(minus(velocityOf(sim, first), velocityOf(sim, second)), along);
  const added = Array.from({ length: count }, (_, i) => {
    const share = ((count - i) * segment) / distance;
    const particle = addBetween(sim, second, first, share, bodies.particleMass[body]);
    // It runs out as fast as the rope beyond it, and swings with the line that it is on.
    setVelocity(sim, particle, plus(velocityOf(sim, second), times(swing, share)));
    return particle;
  });
  moveLinkEnd(sim, chain[0], second, added[0]);
  links.rest[chain[0]] -= count * segment;
  const kind = chain.length > 1 ? links.kind[chain[1]] : ordinaryKind(sim, chain[0], body);
  added.forEach((particle, i) => {
    const link = addLink(sim, kind, particle, added[i + 1] ?? second, segment);
    links.slotOrTension[link] = tensionOf(sim, chain[0]);
  });
  rememberClamps(sim, members)();
  setMembers(sim, body, [first, ...added, ...members.slice(1)]);
}
