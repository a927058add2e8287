// The triangles, segments and points that a linked body collides with, in groups of a few neighbours.
import { cross, dot, minus, normalised, type Point, readPoint } from "../math/vector.js";
import { nextCorner, ringSides, triangleOf } from "../shapes/triangles.js";
import { BodyType, Patch } from "../state/constants.js";
import type { Simulation } from "../state/simulation.js";
import { linksAt, nextLink, otherEnd } from "../topology/adjacency.js";
import { bodyOfLink, linksOf, particlesOf } from "../topology/bodies.js";
import { facesAlong, facesOf } from "../topology/faces.js";

/** Cells along each side of a grid's patch, and links or faces in any other. */
const TILE = 4;
const LINKS_PER_PATCH = 12;
const FACES_PER_PATCH = 30;
const FLAT_COSINE = 0.9999;
const [UNPLACED, LEFT_OUT] = [-1, -2];

/** Four numbers a piece: three particles, repeated for a segment or a point, and the bits of its edges (see `Patch`). */
export type Pieces = number[];

/** Some of a body's pieces. */
export interface Part {
  /** Every corner of those pieces, and perhaps more. */
  particles: Set<number>;
  has(a: number, b: number, c: number): boolean;
}

const point = (particle: number): Pieces => [particle, particle, particle, 0];

function linkBetween(sim: Simulation, a: number, b: number): number {
  let link = sim.particles.firstLink[a];
  while (link && otherEnd(sim, link, a) !== b) link = nextLink(sim, link, a);
  return link;
}

/** Which patch each face goes in: a grid's by tile, and any other's in clumps that grow outward from one of them. */
function patchesOfFaces(sim: Simulation, body: number, faces: Int32Array, sides: Int32Array, part?: Part): Int32Array {
  const { seat } = sim.particles;
  const columns = sim.bodies.columns[body];
  const patches = new Int32Array(faces.length / 3).fill(UNPLACED);
  for (let face = 0; part && face < patches.length; face++)
    if (!part.has(faces[3 * face], faces[3 * face + 1], faces[3 * face + 2])) patches[face] = LEFT_OUT;
  const tiles = new Map<number, number>();
  for (let seed = 0, count = 0; seed < patches.length; seed++) {
    if (patches[seed] !== UNPLACED) continue;
    if (columns) {
      const [a, b, c] = [seat[faces[3 * seed]], seat[faces[3 * seed + 1]], seat[faces[3 * seed + 2]]];
      const column = Math.min(a % columns, b % columns, c % columns);
      const tile = Math.floor(Math.min(a, b, c) / columns / TILE) * columns + Math.floor(column / TILE);
      patches[seed] = tiles.get(tile) ?? count++;
      if (patches[seed] === tiles.size) tiles.set(tile, tiles.size);
    } else {
      const reached = [seed];
      patches[seed] = count;
      for (const face of reached) {
        for (let side = 3 * face; side < 3 * face + 3 && reached.length < FACES_PER_PATCH; side++) {
          const next = triangleOf(sides[side]);
          if (patches[next] === UNPLACED) patches[reached[reached.push(next) - 1]] = count;
        }
      }
      count++;
    }
  }
  return patches;
}

/** Triangles, patch by patch. Marks the links along their edges as `covered`. */
function triangles(sim: Simulation, body: number, faces: Int32Array, covered: Uint8Array, part?: Part): Pieces[] {
  const sides = ringSides(faces);
  const isRigid = sim.bodies.type[body] === BodyType.rigid;
  const normalOf = (side: number): Point => {
    const [a, b, c] = [0, 1, 2].map((i) => readPoint(sim.particles.position, faces[side - (side % 3) + i], 3));
    return normalised(cross(minus(b, a), minus(c, a)));
  };
  const found: Pieces[] = [];
  const patches = patchesOfFaces(sim, body, faces, sides, part);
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
    if (patches[face] === LEFT_OUT) continue;
    found[patches[face]] ??= [];
    found[patches[face]].push(faces[3 * face], faces[3 * face + 1], faces[3 * face + 2], edges);
  }
  return found;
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
function clumps(sim: Simulation, body: number, links: ArrayLike<number>, covered: Uint8Array): Pieces[] {
  const { a, b } = sim.links;
  const found: Pieces[] = [];
  for (let i = 0; i < links.length; ) {
    // A clump may fill up before it comes to its own seed.
    const seed = links[i];
    if (covered[seed]) {
      i++;
      continue;
    }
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

/** None for a body that is only loose particles. */
export function piecesOf(sim: Simulation, body: number, covered: Uint8Array): Pieces[] {
  const members = particlesOf(sim, body);
  const { type, collides, selfCollides } = sim.bodies;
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
  const faces = sim.dimension === 3 ? triangles(sim, body, facesOf(sim, body), covered) : [];
  if (type[body] >= BodyType.solid) return faces;
  const links = linksOf(sim, body);
  if (links.length + faces.length === 0) return faces;
  const points = [...members.filter((particle) => standsAlone(sim, particle))].map(point);
  return [...faces, ...clumps(sim, body, links, covered), ...points];
}

/** What `piecesOf` would give in one part of a cloth or a network. */
export function piecesIn(sim: Simulation, body: number, covered: Uint8Array, part: Part): Pieces[] {
  const { a, b } = sim.links;
  const particles = [...part.particles];
  const links = particles.flatMap((particle) =>
    linksAt(sim, particle).filter((link) => bodyOfLink(sim, link) === body),
  );
  const faces = sim.dimension === 3 ? triangles(sim, body, facesAlong(sim, body, links), covered, part) : [];
  for (const link of links) covered[link] ||= Number(!part.has(a[link], b[link], b[link]));
  const points = particles.filter((each) => standsAlone(sim, each) && part.has(each, each, each)).map(point);
  return [...faces, ...clumps(sim, body, links, covered), ...points];
}
