// Running a pass on one thread or many. A task must give the same bits however its range is cut, and whatever the
// order of the pieces. Each thread has globals of its own, so a task sets those that it reads; but `memory.data` is
// common to all, so a task reaches it only through `own`.
import { shareOut } from "./env";
import { Room, TABLES_START } from "./generated/layout";

/** Nanoseconds of work in a block. Less would cost too much to claim; more would leave a thread waiting at the end. */
const BLOCK: f32 = 8000;

type Task = (argument: usize, from: usize, to: usize) => usize;

let thread: usize = 0;
let staticShift: usize = 0;
export let threads: usize = 1;
let leastWork: f32 = Infinity;

/** `leastNanoseconds` is the least work that is worth sharing. */
export function useThreads(own: usize, count: usize, leastNanoseconds: f32): void {
  thread = own;
  threads = count;
  staticShift = own ? roomOf(own) : 0;
  leastWork = count > 1 ? leastNanoseconds : Infinity;
}

export function roomOf(owner: usize): usize {
  return TABLES_START + Room.size * owner;
}

/** Only where there are threads. */
export function ownRoom(): usize {
  return roomOf(thread);
}

/** This thread's copy of some static scratch. */
export function own(address: usize): usize {
  return address + staticShift;
}

export function isWorthSharing(nanoseconds: f32): bool {
  return nanoseconds > leastWork;
}

/** Runs a task over a range, and returns the sum of its results. `nanoseconds` is a guess at the time of the whole. */
export function share(task: Task, argument: usize, from: usize, to: usize, nanoseconds: f32): usize {
  if (!isWorthSharing(nanoseconds) || to < from + 2) return task(argument, from, to);
  const blocks = min(to - from, max(2 * threads, <usize>(nanoseconds / BLOCK)));
  return shareOut(changetype<usize>(task), argument, from, to, blocks, memory.size());
}

export function runTask(task: usize, argument: usize, from: usize, to: usize): usize {
  return changetype<Task>(task)(argument, from, to);
}
