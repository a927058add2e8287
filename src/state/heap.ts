// Blocks of any size, in units of 16 bytes. The unit before a block holds its size, its list length and, while it is
// free, the next free block of that size.
import type { Simulation } from "./simulation.js";

export const SIZE = -4;
export const LENGTH = -3;
const NEXT_FREE = -2;

/** Sizes keep four significant bits, so at most a ninth of a block is wasted. */
function roundedSize(units: number): number {
  const step = 1 << Math.max(0, 28 - Math.clz32(units));
  return (units + step - 1) & -step;
}

function sizeClass(size: number): number {
  const shift = Math.max(0, 28 - Math.clz32(size));
  return 8 * shift + (size >> shift);
}

/** The units that a block of this many 32-bit words takes, for `reserveHeap`. */
export function heapUnits(words: number): number {
  return roundedSize((words + 3) >> 2) + 1;
}

export function reserveHeap({ heap, freeBlocks }: Simulation, units: number): void {
  freeBlocks.fit(sizeClass(units) + 1);
  heap.fit(heap.count + units);
}

/** A zeroed block. Its first word is `heap.words[4 * block]`. */
export function allocate(sim: Simulation, words: number): number {
  const { heap, freeBlocks } = sim;
  const size = heapUnits(words) - 1;
  const list = sizeClass(size);
  freeBlocks.fit(list + 1);
  let block = freeBlocks.first[list];
  if (block) {
    freeBlocks.first[list] = heap.words[4 * block + NEXT_FREE];
  } else {
    reserveHeap(sim, size + 1);
    block = heap.count + 1;
    heap.count += size + 1;
  }
  heap.used++;
  heap.words.fill(0, 4 * (block - 1), 4 * (block + size));
  heap.words[4 * block + SIZE] = size;
  return block;
}

export function free({ heap, freeBlocks }: Simulation, block: number): void {
  if (!block) return;
  const size = heap.words[4 * block + SIZE];
  if (--heap.used === 0) {
    heap.count = 1;
    freeBlocks.first.fill(0);
  } else if (block + size === heap.count) {
    heap.count = block - 1;
  } else {
    heap.words[4 * block + NEXT_FREE] = freeBlocks.first[sizeClass(size)];
    freeBlocks.first[sizeClass(size)] = block;
  }
}

/** After a failed allocation: a block is in use exactly if a row names it, whatever has been freed or left unnamed. */
export function recountHeap(sim: Simulation): void {
  const { heap } = sim;
  const named = new Set(sim.draftPatches.filter(Boolean));
  let last = 0;
  for (const { layout } of sim.store.ordered) {
    for (const { type, view } of layout)
      if (type === "block" || type === "list") for (const block of view) if (block) named.add(block);
  }
  for (const block of named) last = Math.max(last, block);
  heap.count = last + blockLength(sim, last) / 4 || 1;
  heap.used = named.size;
  sim.freeBlocks.first.fill(0);
  for (let block = 2; block < last; block += blockLength(sim, block) / 4 + 1) {
    if (named.has(block)) continue;
    heap.used++;
    free(sim, block);
  }
}

/** `ids` must not be a view of the heap, which may move. */
export function storeList(sim: Simulation, ids: ArrayLike<number>): number {
  const block = allocate(sim, ids.length);
  sim.heap.words.set(ids, 4 * block);
  shortenList(sim, block, ids.length);
  return block;
}

export function listLength({ heap }: Simulation, block: number): number {
  return block ? heap.words[4 * block + LENGTH] : 0;
}

export function shortenList({ heap }: Simulation, block: number, length: number): void {
  heap.words[4 * block + LENGTH] = length;
}

/** A copy. */
export function readList(sim: Simulation, block: number): Int32Array {
  return sim.heap.words.slice(4 * block, 4 * block + listLength(sim, block));
}

/** The words that a block has room for. */
export function blockLength({ heap }: Simulation, block: number): number {
  return block ? 4 * heap.words[4 * block + SIZE] : 0;
}
