// Cuts a linked body into patches: a few neighbouring triangles, segments or points, which the search treats as one.
import { distanceBetween } from "../math/vector.js";
import { wholeTriangles } from "../shapes/cloth.js";
import { free, storeList } from "../state/heap.js";
import { BodyType, Corner, Patch } from "../state/schema.js";
import type { Simulation } from "../state/simulation.js";
import { nextLink, otherEnd } from "../topology/adjacency.js";
import { bodyOfLink, linksOf, particlesOf } from "../topology/bodies.js";

/** Cells along each side of a cloth's patch, and links in any other. */
const TILE = 4;
const LINKS_PER_PATCH = 12;
/** A round collider that sinks less than this share of their radius between particles need only meet particles. */
const HIDDEN_SAG = 0.15;

/** Four numbers a piece: three particles, repeated for a segment or a point, and the bits of the edges that it owns. */
type Pieces = number[];

function linkBetween(sim: Simulation, a: number, b: number): number {
  let link = sim.particles.firstLink[a];
  while (link && otherEnd(sim, link, a) !== b) link = nextLink(sim, link, a);
  return link;
}

/** A cloth's triangles, tile by tile. Adds their edges to `covered`. */
function tiles(sim: Simulation, body: number, members: Int32Array, links: Int32Array, covered: Uint8Array): Pieces[] {
  const { seat } = sim.particles;
  const grid = { columns: sim.bodies.columns[body], rows: sim.bodies.rows[body] };
  const seated = new Int32Array(grid.columns * grid.rows);
  for (const particle of members) seated[seat[particle]] = particle;
  const pairs = new Uint32Array(2 * links.length);
  for (let i = 0; i < links.length; i++) {
    pairs[2 * i] = seat[sim.links.a[links[i]]];
    pairs[2 * i + 1] = seat[sim.links.b[links[i]]];
  }
  const seats = wholeTriangles(grid, pairs, sim.bodies.hasDiagonals[body] !== 0);
  const across = Math.ceil(grid.columns / TILE);
  const found = Array.from({ length: across * Math.ceil(grid.rows / TILE) }, (): Pieces => []);
  for (let i = 0; i < seats.length; i += 3) {
    const column = Math.min(seats[i] % grid.columns, seats[i + 1] % grid.columns, seats[i + 2] % grid.columns);
    const row = Math.floor(Math.min(seats[i], seats[i + 1], seats[i + 2]) / grid.columns);
    let edges = 0;
    for (let edge = 0; edge < 3; edge++) {
      const a = seated[seats[i + edge]];
      const b = seated[seats[i + ((edge + 1) % 3)]];
      const link = linkBetween(sim, a, b);
      if (link ? !covered[link] : a < b) edges |= 1 << edge;
      covered[link] = 1;
    }
    const tile = found[Math.floor(row / TILE) * across + Math.floor(column / TILE)];
    tile.push(seated[seats[i]], seated[seats[i + 1]], seated[seats[i + 2]], edges);
  }
  return found.filter((tile) => tile.length > 0);
}

/** The links that are not `covered`, in clumps that grow outward from one of them. */
function clumps(sim: Simulation, body: number, links: Int32Array, covered: Uint8Array): Pieces[] {
  const { a, b } = sim.links;
  const found: Pieces[] = [];
  for (const seed of links) {
    if (covered[seed]) continue;
    const pieces: Pieces = [];
    const reached = [a[seed]];
    for (const particle of reached) {
      for (let link = sim.particles.firstLink[particle]; link; link = nextLink(sim, link, particle)) {
        if (covered[link] || bodyOfLink(sim, link) !== body || reached.length > LINKS_PER_PATCH) continue;
        covered[link] = 1;
        pieces.push(a[link], b[link], b[link], 1);
        reached.push(otherEnd(sim, link, particle));
      }
    }
    found.push(pieces);
  }
  return found;
}

/** Whether no link of its body stands for all of this particle: it has none, or a thinner particle at the far end. */
function standsAlone(sim: Simulation, particle: number): boolean {
  const { radius, body } = sim.particles;
  for (let link = sim.particles.firstLink[particle]; link; link = nextLink(sim, link, particle)) {
    if (bodyOfLink(sim, link) === body[particle] && radius[otherEnd(sim, link, particle)] >= radius[particle]) {
      return false;
    }
  }
  return true;
}

function piecesOf(sim: Simulation, body: number, covered: Uint8Array): Pieces[] {
  const members = particlesOf(sim, body);
  const { type, collides, selfCollides } = sim.bodies;
  const point = (particle: number): Pieces => [particle, particle, particle, 0];
  if (!collides[body] && !selfCollides[body]) {
    // Only the bounds can touch it.
    return Array.from({ length: Math.ceil(members.length / Patch.mostPieces) }, (_, i) =>
      [...members.subarray(i * Patch.mostPieces, (i + 1) * Patch.mostPieces)].flatMap(point),
    );
  }
  const links = linksOf(sim, body);
  if (links.length === 0) return [];
  const faces = type[body] === BodyType.cloth && sim.dimension === 3 ? tiles(sim, body, members, links, covered) : [];
  const points = [...members.filter((particle) => standsAlone(sim, particle))].map(point);
  return [...faces, ...clumps(sim, body, links, covered), ...points];
}

/** Working space that all the bodies of one refresh share. Each marks only its own links and particles. */
export interface Marks {
  links: Uint8Array;
  /** By particle: one more than the last patch that it was in, and its place there. */
  patch: Int32Array;
  place: Uint8Array;
}

/** Replaces a body's patches. It has none if it is only loose particles. */
export function makePatches(sim: Simulation, body: number, marks: Marks): void {
  const { radius, position } = sim.particles;
  const words: number[] = [];
  const coarsenesses = new Map<number, number>();
  /** The patches before the last that each particle was in, by where they start in `words`. */
  const earlier = new Map<number, number[]>();
  const addNeighbour = (patch: number, other: number): void => {
    for (let at = patch + Patch.neighbours / 4, left = Patch.mostNeighbours; left > 0; at++, left--) {
      words[at] ||= (other - patch) / 4;
      if (words[at] === (other - patch) / 4) return;
    }
  };
  for (const pieces of piecesOf(sim, body, marks.links)) {
    const start = words.length;
    for (let i = 0; i < Patch.size / 4; i++) words.push(0);
    const packed: number[] = [];
    let corners = 0;
    let coarseness = 0;
    for (let i = 0; i < pieces.length; i += 4) {
      let bytes = pieces[i + 3] << 24;
      for (let corner = 0; corner < 3; corner++) {
        const particle = pieces[i + corner];
        const last = marks.patch[particle] - 1;
        if (last !== start) {
          const alone = pieces[i] === pieces[i + 1] ? Corner.alone : 0;
          words.push(4 * particle + (last < 0 ? Corner.owned : 0) + alone);
          marks.patch[particle] = start + 1;
          marks.place[particle] = corners++;
          if (last >= 0) earlier.set(particle, [...(earlier.get(particle) ?? []).slice(-2), last]);
          for (const other of earlier.get(particle) ?? []) {
            addNeighbour(start, other);
            addNeighbour(other, start);
          }
        }
        bytes |= marks.place[particle] << (8 * corner);
        const length = distanceBetween(position, particle, pieces[i + ((corner + 1) % 3)], sim.dimension);
        coarseness = Math.max(coarseness, (length * length) / (8 * HIDDEN_SAG * radius[particle]) || 0);
      }
      packed.push(bytes);
    }
    words.push(...packed);
    while (words.length % 4) words.push(0);
    words[start + Patch.body / 4] = body;
    words[start + Patch.cornerCount / 4] = corners + (packed.length << 16);
    words[start + Patch.units / 4] = (words.length - start) / 4;
    coarsenesses.set(start, coarseness);
  }
  free(sim, sim.bodies.patches[body]);
  const block = words.length > 0 ? storeList(sim, words) : 0;
  for (const [start, value] of coarsenesses) sim.store.heapFloats[4 * block + start + Patch.coarseness / 4] = value;
  sim.bodies.patches[body] = block;
  sim.bodies.patchVersion[body] = sim.bodies.version[body] + 1;
}
