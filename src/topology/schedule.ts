// The order in which groups are solved. It matters only among those that share particles, which come first.
import { GroupFlag } from "../state/constants.js";
import type { Simulation } from "../state/simulation.js";
import { isShared } from "./slots.js";

/** A group goes ahead of another once its load is this many times the other's, and the least that counts. */
const OVERTAKING_RATIO = 2;
const LEAST_LOAD = 0.5;

/** Springs must see the predicted positions, not ones that are half corrected, or they feed on the difference. */
function stageOf(sim: Simulation, group: number): number {
  if (!isShared(sim, group)) return 2;
  return sim.groups.flags[group] & GroupFlag.springs ? 0 : 1;
}

/** The last group to move a particle has its way, so the first colours, a cloth's warp and weft, go last. */
export function writeSchedule(sim: Simulation): void {
  const { groups, schedule } = sim;
  const order: number[] = [];
  for (let group = 1; group < groups.count; group++) if (groups.flags[group]) order.push(group);
  order.sort((a, b) => stageOf(sim, a) - stageOf(sim, b) || groups.colour[b] - groups.colour[a]);
  schedule.fit(order.length + 1);
  schedule.order.set(order, 1);
  sim.scheduleIsStale = false;
}

/**
 * Solves a taut edge before what hangs from it. The hangers then push the edge sideways, which hardly changes its
 * length; the other way round, the edge pushes the hangers lengthwise, and the strain is ten times as high.
 */
export function putTautGroupsFirst(sim: Simulation): void {
  const { order } = sim.schedule;
  const { load } = sim.groups;
  for (let turn = 2; turn <= sim.groups.used && isShared(sim, order[turn]); turn++) {
    const group = order[turn];
    let place = turn;
    for (; place > 1 && stageOf(sim, order[place - 1]) === stageOf(sim, group); place--) {
      if (load[group] <= OVERTAKING_RATIO * Math.max(load[order[place - 1]], LEAST_LOAD)) break;
      order[place] = order[place - 1];
    }
    order[place] = group;
  }
}

export function listAwakeGroups(sim: Simulation): void {
  const { schedule, groups } = sim;
  let count = 1;
  for (let turn = 1; turn <= groups.used; turn++)
    if (!groups.asleep[schedule.order[turn]]) schedule.group[count++] = schedule.order[turn];
  schedule.count = count;
  noteTautNetworks(sim);
}

function noteTautNetworks(sim: Simulation): void {
  const order = sim.schedule.group;
  let anyTaut = 0;
  for (let turn = 1; turn < sim.schedule.count && isShared(sim, order[turn]); turn++)
    anyTaut |= sim.groups.isTaut[order[turn]];
  sim.settings.anyTautNetwork[0] = anyTaut;
}
