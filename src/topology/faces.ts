// The surface of a body, for collisions, wind and drawing: triangles in 3D, and in 2D the edges of its outline.
import { wholeTriangles } from "../shapes/cloth.js";
import { free, readList, storeList } from "../state/heap.js";
import { ParticleFlag } from "../state/schema.js";
import type { Simulation } from "../state/simulation.js";
import { linksOf, particlesOf } from "./bodies.js";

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

/** Those that were set, or else the whole triangles of a 3D grid of cloth. */
export function facesOf(sim: Simulation, body: number): Int32Array {
  const { bodies, particles, links } = sim;
  if (bodies.faces[body] || !bodies.columns[body] || sim.dimension === 2) return readList(sim, bodies.faces[body]);
  const grid = { columns: bodies.columns[body], rows: bodies.rows[body] };
  const seated = new Int32Array(grid.columns * grid.rows);
  for (const particle of particlesOf(sim, body)) seated[particles.seat[particle]] = particle;
  const whole = linksOf(sim, body);
  const pairs = new Uint32Array(2 * whole.length);
  for (let i = 0; i < whole.length; i++) {
    pairs[2 * i] = particles.seat[links.a[whole[i]]];
    pairs[2 * i + 1] = particles.seat[links.b[whole[i]]];
  }
  const faces = new Int32Array(wholeTriangles(grid, pairs, bodies.hasDiagonals[body] !== 0));
  for (let i = 0; i < faces.length; i++) faces[i] = seated[faces[i]];
  return faces;
}
