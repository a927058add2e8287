import { free } from "../state/heap.js";
import { BodyType, Pass, Slot } from "../state/schema.js";
import type { Simulation } from "../state/simulation.js";
import { isShared, QUAD, slotWord } from "../topology/slots.js";

/** Before links are laid out, at the start of a step. */
export function refreshSheets(_sim: Simulation): void {}

/** After `beginStep`, the drives and the damping. */
export function beginSheets({ kernel, sheets }: Simulation): void {
  for (let sheet = 1; sheet < sheets.count; sheet++) kernel.prepareHinges(sheet, 0, sheets.hingeRows[sheet]);
}

/** After `integrate` and the contacts' warm start, before the links. `substep` counts from 1. */
export function solveSheets({ kernel, sheets }: Simulation, _substep: number): void {
  for (let sheet = 1; sheet < sheets.count; sheet++) kernel.bendHinges(sheet, 0, sheets.hingeRows[sheet]);
}

const EXTRA_PASSES = 2;

/**
 * A mesh that is not of quads has short threads in three directions, and needs more passes than a weave. All of its
 * strands get them: passes for only the loaded ones would keep it from coming to rest.
 */
export function finishSheets(sim: Simulation, _substep: number): void {
  const { sheets, schedule, bodies } = sim;
  if (sheets.used === 0) return;
  for (let pass = 0; pass < EXTRA_PASSES; pass++) {
    for (let turn = 1; turn < schedule.count && isShared(sim, schedule.group[turn]); turn++) {
      const group = schedule.group[turn];
      const body = sim.particles.body[sim.heap.words[slotWord(sim, group, 0) + Slot.a / 4] / QUAD];
      if (bodies.type[body] === BodyType.cloth && !bodies.columns[body] && !bodies.hasDiagonals[body])
        sim.kernel.solveGroups(Pass.repeat, sim.scratch.quads.byteOffset, turn, turn + 1);
    }
  }
}

/** Before a body's particles are removed. */
export function releaseSheets(sim: Simulation, body: number): void {
  const { sheets } = sim;
  const sheet = sheets.body.indexOf(body);
  if (sheet < 0) return;
  for (const lists of [sheets.corners, sheets.sides, sheets.hinges]) free(sim, lists[sheet]);
  sheets.release(sheet);
}
