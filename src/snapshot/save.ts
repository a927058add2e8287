import { TRANSIENT } from "../state/roles.js";
import type { Simulation } from "../state/simulation.js";
import { aligned, type Table } from "../state/tables.js";
import { buildOf, fieldOf, isList } from "./description.js";
import {
  BLOCK,
  CHECKSUM_BYTES,
  CHUNK,
  type Digest,
  Header,
  MAGIC,
  MOST_BYTES,
  padded,
  Shape,
  sumOutside,
  takeChecksum,
  VERSION,
  viewOf,
  writeDigest,
} from "./format.js";
import { forEachRun } from "./runs.js";

/** What the handles keep outside the tables. */
export interface Notes {
  readonly bytes: Uint8Array;
  readonly digest: Digest;
}

/** Up to this many bytes a column, one copy of a whole table is quicker than one of the used part of each column. */
const SLACK = 1024;

function rowsToStore(table: Table): number {
  if (TRANSIENT.has(table.name)) return 0;
  const rows = aligned(table.rowEnd);
  return (table.capacity - rows) * table.rowBytes > SLACK * table.layout.length ? rows : table.capacity;
}

/** `bufferFor` gives an array of exactly the length that it is asked for. */
export function save(sim: Simulation, notes: Notes, bufferFor: (length: number) => Uint8Array): Uint8Array {
  const { store, kernel } = sim;
  sim.scratch.fit(CHUNK / 16);
  const build = buildOf(sim);
  const rows = store.ordered.map(rowsToStore);
  let numbers = Shape.size * rows.length;
  for (const name of build.fields) {
    const value = fieldOf(sim, name);
    numbers += 1 + (Array.isArray(value) ? value.length : isList(value) ? value.size : 1);
  }
  const numbersAt = BLOCK + padded(build.description.length);
  const notesAt = numbersAt + padded(8 * numbers);
  const tablesAt = notesAt + padded(notes.bytes.length);
  const length = store.ordered.reduce((sum, table, i) => sum + rows[i] * table.rowBytes, tablesAt + CHECKSUM_BYTES);
  if (length > MOST_BYTES)
    throw new RangeError(
      `snapshot: it would take ${length} bytes, and the limit is ${MOST_BYTES}. Use a smaller world`,
    );

  const out = bufferFor(length);
  const view = viewOf(out);
  for (const end of [BLOCK, numbersAt, notesAt, tablesAt]) out.fill(0, end - BLOCK, end);
  view.setUint32(Header.magic, MAGIC, true);
  view.setUint32(Header.version, VERSION, true);
  view.setUint32(Header.length, length, true);
  view.setUint32(Header.dimension, sim.dimension, true);
  view.setUint32(Header.description, build.description.length, true);
  view.setUint32(Header.numbers, 8 * numbers, true);
  view.setUint32(Header.notes, notes.bytes.length, true);
  writeDigest(view, Header.build, build.digest);
  writeDigest(view, Header.notesDigest, notes.digest);
  out.set(build.description, BLOCK);
  writeNumbers(sim, build.fields, rows, view, numbersAt);
  out.set(notes.bytes, notesAt);
  sumOutside(sim, out, tablesAt);

  let at = tablesAt;
  forEachRun(store.ordered, rows, (start, end) => {
    for (let from = start; from < end; from += CHUNK) {
      const to = Math.min(end, from + CHUNK);
      kernel.addToChecksum(from, to);
      out.set(store.bytes.subarray(from, to), at);
      at += to - from;
    }
  });
  writeDigest(view, at, takeChecksum(sim));
  return out;
}

/** The shape of each table, then each field as its length and its values. */
function writeNumbers(sim: Simulation, fields: readonly string[], rows: number[], view: DataView, start: number): void {
  let at = start;
  const put = (value: number | boolean): void => {
    view.setFloat64(at, Number(value), true);
    at += 8;
  };
  sim.store.ordered.forEach((table, i) => {
    put(rows[i]);
    put(table.capacity);
    put(table.count);
    put(table.used);
    put(table.searchFrom);
    put(table.isPooled);
  });
  for (const name of fields) {
    const value = fieldOf(sim, name);
    put(Array.isArray(value) ? value.length : isList(value) ? value.size : 1);
    if (isList(value)) value.forEach(put);
    else put(value);
  }
}
