// The set of candidates that have been found, so that a search adds only new ones. It holds their 64-bit hashes.
import { Full, Known, Search } from "../generated/layout";
import { intAt } from "../state";

export function bump(counter: usize, by: usize): usize {
  store<usize>(counter, load<usize>(counter) + by);
  return load<usize>(counter) - by;
}

export function runOut(table: usize): void {
  store<usize>(Search.full(), intAt(Search.full(), 0) | table);
}

/** The largest power of two that fits the table. */
function bytes(): usize {
  return (<usize>1) << (31 - <usize>clz<u32>(<u32>(Known.end() - Known.words())));
}

/** The multipliers are the golden ratio's, and one from SplitMix64 (Steele, Lea and Flood, 2014). */
export function mixed(hash: u64, word: u64): u64 {
  const product = (hash ^ word) * (((<u64>0x9e3779b9) << 32) | 0x7f4a7c15);
  return (product ^ (product >> 32)) * (((<u64>0xbf58476d) << 32) | 0x1ce4e5b9);
}

/** The first place to look for a key. */
export function homeOf(key: u64): usize {
  return Known.words() + (<usize>(key >> 32) & (bytes() - 8));
}

/** Where the key is, or else the free place for it. */
export function placeOf(key: u64): usize {
  const mask = bytes() - 8;
  const table = Known.words();
  let at = homeOf(key) - table;
  while (load<u64>(table + at) !== 0 && load<u64>(table + at) !== key) at = (at + 8) & mask;
  return table + at;
}

export function isKnown(key: u64): bool {
  return load<u64>(placeOf(key)) !== 0;
}

/** Whether one more key fits while the set stays half empty. */
export function hasRoom(): bool {
  if ((intAt(Search.known(), 0) + 1) * 16 <= bytes()) return true;
  runOut(Full.known);
  return false;
}

export function remember(key: u64): void {
  store<u64>(placeOf(key), key);
  bump(Search.known(), 1);
}

export function forgetAll(): void {
  for (let at = Known.words(), end = at + bytes(); at < end; at += 16) v128.store(at, i32x4.splat(0));
  store<usize>(Search.known(), 0);
}
