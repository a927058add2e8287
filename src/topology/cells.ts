// Lays out the elements of a new soft body for the kernel.
import { cross, dot, minus, type Point, readPoint, times } from "../math/vector.js";
import type { Filling } from "../shapes/filling.js";
import { allocate } from "../state/heap.js";
import type { Simulation } from "../state/simulation.js";
import { Cell } from "../state/solid-tables.js";
import { particlesOf } from "./bodies.js";

/** An element looks this far back for a row with room. */
const OPEN_ROWS = 32;

/** For each element, `4 * row + lane`, such that no two in a row share a corner. */
function slotsOf(cells: number[], size: number): { slots: number[]; rows: number } {
  const rows: number[][] = [];
  const slots: number[] = [];
  let firstOpen = 0;
  for (let at = 0; at < cells.length; at += size) {
    const cell = cells.slice(at, at + size);
    while (rows[firstOpen]?.length === 4 * size || firstOpen < rows.length - OPEN_ROWS) firstOpen++;
    let row = firstOpen;
    while (rows[row] && (rows[row].length === 4 * size || cell.some((corner) => rows[row].includes(corner)))) row++;
    rows[row] ??= [];
    slots.push(4 * row + rows[row].push(...cell) / size - 1);
  }
  return { slots, rows: rows.length };
}

/** `modulus` is as in the table of solids. */
export function setCells(sim: Simulation, solid: number, { positions, cells }: Filling, modulus: number): void {
  const { solids, dimension } = sim;
  const members = particlesOf(sim, solids.body[solid]);
  const { slots, rows } = slotsOf(cells, dimension + 1);
  const block = allocate(sim, (rows * Cell.size) / 4);
  const floats = sim.store.heapFloats;
  const pitches = new Float32Array(slots.length);
  slots.forEach((slot, index) => {
    const word = 4 * block + ((slot >> 2) * Cell.size) / 4 + (slot & 3);
    const cell = cells.slice((dimension + 1) * index, (dimension + 1) * (index + 1));
    const edge = (corner: number): Point =>
      times(
        minus(readPoint(positions, cell[corner], dimension), readPoint(positions, cell[0], dimension)),
        1 / solids.size[solid],
      );
    const [b, c] = [edge(1), edge(2)];
    const d = dimension === 3 && edge(3);
    const gradients = d
      ? [cross(c, d), cross(d, b), cross(b, c)]
      : [
          [c[1], -c[0]],
          [-b[1], b[0]],
        ];
    const volume = dot(b, gradients[0]);
    floats[word + Cell.volume / 4] = volume;
    for (let u = 0, at = word + Cell.metric / 4; u < dimension; u++) {
      for (let v = 0; v <= u; v++, at += 4) {
        floats[at] = dot(gradients[u], gradients[v]) / volume;
        // As in the kernel: the trace of the element's stiffness over its corners' masses.
        const first = sim.particles.inverseInertia[members[cell[0]]];
        pitches[index] +=
          floats[at] * (u === v ? first + sim.particles.inverseInertia[members[cell[u + 1]]] : 2 * first);
      }
    }
    for (let corner = 0; corner <= dimension; corner++) sim.heap.words[word + 4 * corner] = 16 * members[cell[corner]];
  });
  for (let i = 0; i < positions.length; i++)
    sim.spots.home[4 * members[Math.floor(i / dimension)] + (i % dimension)] = positions[i] - positions[i % dimension];
  solids.turn[4 * solid + 3] = 1;
  solids.cells[solid] = block;
  solids.cellRows[solid] = rows;
  solids.modulus[solid] = modulus;
  solids.pitch[solid] = modulus * pitches.sort()[slots.length >> 1];
}
