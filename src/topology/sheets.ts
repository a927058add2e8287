// Cloth made from a mesh, as rows of the tables.
import { allocate, free, storeList } from "../state/heap.js";
import { Hinge } from "../state/sheet-tables.js";
import type { Simulation } from "../state/simulation.js";
import { particleCount } from "./bodies.js";
import { setFaces } from "./faces.js";
import { LANES } from "./slots.js";
import { addTethers, releaseTethers } from "./tethers.js";

const HINGE_FIELDS = 5;

/** `corners` are particles, and `hinges` are from `hingesOf`. Like a grid, a 2D one collides by its links. */
export function addSheet(sim: Simulation, body: number, corners: Int32Array, hinges: ArrayLike<number>): void {
  const { sheets } = sim;
  const rows = Math.ceil(hinges.length / HINGE_FIELDS / LANES);
  const lists = [storeList(sim, corners), allocate(sim, corners.length), allocate(sim, (rows * Hinge.size) / 4)];
  const sheet = sheets.take(body);
  [sheets.corners[sheet], sheets.sides[sheet], sheets.hinges[sheet]] = lists;
  sheets.hingeRows[sheet] = rows;
  sheets.nextSeat[sheet] = particleCount(sim, body);
  // Each lane takes a quarter of the mesh, so the hinges of one row are seldom neighbours.
  for (let hinge = 0, at = 0; at < hinges.length; hinge++) {
    const lane = 4 * lists[2] + ((hinge % rows) * Hinge.size) / 4 + Math.floor(hinge / rows);
    for (let field = 0; field < HINGE_FIELDS; field++, at++) {
      if (field < 2) sim.heap.words[lane + LANES * field] = hinges[at];
      else sim.store.heapFloats[lane + LANES * field] = hinges[at];
    }
  }
  if (sim.dimension === 3) setFaces(sim, body, corners);
  sim.bodies.version[body] = 0;
  if (!sim.bodies.hasDiagonals[body]) addTethers(sim, body);
}

/** Before a body's particles are removed. */
export function releaseSheet(sim: Simulation, body: number): void {
  const { sheets } = sim;
  releaseTethers(sim, body);
  const sheet = sheets.body.indexOf(body);
  if (sheet < 0) return;
  for (const lists of [sheets.corners, sheets.sides, sheets.hinges]) free(sim, lists[sheet]);
  sheets.release(sheet);
}
