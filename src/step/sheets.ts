import { BodyType, Pass, Slot } from "../state/constants.js";
import type { Simulation } from "../state/simulation.js";
import { followerOf } from "../topology/followers.js";
import { isShared, QUAD, slotWord } from "../topology/slots.js";
import { isBodyAwake } from "./sleep.js";

/** After `beginStep`, the drives and the damping. */
export function beginSheets(sim: Simulation): void {
  const { kernel, sheets, tethers } = sim;
  for (let row = 1; row < tethers.count; row++) {
    if (!isBodyAwake(sim, tethers.body[row])) continue;
    // A follower has a limit of its own.
    if (!followerOf(sim, tethers.body[row])) kernel.cushionJerk(row);
    kernel.prepareTethers(row);
  }
  for (let sheet = 1; sheet < sheets.count; sheet++) {
    sheets.isWhipped[sheet] = 0;
    if (isBodyAwake(sim, sheets.body[sheet])) kernel.prepareHinges(sheet, 0, sheets.hingeRows[sheet]);
  }
}

/** After `integrate` and the contacts' warm start, before the links. */
export function solveSheets(sim: Simulation): void {
  const { kernel, sheets } = sim;
  for (let sheet = 1; sheet < sheets.count; sheet++)
    if (isBodyAwake(sim, sheets.body[sheet])) kernel.bendHinges(sheet, 0, sheets.hingeRows[sheet]);
}

function pullTethers(sim: Simulation): void {
  const { kernel, tethers } = sim;
  for (let row = 1; row < tethers.count; row++) if (isBodyAwake(sim, tethers.body[row])) kernel.pullTethers(row);
}

const EXTRA_PASSES = 2;
const EXTRA_PASSES_WHEN_WHIPPED = 8;

/**
 * A mesh with short or curved threads needs more passes than a weave. All of its
 * strands get them: passes for only the loaded ones would keep it from coming to rest.
 */
export function finishSheets(sim: Simulation): void {
  const { sheets, schedule, bodies } = sim;
  let passes = sheets.used > 0 ? EXTRA_PASSES : 0;
  for (let sheet = 1; sheet < sheets.count; sheet++)
    if (sheets.isWhipped[sheet] && !bodies.hasDiagonals[sheets.body[sheet]]) passes = EXTRA_PASSES_WHEN_WHIPPED;
  pullTethers(sim);
  for (let pass = 0; pass < passes; pass++) {
    for (let turn = 1; turn < schedule.count && isShared(sim, schedule.group[turn]); turn++) {
      const group = schedule.group[turn];
      const body = sim.particles.body[sim.heap.words[slotWord(sim, group, 0) + Slot.a / 4] / QUAD];
      if (bodies.type[body] === BodyType.cloth && !bodies.columns[body] && !bodies.hasDiagonals[body])
        sim.kernel.solveGroups(Pass.repeat, sim.scratch.quads.byteOffset, turn, turn + 1);
    }
    pullTethers(sim);
  }
}
