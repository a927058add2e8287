// Sums over memory, for snapshots: a checksum that keeps up with a copy, and a slower hash that mixes well.
const SUMS: usize = memory.data(128, 16);
let hash: u64 = 0;

/** A turn by one byte, so that the top bits of a lane carry into others later. */
function turned(sum: v128): v128 {
  return i8x16.shuffle(sum, sum, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0);
}

/** Fletcher's two sums (1982), four side by side. The range is whole blocks of 64 bytes. */
export function addToChecksum(from: usize, to: usize): void {
  let a = v128.load(SUMS);
  let b = v128.load(SUMS, 16);
  let c = v128.load(SUMS, 32);
  let d = v128.load(SUMS, 48);
  let ofA = v128.load(SUMS, 64);
  let ofB = v128.load(SUMS, 80);
  let ofC = v128.load(SUMS, 96);
  let ofD = v128.load(SUMS, 112);
  for (let at = from; at < to; at += 64) {
    a = i64x2.add(turned(a), v128.load(at));
    b = i64x2.add(turned(b), v128.load(at, 16));
    c = i64x2.add(turned(c), v128.load(at, 32));
    d = i64x2.add(turned(d), v128.load(at, 48));
    ofA = i64x2.add(ofA, a);
    ofB = i64x2.add(ofB, b);
    ofC = i64x2.add(ofC, c);
    ofD = i64x2.add(ofD, d);
  }
  v128.store(SUMS, a);
  v128.store(SUMS, b, 16);
  v128.store(SUMS, c, 32);
  v128.store(SUMS, d, 48);
  v128.store(SUMS, ofA, 64);
  v128.store(SUMS, ofB, 80);
  v128.store(SUMS, ofC, 96);
  v128.store(SUMS, ofD, 112);
}

/** Moves the sums into the hash, which leaves them ready for the next checksum. */
export function endChecksum(): void {
  addToHash(SUMS, SUMS + 128, -1);
  for (let at = SUMS; at < SUMS + 128; at += 16) v128.store(at, i32x4.splat(0));
}

function mix(sum: u64, word: u64): u64 {
  const product = (sum ^ word) * (((<u64>0xbf58476d) << 32) | 0x1ce4e5b9);
  return (product ^ (product >> 29)) + 1;
}

export function addWordToHash(word: u32): void {
  hash = mix(hash, word);
}

/** The range is whole 32-bit words, of which only the bits of `mask` count. */
export function addToHash(from: usize, to: usize, mask: u32): void {
  const both = ((<u64>mask) << 32) | mask;
  let sum = mix(hash, to - from);
  let at = from;
  for (; at + 8 <= to; at += 8) sum = mix(sum, load<u64>(at) & both);
  hash = at < to ? mix(sum, load<u32>(at) & mask) : sum;
}

/** The low half of the hash, and when called again the high half. That leaves it ready for the next. */
export function takeHalfOfHash(): i32 {
  const half = <i32>hash;
  hash >>= 32;
  return half;
}
