// A linked body's patches: each is a few neighbouring pieces, which the search treats as one. After a cut or a tear,
// only those that it touched are made again.

import { BodyType, Corner, ParticleFlag, Patch } from "../state/constants.js";
import { readList, storeList } from "../state/heap.js";
import type { Simulation } from "../state/simulation.js";
import { particleCount, particlesOf } from "../topology/bodies.js";
import { type Part, type Pieces, piecesIn, piecesOf } from "./pieces.js";

/** In words from the start of a patch. */
const [CORNERS, COUNTS, NEIGHBOURS] = [Patch.size / 4, Patch.cornerCount / 4, Patch.neighbours / 4];
/** Of the patches that a particle is in, each is made a neighbour of this many before it. */
const REMEMBERED = 3;
/** Once this share of a body's particles have been edited, it is quicker to start afresh. */
const MOST_EDITED = 1 / 16;

/** Working space that all the bodies of one refresh share. Each marks only its own links and particles. */
export interface Marks {
  links: Uint8Array;
  /** By particle: its place in the last patch that was packed with it. */
  place: Uint8Array;
  /** By particle: one more than the starts of the last few patches that it is in, the latest first. */
  patches: Int32Array;
}

export const newMarks = ({ links, particles }: Simulation): Marks => ({
  links: new Uint8Array(links.count),
  place: new Uint8Array(particles.count),
  patches: new Int32Array(REMEMBERED * particles.count),
});

const endOfCorners = (words: Int32Array, patch: number): number => patch + CORNERS + (words[patch + COUNTS] & 0xffff);
const endOfPatch = (words: Int32Array, patch: number): number => patch + 4 * words[patch + Patch.units / 4];

/** Drops the patches that have an edited particle. Returns the rest and what they leave out, unless that is too much. */
function dropEdited(sim: Simulation, body: number): { kept: Int32Array; part: Part } | undefined {
  const { bodies } = sim;
  const isSurface = bodies.type[body] === BodyType.cloth || bodies.type[body] === BodyType.plain;
  const collides = bodies.collides[body] || bodies.selfCollides[body];
  const isOutline = sim.dimension === 2 && bodies.faces[body];
  if (!isSurface || !collides || isOutline || !bodies.patchVersion[body] || !bodies.patches[body]) return undefined;
  const { flags, body: bodyOf } = sim.particles;
  // Whatever gains or loses a link is fresh until the next search, which comes after this.
  const isEdited = (particle: number): boolean =>
    bodyOf[particle] !== body || (flags[particle] & ParticleFlag.fresh) > 0;
  const particles = new Set<number>();
  for (const particle of particlesOf(sim, body)) if (isEdited(particle)) particles.add(particle);
  if (particles.size > MOST_EDITED * particleCount(sim, body)) return undefined;

  const words = readList(sim, bodies.patches[body]);
  const dropped = new Set<string>();
  let length = 0;
  for (let patch = 0, next = 0; patch < words.length; patch = next) {
    const end = endOfCorners(words, patch);
    next = endOfPatch(words, patch);
    let corner = patch + CORNERS;
    while (corner < end && !isEdited(words[corner] >> 2)) corner++;
    if (corner === end) {
      if (length < patch) words.copyWithin(length, patch, next);
      length += next - patch;
      continue;
    }
    const corners = words.slice(patch + CORNERS, end).map((word) => word >> 2);
    for (const particle of corners) if (bodyOf[particle] === body) particles.add(particle);
    for (const bytes of words.subarray(end, end + (words[patch + COUNTS] >> 16)))
      dropped.add(`${corners[bytes & 255]} ${corners[(bytes >> 8) & 255]} ${corners[(bytes >> 16) & 255]}`);
  }
  const has = (a: number, b: number, c: number): boolean =>
    isEdited(a) || isEdited(b) || isEdited(c) || dropped.has(`${a} ${b} ${c}`);
  return { kept: words.subarray(0, length), part: { particles, has } };
}

/** `kept`, and then a patch for each group of pieces. */
function pack(sim: Simulation, body: number, kept: Int32Array, groups: Pieces[], { place }: Marks): Int32Array {
  const { dimension } = sim;
  const { position } = sim.particles;
  const words = new Int32Array(groups.reduce((sum, pieces) => sum + CORNERS + pieces.length, kept.length));
  const floats = new Float32Array(words.buffer);
  const packed = new Int32Array(Patch.mostPieces);
  words.set(kept);
  let patch = kept.length;
  for (const pieces of groups) {
    let corners = 0;
    let longest = 0;
    for (let i = 0; i < pieces.length; i += 4) {
      packed[i / 4] = pieces[i + 3] << 24;
      for (let corner = 0; corner < 3; corner++) {
        const particle = pieces[i + corner];
        if (words[patch + CORNERS + place[particle]] >> 2 !== particle) {
          words[patch + CORNERS + corners] = 4 * particle + (pieces[i] === pieces[i + 1] ? Corner.alone : 0);
          place[particle] = corners++;
        }
        packed[i / 4] |= place[particle] << (8 * corner);
        const other = pieces[i + ((corner + 1) % 3)];
        let squared = 0;
        for (let axis = 0; axis < dimension; axis++) {
          const span = position[dimension * other + axis] - position[dimension * particle + axis];
          squared += span * span;
        }
        longest = Math.max(longest, squared);
      }
    }
    const count = pieces.length / 4;
    for (let i = 0; i < count; i++) words[patch + CORNERS + corners + i] = packed[i];
    words[patch + Patch.body / 4] = body;
    words[patch + COUNTS] = corners + (count << 16);
    words[patch + Patch.units / 4] = (CORNERS + corners + count + 3) >> 2;
    floats[patch + Patch.longestEdge / 4] = Math.sqrt(longest);
    patch = endOfPatch(words, patch);
  }
  return words.subarray(0, patch);
}

function addNeighbour(words: Int32Array, patch: number, other: number): void {
  const away = (other - patch) >> 2;
  for (let at = patch + NEIGHBOURS; at < patch + NEIGHBOURS + Patch.mostNeighbours; at++) {
    words[at] ||= away;
    if (words[at] === away) return;
  }
}

/** Has the first patch that a particle is in own it. Patches that share one are neighbours. */
function introduce(words: Int32Array, needsNeighbours: boolean, { patches }: Marks): void {
  for (let patch = 0; patch < words.length; patch = endOfPatch(words, patch)) {
    for (let i = 0; i < Patch.mostNeighbours; i++) words[patch + NEIGHBOURS + i] = 0;
    for (let corner = patch + CORNERS, end = endOfCorners(words, patch); corner < end; corner++) {
      const latest = REMEMBERED * (words[corner] >> 2);
      words[corner] = (words[corner] & ~Corner.owned) | (patches[latest] ? 0 : Corner.owned);
      for (let at = latest + REMEMBERED - 1; needsNeighbours && at >= latest; at--) {
        if (!patches[at]) continue;
        addNeighbour(words, patch, patches[at] - 1);
        addNeighbour(words, patches[at] - 1, patch);
        if (at < latest + REMEMBERED - 1) patches[at + 1] = patches[at];
      }
      patches[latest] = patch + 1;
    }
  }
}

/** A new block with a body's patches as they should now be, or 0 if it is only loose particles. */
export function makePatches(sim: Simulation, body: number, marks: Marks): number {
  const { kept = new Int32Array(0), part } = dropEdited(sim, body) ?? {};
  const groups = part ? piecesIn(sim, body, marks.links, part) : piecesOf(sim, body, marks.links);
  const words = pack(sim, body, kept, groups, marks);
  introduce(words, sim.bodies.selfCollides[body] !== 0, marks);
  return words.length > 0 ? storeList(sim, words) : 0;
}
