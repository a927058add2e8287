// The rows of blobs, balloons and soft bodies, and what becomes of them when they are cut or lose particles.
import { picked } from "../shapes/indices.js";
import { free, listLength } from "../state/heap.js";
import type { Simulation } from "../state/simulation.js";
import { Cell } from "../state/solid-tables.js";
import { linksAt, otherEnd } from "./adjacency.js";
import { bodyOfLink, particlesOf } from "./bodies.js";
import { facesOf, setFaces } from "./faces.js";
import { splitIntoPieces } from "./pieces.js";

/** In 1/s, as for a rope or cloth. */
const LIMP_DAMPING = 0.6;

/** Gives a new body its faces, which are indices of its particles, and a row that keeps `volume` within them. */
export function addSolid(
  sim: Simulation,
  body: number,
  faces: ArrayLike<number>,
  values: Record<"volume" | "size" | "damping" | "yieldStrain", number>,
): number {
  const { solids } = sim;
  const members = particlesOf(sim, body);
  setFaces(sim, body, picked(members, faces));
  sim.spots.fit(sim.particles.count);
  const solid = solids.take(body);
  sim.bodies.solid[body] = solid;
  for (const key of ["volume", "size", "damping", "yieldStrain"] as const) solids[key][solid] = values[key];
  solids.version[solid] = sim.bodies.version[body];
  solids.faceCorners[solid] = faces.length;
  return solid;
}

function removeSolid(sim: Simulation, solid: number): void {
  free(sim, sim.solids.cells[solid]);
  sim.bodies.solid[sim.solids.body[solid]] = 0;
  sim.solids.release(solid);
}

/** Calls back with the word in the heap at which each element that is left begins. Its fields are four words apart. */
export function forEachCell(sim: Simulation, solid: number, visit: (word: number) => void): void {
  for (let cell = 0; cell < 4 * sim.solids.cellRows[solid]; cell++) {
    const word = 4 * sim.solids.cells[solid] + ((cell >> 2) * Cell.size) / 4 + (cell & 3);
    if (sim.heap.words[word]) visit(word);
  }
}

export const cornersOfCell = (sim: Simulation, word: number): number[] =>
  Array.from({ length: sim.dimension + 1 }, (_, corner) => sim.heap.words[word + 4 * corner] / 16);

/** After a change to its body: takes out the elements and faces that have lost a particle or a link. */
export function mendSolid(sim: Simulation, solid: number): void {
  const { solids, bodies, dimension } = sim;
  const body = solids.body[solid];
  const members = particlesOf(sim, body);
  forEachCell(sim, solid, (word) => {
    if (cornersOfCell(sim, word).every((particle) => sim.particles.body[particle] === body)) return;
    for (let at = word; at < word + Cell.size / 4; at += 4) sim.heap.words[at] = 0;
  });
  if (!solids.cells[solid]) {
    const faces = facesOf(sim, body);
    const isLinked = (corner: number, first: number): boolean =>
      linksAt(sim, faces[corner]).some(
        (link) =>
          bodyOfLink(sim, link) === body &&
          otherEnd(sim, link, faces[corner]) === faces[first + ((corner + 1) % dimension)],
      );
    const isWhole = (first: number): boolean =>
      isLinked(first, first) && isLinked(first + 1, first) && isLinked(first + dimension - 1, first);
    const whole = faces.filter((_, corner) => isWhole(corner - (corner % dimension)));
    if (whole.length < faces.length) setFaces(sim, body, whole);
  }
  solids.version[solid] = bodies.version[body];
  if (members.length === 0) removeSolid(sim, solid);
  if (listLength(sim, bodies.faces[body]) >= solids.faceCorners[solid]) return;
  solids.volume[solid] = 0;
  if (solids.cells[solid] || solids.damping[solid] === 0) return;
  // The pieces of a skin may part, and each is then damped by itself.
  solids.damping[solid] = 0;
  bodies.damping[body] = LIMP_DAMPING;
  splitIntoPieces(sim, body, members);
}

/** A body's row, brought up to date; 0 if it has no particles left. */
export function currentSolid(sim: Simulation, body: number): number {
  const solid = sim.bodies.solid[body];
  if (solid && sim.solids.version[solid] !== sim.bodies.version[body]) mendSolid(sim, solid);
  return sim.bodies.solid[body];
}

/** Before a body's particles are removed. */
export function releaseSolid(sim: Simulation, body: number): void {
  if (sim.bodies.solid[body]) removeSolid(sim, sim.bodies.solid[body]);
}
