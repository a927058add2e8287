// The walk that finds which items are worth a closer look at each other. It changes nothing, so threads can share it.
// What it finds is handed on in one order, that of a single walk.
import { ItemTree, Particles, Room, Search } from "../generated/layout";
import { isWorthSharing, own, ownRoom, roomOf, share, threads } from "../sharing";
import { anyAsleep, isAsleep } from "../sleep/sleepers";
import { intAt } from "../state";
import { Chore, choreAt, listChores } from "./chores";
import { firstParticle, patchesMiss, patchOf } from "./items";
import { homeOf, isKnown } from "./known";
import { bodiesMeet, bodyOf } from "./materials";
import { mayTouch, pairKey } from "./pair-rows";
import { DIRTY, endOfTree, idOf, NODE, require, SOCIABLE, THICK, visitOverlaps, visitWithin } from "./tree";

/** Takes two leaves, or two loose particles, the first doubled and with `LOOSE` added. Returns whether to go on. */
type Meet = (a: usize, b: usize) => bool;
export const LOOSE: usize = 1;

const QUEUED_PAIRS: usize = 64;
const QUEUE: usize = memory.data(8 * <i32>QUEUED_PAIRS + 8, 8);
let queued: usize = 0;

let handOn: Meet = keep;
let isStopped = false;

function begin(meet: Meet): void {
  handOn = meet;
  isStopped = false;
  require(DIRTY | THICK, SOCIABLE);
}

function pass(a: usize, b: usize): void {
  if (isStopped || handOn(a, b)) return;
  isStopped = true;
  // No node has every flag, so the walk ends.
  require(DIRTY, -1);
}

function flush(): void {
  const first = own(QUEUE);
  const end = first + queued;
  queued = 0;
  // In a large pile each look-up misses the cache. Made together, the misses overlap.
  let sum: u64 = 0;
  for (let at = first; at < end; at += 8)
    sum ^= load<u64>(inline.always(homeOf(pairKey(load<usize>(at), load<usize>(at + 4), 0))));
  store<u64>(end, sum);
  for (let at = first; at < end; at += 8) {
    const a = load<usize>(at);
    const b = load<usize>(at + 4);
    if (anyAsleep() && isAsleep(a) && isAsleep(b)) continue;
    if (!isKnown(pairKey(a, b, 0)) && mayTouch(a, b) && bodiesMeet(bodyOf(a), bodyOf(b))) pass(2 * a + LOOSE, b);
  }
}

function isLoose(leaf: usize): bool {
  return idOf(leaf) > 0 && !intAt(Particles.firstLink(), idOf(leaf));
}

function sift(a: usize, b: usize): void {
  if (a === b && idOf(a) > 0) return;
  if (isLoose(a) && isLoose(b)) {
    store<i32>(own(QUEUE) + queued, idOf(a));
    store<i32>(own(QUEUE) + queued + 4, idOf(b));
    queued += 8;
    if (queued === 8 * QUEUED_PAIRS) flush();
  } else if (!(idOf(a) < 0 && idOf(b) < 0 && patchesMiss(patchOf(a), patchOf(b)))) {
    if (!bodiesMeet(bodyOf(firstParticle(a)), bodyOf(firstParticle(b)))) return;
    if (queued) flush();
    pass(a, b);
  }
}

function walk(node: usize, isWhole: bool, meet: Meet): void {
  begin(meet);
  if (isWhole) visitWithin(node, sift);
  else visitOverlaps(node + NODE, node + idOf(node), sift);
  flush();
}

function walkChore(chore: usize, meet: Meet): void {
  walk(load<usize>(chore + Chore.node), !load<usize>(chore + Chore.firstChild), meet);
}

/** The first word of a room's working part says where the finds in it end. */
function keep(a: usize, b: usize): bool {
  const end = load<usize>(ownRoom() + Room.work);
  if (end === ownRoom() + Room.size) return false;
  store<usize>(end, a);
  store<usize>(end + 4, b);
  store<usize>(ownRoom() + Room.work, end + 8);
  return true;
}

/** A chore's result is where its finds begin and end. They end at 0 if they did not fit. */
function siftChores(_: usize, from: usize, to: usize): usize {
  for (let chore = choreAt(from); chore < choreAt(to); chore += Chore.size) {
    store<usize>(chore + Chore.result, load<usize>(ownRoom() + Room.work));
    walkChore(chore, keep);
    store<usize>(chore + Chore.result + 4, isStopped ? 0 : load<usize>(ownRoom() + Room.work));
  }
  return 0;
}

/** `nanoseconds` is a guess at the time of the walk. */
export function siftItems(meet: Meet, nanoseconds: f32): void {
  const root = ItemTree.words();
  if (!isWorthSharing(nanoseconds)) {
    walk(root, true, meet);
    return;
  }
  const count = listChores(root, endOfTree(root, intAt(Search.itemCount(), 0)));
  for (let thread: usize = 0; thread < threads; thread++)
    store<usize>(roomOf(thread) + Room.work, roomOf(thread) + Room.work + 8);
  share(siftChores, 0, 0, count, nanoseconds);
  begin(meet);
  for (let chore = choreAt(0); chore < choreAt(count) && !isStopped; chore += Chore.size) {
    const end = load<usize>(chore + Chore.result + 4);
    if (!end) walkChore(chore, meet);
    for (let at = load<usize>(chore + Chore.result); at < end; at += 8) pass(load<usize>(at), load<usize>(at + 4));
  }
}
