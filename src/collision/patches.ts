// Cuts a linked body into patches: a few neighbouring triangles, segments or points, which the search treats as one.
import { cross, distanceBetween, dot, minus, normalised, type Point, readPoint } from "../math/vector.js";
import { nextCorner, ringSides, triangleOf } from "../shapes/triangles.js";
import { free, storeList } from "../state/heap.js";
import { BodyType, Corner, Patch } from "../state/schema.js";
import type { Simulation } from "../state/simulation.js";
import { nextLink, otherEnd } from "../topology/adjacency.js";
import { bodyOfLink, linksOf, particlesOf } from "../topology/bodies.js";
import { facesOf } from "../topology/faces.js";

/** Cells along each side of a grid's patch, and links or faces in any other. */
const TILE = 4;
const LINKS_PER_PATCH = 12;
const FACES_PER_PATCH = 30;
const FLAT_COSINE = 0.9999;

/** Four numbers a piece: three particles, repeated for a segment or a point, and the bits of its edges (see `Patch`). */
type Pieces = number[];

function linkBetween(sim: Simulation, a: number, b: number): number {
  let link = sim.particles.firstLink[a];
  while (link && otherEnd(sim, link, a) !== b) link = nextLink(sim, link, a);
  return link;
}

/** Which patch each face goes in: a grid's by tile, and any other's in clumps that grow outward from one of them. */
function patchesOfFaces(sim: Simulation, body: number, faces: Int32Array, sides: Int32Array): Int32Array {
  const { seat } = sim.particles;
  const columns = sim.bodies.columns[body];
  const patches = new Int32Array(faces.length / 3).fill(-1);
  for (let seed = 0, count = 0; seed < patches.length; seed++) {
    if (columns) {
      const [a, b, c] = [seat[faces[3 * seed]], seat[faces[3 * seed + 1]], seat[faces[3 * seed + 2]]];
      const column = Math.min(a % columns, b % columns, c % columns);
      patches[seed] =
        Math.floor(Math.min(a, b, c) / columns / TILE) * Math.ceil(columns / TILE) + Math.floor(column / TILE);
    } else if (patches[seed] < 0) {
      const reached = [seed];
      patches[seed] = count;
      for (const face of reached) {
        for (let side = 3 * face; side < 3 * face + 3 && reached.length < FACES_PER_PATCH; side++) {
          const next = triangleOf(sides[side]);
          if (patches[next] < 0) patches[reached[reached.push(next) - 1]] = count;
        }
      }
      count++;
    }
  }
  return patches;
}

/** A body's triangles, patch by patch. Marks the links along their edges as `covered`. */
function triangles(sim: Simulation, body: number, covered: Uint8Array): Pieces[] {
  const faces = facesOf(sim, body);
  const sides = ringSides(faces);
  const isRigid = sim.bodies.type[body] === BodyType.rigid;
  const normalOf = (side: number): Point => {
    const [a, b, c] = [0, 1, 2].map((i) => readPoint(sim.particles.position, faces[side - (side % 3) + i], 3));
    return normalised(cross(minus(b, a), minus(c, a)));
  };
  const found: Pieces[] = [];
  const patches = patchesOfFaces(sim, body, faces, sides);
  const isSheet = sim.bodies.type[body] < BodyType.solid;
  for (let face = 0; face < patches.length; face++) {
    let edges = 0;
    for (let side = 3 * face; side < 3 * face + 3; side++) {
      if (sides[side] < side) continue;
      if (isSheet) covered[linkBetween(sim, faces[side], faces[nextCorner(side)])] = 1;
      // A rigid body's creases are as sharp as a sheet's border, and the rest of its edges are in flat faces.
      const isSharp = isRigid ? dot(normalOf(side), normalOf(sides[side])) < FLAT_COSINE : sides[side] === side;
      if (isSharp || !isRigid) edges |= (isSharp ? 9 : 1) << (side % 3);
    }
    found[patches[face]] ??= [];
    found[patches[face]].push(faces[3 * face], faces[3 * face + 1], faces[3 * face + 2], edges);
  }
  return found.filter(Boolean);
}

/** The edges of a 2D body's outline, patch by patch. */
function outline(sim: Simulation, body: number): Pieces[] {
  const faces = facesOf(sim, body);
  const found: Pieces[] = [];
  for (let edge = 0; 2 * edge < faces.length; edge++) {
    if (edge % LINKS_PER_PATCH === 0) found.push([]);
    found[found.length - 1].push(faces[2 * edge], faces[2 * edge + 1], faces[2 * edge + 1], 1);
  }
  return found;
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
  const hasFaces = sim.bodies.faces[body] !== 0;
  // Only the surface of a solid collides. A rigid body with no faces is a ball about its first particle.
  if (type[body] === BodyType.rigid && !hasFaces) return [point(members[0])];
  if (sim.dimension === 2 && hasFaces) return outline(sim, body);
  const faces = sim.dimension === 3 ? triangles(sim, body, covered) : [];
  if (type[body] >= BodyType.solid) return faces;
  const links = linksOf(sim, body);
  if (links.length + faces.length === 0) return faces;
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
  const { position } = sim.particles;
  const words: number[] = [];
  const longestEdges = new Map<number, number>();
  /** The patches before the last that each particle was in, by where they start in `words`. */
  const earlier = new Map<number, number[]>();
  const addNeighbour = (patch: number, other: number): void => {
    for (let at = patch + Patch.neighbours / 4, left = Patch.mostNeighbours; left > 0; at++, left--) {
      words[at] ||= (other - patch) / 4;
      if (words[at] === (other - patch) / 4) return;
    }
  };
  const adjoin = (patch: number, last: number, particle: number): void => {
    const others = [...(earlier.get(particle) ?? []).slice(-2), last];
    earlier.set(particle, others);
    for (const other of others) {
      addNeighbour(patch, other);
      addNeighbour(other, patch);
    }
  };
  for (const pieces of piecesOf(sim, body, marks.links)) {
    const start = words.length;
    for (let i = 0; i < Patch.size / 4; i++) words.push(0);
    const packed: number[] = [];
    let corners = 0;
    let longest = 0;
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
          if (last >= 0 && sim.bodies.selfCollides[body]) adjoin(start, last, particle);
        }
        bytes |= marks.place[particle] << (8 * corner);
        const length = distanceBetween(position, particle, pieces[i + ((corner + 1) % 3)], sim.dimension);
        longest = Math.max(longest, length);
      }
      packed.push(bytes);
    }
    words.push(...packed);
    while (words.length % 4) words.push(0);
    words[start + Patch.body / 4] = body;
    words[start + Patch.cornerCount / 4] = corners + (packed.length << 16);
    words[start + Patch.units / 4] = (words.length - start) / 4;
    longestEdges.set(start, longest);
  }
  free(sim, sim.bodies.patches[body]);
  const block = words.length > 0 ? storeList(sim, words) : 0;
  for (const [start, value] of longestEdges) sim.store.heapFloats[4 * block + start + Patch.longestEdge / 4] = value;
  sim.bodies.patches[body] = block;
  sim.bodies.patchVersion[body] = sim.bodies.version[body] + 1;
}
