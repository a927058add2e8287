// Runs the right solver on each group in a range of the schedule.
import { solveSystem, systemSpace } from "./assembly";
import { GroupFlag, Groups, LAST_COLOUR, Particles, Pass, Plan, Room, Schedule, Scratch } from "./generated/layout";
import { endRow, firstRow, has, noteLoad, strideOf, tautLoadOf } from "./group";
import { solveLightStrands } from "./light-strands";
import { prepareRow } from "./link";
import { isWorthSharing, ownRoom, share, threads } from "./sharing";
import { floatAt, heapBlock, intAt } from "./state";
import { solveTautStrands } from "./taut-strands";

/**
 * Taut strands become light again only below this share of the load that made them taut. The two solvers agree only
 * nearly, so strands that flipped between them at one threshold would never come to rest.
 */
const HYSTERESIS: f32 = 0.75;

/** Nanoseconds for a row of slots. */
const PREPARING: f32 = 10;
const SOLVING: f32 = 30;

function rowsOf(group: usize): f32 {
  return <f32>intAt(Groups.rows(), group);
}

/** Whether this step has enough rows for any stretch of them to be worth sharing. */
let isLarge = false;

export function prepareGroups(from: usize, to: usize): void {
  let rows: f32 = 0;
  for (let turn = from; threads > 1 && turn < to; turn++) rows += rowsOf(intAt(Schedule.group(), turn));
  isLarge = isWorthSharing(SOLVING * rows);
  share(prepareTurns, 0, from, to, PREPARING * rows);
}

function prepareTurns(_: usize, from: usize, to: usize): usize {
  const positions = Particles.position();
  for (let turn = from; turn < to; turn++) {
    const group = intAt(Schedule.group(), turn);
    const stride = strideOf(group);
    store<f32>(Groups.heaviest() + 4 * group, 0);
    for (let row = firstRow(group), end = endRow(group); row < end; row += stride) prepareRow(row, positions);
  }
  return 0;
}

/** A group that is alone with its particles is solved in full the first time, and springs act only then. */
function hasWork(group: usize, pass: usize): bool {
  const isFirm = has(group, GroupFlag.rigid | GroupFlag.limits | GroupFlag.assembly);
  return pass !== Pass.repeat || (isFirm && has(group, GroupFlag.shared));
}

function spaceFor(group: usize): usize {
  const rows = intAt(Groups.rows(), group);
  if (!has(group, GroupFlag.assembly)) return (rows + 1) * Scratch.row;
  const plan = heapBlock(intAt(Groups.plan(), group));
  const nodes = load<usize>(plan + Plan.nodeCount);
  return systemSpace(rows, nodes, load<usize>(plan + Plan.blockCount), load<usize>(plan + Plan.angleCount));
}

/** Groups of one kind move no particle in common. One of kind -1 has to be solved by itself, on the calling thread. */
function kindOf(group: usize): i32 {
  if (spaceFor(group) > Room.size - Room.work) return -1;
  if (!has(group, GroupFlag.shared)) return <i32>LAST_COLOUR;
  const colour = intAt(Groups.colour(), group);
  return has(group, GroupFlag.strands) && colour < LAST_COLOUR ? <i32>colour : -1;
}

/** Threads share each stretch of the schedule whose groups are of one kind. `scratch` is for the calling thread alone. */
export function solveGroups(pass: usize, scratch: usize, from: usize, to: usize): void {
  let solved = from;
  for (let turn = from; isLarge && turn < to; ) {
    const first = turn;
    const kind = kindOf(intAt(Schedule.group(), first));
    let rows: f32 = 0;
    do {
      const group = intAt(Schedule.group(), turn++);
      if (hasWork(group, pass)) rows += rowsOf(group);
    } while (turn < to && kindOf(intAt(Schedule.group(), turn)) === kind);
    if (kind < 0 || !isWorthSharing(SOLVING * rows)) continue;
    solveTurns(pass, scratch, solved, first);
    share(solveInOwnRoom, pass, first, turn, SOLVING * rows);
    solved = turn;
  }
  solveTurns(pass, scratch, solved, to);
}

function solveInOwnRoom(pass: usize, from: usize, to: usize): usize {
  solveTurns(pass, ownRoom() + Room.work, from, to);
  return 0;
}

function solveTurns(pass: usize, scratch: usize, from: usize, to: usize): void {
  for (let turn = from; turn < to; turn++) {
    const group = intAt(Schedule.group(), turn);
    if (!hasWork(group, pass)) continue;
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
