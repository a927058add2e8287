// The surface of a body, for collisions, wind and drawing: triangles in 3D, and in 2D the edges of its outline.
import { wholeTriangles } from "../shapes/cloth.js";
import { ParticleFlag } from "../state/constants.js";
import { free, readList, storeList } from "../state/heap.js";
import type { Simulation } from "../state/simulation.js";
import { linksOf } from "./bodies.js";

/** `faces` has three particles for each triangle, or two for each edge. A closed surface is wound outward. */
export function setFaces(sim: Simulation, body: number, faces: ArrayLike<number>): void {
  const { bodies } = sim;
  free(sim, bodies.faces[body]);
  const list = storeList(sim, faces);
  bodies.faces[body] = list;
  bodies.version[body]++;
  for (let i = 0; i < faces.length; i++) sim.particles.flags[faces[i]] |= ParticleFlag.inFace | ParticleFlag.fresh;
  sim.topologyVersion++;
}

/** Takes out the faces that a particle is a corner of. */
export function dropFacesAt(sim: Simulation, particle: number): void {
  if (!(sim.particles.flags[particle] & ParticleFlag.inFace)) return;
  const body = sim.particles.body[particle];
  const size = sim.dimension;
  const faces = readList(sim, sim.bodies.faces[body]);
  const keeps = (_: number, at: number): boolean =>
    !faces.subarray(at - (at % size), at - (at % size) + size).includes(particle);
  setFaces(sim, body, faces.filter(keeps));
}

const isGrid = ({ bodies, dimension }: Simulation, body: number): boolean =>
  !bodies.faces[body] && bodies.columns[body] > 0 && dimension === 3;

/** The triangles of a grid that these links make whole. */
function gridFaces({ bodies, particles, links }: Simulation, body: number, whole: ArrayLike<number>): Int32Array {
  const grid = { columns: bodies.columns[body], rows: bodies.rows[body] };
  const seated = new Int32Array(grid.columns * grid.rows);
  const pairs = new Uint32Array(2 * whole.length);
  for (let i = 0; i < pairs.length; i++) {
    const end = (i & 1 ? links.b : links.a)[whole[i >> 1]];
    pairs[i] = particles.seat[end];
    seated[pairs[i]] = end;
  }
  const faces = new Int32Array(wholeTriangles(grid, pairs, bodies.hasDiagonals[body] !== 0).buffer);
  for (let i = 0; i < faces.length; i++) faces[i] = seated[faces[i]];
  return faces;
}

/** Those that were set, or else the whole triangles of a 3D grid of cloth. */
export function facesOf(sim: Simulation, body: number): Int32Array {
  return isGrid(sim, body) ? gridFaces(sim, body, linksOf(sim, body)) : readList(sim, sim.bodies.faces[body]);
}

/** In their usual order, the triangles of a cloth whose links are all among these, and perhaps a few beside them. */
export function facesAlong(sim: Simulation, body: number, links: number[]): Int32Array {
  if (isGrid(sim, body)) return gridFaces(sim, body, links);
  const isEnd = new Uint8Array(sim.particles.count);
  for (const link of links) isEnd[sim.links.a[link]] = isEnd[sim.links.b[link]] = 1;
  const faces = facesOf(sim, body);
  let length = 0;
  for (let at = 0; at < faces.length; at += 3) {
    if (!(isEnd[faces[at]] & isEnd[faces[at + 1]] & isEnd[faces[at + 2]])) continue;
    for (let corner = at; corner < at + 3; corner++) faces[length++] = faces[corner];
  }
  return faces.subarray(0, length);
}
