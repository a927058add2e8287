// The item tree, cut into chores for threads. A chore is a whole subtree, or what is left of a larger branch once its
// two children are done. They are listed in the order in which one thread's walk would finish them.
import { roomOf, threads } from "../sharing";
import { flagsOf, idOf, LEAF, NODE } from "./tree";

const SUBTREES_PER_THREAD: usize = 24;
/** Keeps the list of a lopsided tree within the head of a room. */
const MOST_SPLITS: usize = 1024;

export namespace Chore {
  /** What a pass has to tell the calling thread: 16 bytes. */
  export const result: usize = 0;
  export const node: usize = 16;
  /** The last chore of its first child, or 0 if it is whole. That of its second child is just before it. */
  export const firstChild: usize = 20;
  export const size: usize = 32;
}

let count: usize = 0;
let splitsLeft: usize = 0;

export function choreAt(index: usize): usize {
  return roomOf(0) + Chore.size * index;
}

function list(node: usize, bytes: usize, mostBytes: usize): usize {
  let firstChild: usize = 0;
  if (bytes > mostBytes && !(flagsOf(node) & LEAF) && splitsLeft > 0) {
    splitsLeft--;
    firstChild = list(node + NODE, idOf(node) - NODE, mostBytes);
    list(node + idOf(node), bytes - idOf(node), mostBytes);
  }
  const chore = choreAt(count++);
  store<usize>(chore + Chore.node, node);
  store<usize>(chore + Chore.firstChild, firstChild);
  return chore;
}

/** Returns how many there are. */
export function listChores(root: usize, end: usize): usize {
  count = 0;
  splitsLeft = MOST_SPLITS;
  list(root, end - root, (end - root) / (SUBTREES_PER_THREAD * threads));
  return count;
}
