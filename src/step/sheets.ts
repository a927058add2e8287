import { BodyType, Pass, Slot } from "../state/schema.js";
import type { Simulation } from "../state/simulation.js";
import { isShared, QUAD, slotWord } from "../topology/slots.js";

/** After `beginStep`, the drives and the damping. */
export function beginSheets({ kernel, sheets }: Simulation): void {
  for (let sheet = 1; sheet < sheets.count; sheet++) kernel.prepareHinges(sheet, 0, sheets.hingeRows[sheet]);
}

/** After `integrate` and the contacts' warm start, before the links. */
export function solveSheets({ kernel, sheets }: Simulation): void {
  for (let sheet = 1; sheet < sheets.count; sheet++) kernel.bendHinges(sheet, 0, sheets.hingeRows[sheet]);
}

const EXTRA_PASSES = 2;

/**
 * A mesh that is not of quads has short threads in three directions, and needs more passes than a weave. All of its
 * strands get them: passes for only the loaded ones would keep it from coming to rest.
 */
export function finishSheets(sim: Simulation): void {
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
