// The frame of a snapshot: its header, its sections and its checksum. docs/saving.md has the format.
import type { Simulation } from "../state/simulation.js";

/** "taut". */
export const MAGIC = 0x74756174;
export const VERSION = 1;
/** Each section is padded to a multiple of this. */
export const BLOCK = 64;
export const CHECKSUM_BYTES = 8;
export const MOST_BYTES = 2 ** 31 - 1;
/** Bytes that are summed and copied at a time, so that the second of those finds them in the cache. */
export const CHUNK = 32768;

/** Offsets of little-endian 32-bit words. The last three are the lengths of the sections before the tables. */
export const Header = {
  magic: 0,
  version: 4,
  length: 8,
  dimension: 12,
  build: 16,
  notesDigest: 24,
  description: 32,
  numbers: 36,
  notes: 40,
} as const;

/** What each table has in the section of numbers. `rows` is how many rows of each column are stored. */
export const Shape = { rows: 0, capacity: 1, count: 2, used: 3, searchFrom: 4, isPooled: 5, size: 6 } as const;

export const padded = (bytes: number, unit = BLOCK): number => Math.ceil(bytes / unit) * unit;
export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export const damaged = (cause?: unknown): Error =>
  new Error("restore: the snapshot is damaged. Use another copy of it", { cause });

/** Adds bytes from outside the world's memory to the checksum. The scratch must hold a `CHUNK`. */
export function sumOutside({ store, scratch, kernel }: Simulation, bytes: Uint8Array, end: number): void {
  const window = scratch.quads.byteOffset;
  for (let at = 0; at < end; at += CHUNK) {
    const length = Math.min(CHUNK, end - at);
    store.bytes.set(bytes.subarray(at, at + length), window);
    kernel.addToChecksum(window, window + length);
  }
}

/** Two 32-bit halves. */
export type Digest = readonly [number, number];

export const takeHash = ({ kernel }: Simulation): Digest => [kernel.takeHalfOfHash(), kernel.takeHalfOfHash()];

export function takeChecksum(sim: Simulation): Digest {
  sim.kernel.endChecksum();
  return takeHash(sim);
}

export function digestOf(sim: Simulation, bytes: Uint8Array): Digest {
  sim.scratch.fit(CHUNK / 16);
  const window = sim.scratch.quads.byteOffset;
  for (let at = 0; at < bytes.length; at += CHUNK) {
    const end = window + Math.min(CHUNK, bytes.length - at);
    sim.store.bytes.fill(0, end & -4, padded(end, 4));
    sim.store.bytes.set(bytes.subarray(at, at + CHUNK), window);
    sim.kernel.addToHash(window, padded(end, 4), -1);
  }
  return takeHash(sim);
}

export function writeDigest(view: DataView, at: number, [low, high]: Digest): void {
  view.setInt32(at, low, true);
  view.setInt32(at + 4, high, true);
}

export const hasDigest = (view: DataView, at: number, [low, high]: Digest): boolean =>
  view.getInt32(at, true) === low && view.getInt32(at + 4, true) === high;

/** A snapshot whose frame has been checked. */
export interface Sections extends Record<"description" | "numbers" | "notes" | "tables", Uint8Array> {
  header: DataView;
}

/** Throws unless these bytes are a whole snapshot that this world can take. */
export function readFrame(sim: Simulation, bytes: Uint8Array): Sections {
  const header = viewOf(bytes);
  const word = (at: number): number => (at + 4 <= bytes.length ? header.getUint32(at, true) : Number.NaN);
  if (word(Header.magic) !== MAGIC) throw new Error("restore: these bytes are not a snapshot. Use one from snapshot()");
  if (word(Header.version) > VERSION) {
    throw new Error(
      `restore: the snapshot has version ${word(Header.version)}, which is newer than this release's ${VERSION}. Update tautly`,
    );
  }
  if (!(bytes.length >= Math.max(BLOCK, word(Header.length))))
    throw new Error(`restore: the snapshot is truncated, to ${bytes.length} bytes. Give the whole of it`);
  if (bytes.length > word(Header.length)) {
    throw new Error(
      `restore: the snapshot has ${word(Header.length)} bytes, and ${bytes.length} were given. Give just what snapshot() returned`,
    );
  }
  const end = bytes.length - CHECKSUM_BYTES;
  if (end % BLOCK || word(Header.version) === 0) throw damaged();
  sim.scratch.fit(CHUNK / 16);
  sumOutside(sim, bytes, end);
  if (!hasDigest(header, end, takeChecksum(sim))) throw damaged();
  if (word(Header.dimension) !== sim.dimension) {
    const other = 5 - sim.dimension;
    throw new Error(`restore: the snapshot is of a ${other}D world. Use a World from "tautly/${other}d"`);
  }
  let at = BLOCK;
  const section = (length: number): Uint8Array => {
    const start = at;
    at += padded(length);
    if (at > end) throw damaged();
    return bytes.subarray(start, start + length);
  };
  return {
    header,
    description: section(word(Header.description)),
    numbers: section(word(Header.numbers)),
    notes: section(word(Header.notes)),
    tables: section(end - at),
  };
}
