// How far each particle of a cloth can get from its pins. Links pass a pull on by only a few particles in a substep,
// which is too slow for the short threads of a mesh, and for pins that jerk.

import { BodyType } from "../state/constants.js";
import { allocate, free, shortenList } from "../state/heap.js";
import { Tether } from "../state/sheet-tables.js";
import type { Simulation } from "../state/simulation.js";
import { isMovable, nextLink, otherEnd } from "./adjacency.js";
import { particlesOf } from "./bodies.js";

/** Tethers are this much longer than the cloth, so that they act only where its links fall short. */
const SLACK = 1e-3;
/** A path that is shorter by less than this share is not worth passing on. */
const WORTHWHILE = 1e-3;
/** The search for a triangle looks at no more than this many of a particle's links. */
const MOST_COMPARED = 16;

const tethersOf = ({ tethers }: Simulation, body: number): number => Math.max(0, tethers.body.indexOf(body));

/** Does nothing unless it is a cloth that has none. */
export function addTethers(sim: Simulation, body: number): void {
  if (sim.bodies.type[body] === BodyType.cloth && !tethersOf(sim, body)) sim.tethers.take(body);
}

export function releaseTethers(sim: Simulation, body: number): void {
  const row = tethersOf(sim, body);
  if (!row) return;
  free(sim, sim.tethers.list[row]);
  sim.tethers.release(row);
}

/** Before links are laid out. Measures afresh each cloth that has been cut, pinned or unpinned. */
export function refreshTethers(sim: Simulation): void {
  const { tethers, bodies, changedParticles } = sim;
  for (let i = 0; i < changedParticles.length; i++)
    tethers.version[tethersOf(sim, sim.particles.body[changedParticles[i]])] = 0;
  for (let row = 1; row < tethers.count; row++)
    if (tethers.body[row] && tethers.version[row] !== bodies.version[tethers.body[row]] + 1) fitTethers(sim, row);
}

/** Neighbouring pins are in different sets, and a particle is tied to the nearest of each. */
function fitTethers(sim: Simulation, row: number): void {
  const { tethers } = sim;
  const body = tethers.body[row];
  const members = particlesOf(sim, body);
  const pins = members.filter((particle) => !isMovable(sim, particle));
  free(sim, tethers.list[row]);
  tethers.list[row] = 0;
  tethers.version[row] = sim.bodies.version[body] + 1;
  if (pins.length === 0) return;
  const [even, odd] = [0, 1].map((set) =>
    reachFrom(
      sim,
      body,
      members,
      pins.filter((_, i) => i % 2 === set),
    ),
  );
  const list = allocate(sim, ((members.length - pins.length) * Tether.size) / 2);
  let count = 0;
  for (const particle of members) {
    const seat = sim.particles.seat[particle];
    if (!isMovable(sim, particle) || !(even.pins[seat] || odd.pins[seat])) continue;
    for (let set = 0; set < 2; set++) {
      const reach = (set ? odd.pins[seat] : !even.pins[seat]) ? odd : even;
      const at = 4 * list + (count++ * Tether.size) / 4;
      sim.heap.words[at + Tether.particle / 4] = particle;
      sim.heap.words[at + Tether.pin / 4] = reach.pins[seat];
      sim.store.heapFloats[at + Tether.length / 4] = reach.lengths[seat] * (1 + SLACK);
    }
  }
  shortenList(sim, list, count);
  tethers.list[row] = list;
}

/** By seat: the nearest of `sources`, and the distance to it over the cloth. A link that can stretch or break is no way. */
function reachFrom(sim: Simulation, body: number, members: Int32Array, sources: Int32Array) {
  const { links, kinds } = sim;
  const { seat, firstLink } = sim.particles;
  const seats = members.reduce((most, particle) => Math.max(most, seat[particle] + 1), 0);
  const pins = new Int32Array(seats);
  const lengths = new Float64Array(seats).fill(Infinity);
  const isQueued = new Uint8Array(seats);
  /** The link from the particle in hand, if there is one. */
  const spokes = new Int32Array(seats);
  const queue: number[] = [];
  const holds = (link: number): boolean => {
    const kind = links.kind[link];
    return kinds.body[kind] === body && kinds.stiffness[kind] === Infinity && kinds.breakForce[kind] === Infinity;
  };
  const offer = (particle: number, pin: number, length: number): void => {
    const at = seat[particle];
    if (!(length < lengths[at] * (1 - WORTHWHILE))) return;
    lengths[at] = length;
    pins[at] = pin;
    if (!isQueued[at]) queue.push(particle);
    isQueued[at] = 1;
  };
  for (const pin of sources) offer(pin, pin, 0);
  for (const particle of queue) {
    isQueued[seat[particle]] = 0;
    const pin = pins[seat[particle]];
    const length = lengths[seat[particle]];
    for (let link = firstLink[particle]; link; link = nextLink(sim, link, particle)) {
      if (!holds(link)) continue;
      const other = otherEnd(sim, link, particle);
      spokes[seat[other]] = link;
      offer(other, pin, length + links.rest[link]);
    }
    for (let link = firstLink[particle]; link; link = nextLink(sim, link, particle)) {
      const other = otherEnd(sim, link, particle);
      if (!holds(link) || pins[seat[other]] !== pin) continue;
      for (let rim = firstLink[other], left = MOST_COMPARED; rim && left > 0; rim = nextLink(sim, rim, other), left--) {
        const tip = otherEnd(sim, rim, other);
        const spoke = holds(rim) ? spokes[seat[tip]] : 0;
        if (!spoke || tip === particle || otherEnd(sim, spoke, tip) !== particle) continue;
        offer(tip, pin, across(links.rest[link], length, lengths[seat[other]], links.rest[spoke], links.rest[rim]));
      }
    }
  }
  return { pins, lengths };
}

/**
 * The distance from a pin to the tip of a triangle, straight over its `base`, with the cloth laid flat; infinite if
 * that line misses the base. The other arguments are the distances from the base's two ends.
 */
function across(base: number, pinA: number, pinB: number, tipA: number, tipB: number): number {
  const pinX = (pinA * pinA - pinB * pinB + base * base) / (2 * base);
  const tipX = (tipA * tipA - tipB * tipB + base * base) / (2 * base);
  const pinY = Math.sqrt(pinA * pinA - pinX * pinX);
  const height = pinY + Math.sqrt(tipA * tipA - tipX * tipX);
  const crossing = pinX + ((tipX - pinX) * pinY) / height;
  return crossing > 0 && crossing < base ? Math.sqrt((tipX - pinX) * (tipX - pinX) + height * height) : Infinity;
}
