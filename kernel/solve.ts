// Runs the right solver on each group in a range of the schedule.
import { solveSystem } from "./assembly";
import { GroupFlag, Groups, Particles, Pass, Schedule } from "./generated/layout";
import { endRow, firstRow, has, noteLoad, strideOf, tautLoadOf } from "./group";
import { solveLightStrands } from "./light-strands";
import { prepareRow } from "./link";
import { floatAt, heapBlock, intAt } from "./state";
import { solveTautStrands } from "./taut-strands";

/**
 * Taut strands become light again only below this share of the load that made them taut. The two solvers agree only
 * nearly, so strands that flipped between them at one threshold would never come to rest.
 */
const HYSTERESIS: f32 = 0.75;

export function prepareGroups(from: usize, to: usize): void {
  const positions = Particles.position();
  for (let turn = from; turn < to; turn++) {
    const group = intAt(Schedule.group(), turn);
    const stride = strideOf(group);
    store<f32>(Groups.heaviest() + 4 * group, 0);
    for (let row = firstRow(group), end = endRow(group); row < end; row += stride) prepareRow(row, positions);
  }
}

/** `scratch` is the address of working space that no other thread is using. */
export function solveGroups(pass: usize, scratch: usize, from: usize, to: usize): void {
  for (let turn = from; turn < to; turn++) {
    const group = intAt(Schedule.group(), turn);
    // A group that is alone with its particles is solved in full the first time, and springs act only then.
    const isFirm = has(group, GroupFlag.rigid | GroupFlag.limits | GroupFlag.assembly);
    if (pass === Pass.repeat && !(isFirm && has(group, GroupFlag.shared))) continue;
    if (intAt(Groups.isExact(), group)) continue;
    if (has(group, GroupFlag.assembly)) {
      solveSystem(group, heapBlock(intAt(Groups.plan(), group)), pass, scratch);
      continue;
    }
    const threshold = tautLoadOf(group) * (intAt(Groups.isTaut(), group) ? HYSTERESIS : 1);
    const mayBeLight = floatAt(Groups.load(), group) <= threshold && !has(group, GroupFlag.limits);
    const lightLoad = mayBeLight ? solveLightStrands(group, pass, scratch) : <f32>Infinity;
    const isTaut = lightLoad === Infinity;
    const load = isTaut ? solveTautStrands(group, pass, scratch) : lightLoad;
    if (pass !== Pass.first) continue;
    noteLoad(group, load);
    store<i32>(Groups.isTaut() + 4 * group, isTaut ? 1 : 0);
  }
}
