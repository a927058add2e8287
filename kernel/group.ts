// Reading one group: its rows of slots, and what its flags say.
import { GroupFlag, Groups } from "./generated/layout";
import { floatAt, heapBlock, intAt } from "./state";

/** What a substep leaves of a past load, so that one dip in a chattering tension changes nothing. */
const LOAD_MEMORY: f32 = 0.9;

export function firstRow(group: usize): usize {
  return heapBlock(intAt(Groups.slots(), group));
}

export function strideOf(group: usize): usize {
  return intAt(Groups.stride(), group);
}

export function endRow(group: usize): usize {
  return firstRow(group) + intAt(Groups.rows(), group) * strideOf(group);
}

/** 0 for a group that is in no island. */
export function nextInIsland(group: usize): usize {
  return intAt(Groups.nextInIsland(), group);
}

export function has(group: usize, flag: usize): bool {
  return (intAt(Groups.flags(), group) & flag) !== 0;
}

/** Whether it is strands of a network, which others cross. */
export function isCrossed(group: usize): bool {
  return has(group, GroupFlag.shared) && has(group, GroupFlag.strands);
}

/** Strands of a plain network. Those of a cloth must be solved more closely, or its soft edges flutter. */
function isBare(group: usize): bool {
  return isCrossed(group) && !has(group, GroupFlag.bending);
}

export function noteLoad(group: usize, load: f32): void {
  const remembered: f32 = isBare(group) ? 0 : LOAD_MEMORY * floatAt(Groups.load(), group);
  store<f32>(Groups.load() + 4 * group, max<f32>(load, remembered));
}

/** The strain that a solve may leave in a link. Where strands cross, the next colour undoes much of it anyway. */
export function toleranceOf(group: usize): f32 {
  return isBare(group) ? 0.3 : isCrossed(group) ? 5e-2 : has(group, GroupFlag.strands) ? 2e-3 : 5e-4;
}

/** The most rounds of Newton's method. */
export function roundsOf(group: usize): i32 {
  return isBare(group) ? 2 : isCrossed(group) ? 6 : 24;
}

/** The load, as in `groups.load`, above which its strands count as taut. Tension alone is unstable from 2. */
export function tautLoadOf(group: usize): f32 {
  return isBare(group) ? 1.3 : 0.75;
}

/** A change of load that Newton's method need not follow up. */
export function slightChangeOf(group: usize): f32 {
  return isBare(group) ? 4 : 0.2;
}
