// Takes in a snapshot that this very build wrote, derived state and all.
import { TRANSIENT } from "../state/roles.js";
import type { Simulation } from "../state/simulation.js";
import { aligned } from "../state/tables.js";
import { buildOf, fieldOf } from "./description.js";
import { damaged, type Sections, Shape, viewOf } from "./format.js";
import { forEachRun } from "./runs.js";

export interface Numbers {
  /** One of a table's `Shape`. */
  shapeOf(table: number, field: number): number;
  fields: number[][];
}

/** Throws unless the numbers fit each other and the tables, whose rows have these sizes. */
export function readNumbers({ numbers, tables }: Sections, rowBytes: number[], fieldCount: number): Numbers {
  const view = viewOf(numbers);
  const shapeOf = (table: number, field: number): number => view.getFloat64(8 * (Shape.size * table + field), true);
  const isWithin = (value: number, low: number, high: number): boolean =>
    (value | 0) === value && value >= low && value <= high;
  let at = 8 * Shape.size * rowBytes.length;
  if (at > numbers.length) throw damaged();
  let stored = 0;
  rowBytes.forEach((bytes, table) => {
    const rows = shapeOf(table, Shape.rows);
    const capacity = shapeOf(table, Shape.capacity);
    const count = shapeOf(table, Shape.count);
    const isSound =
      isWithin(capacity, 16, 2 ** 32 / bytes) &&
      isWithin(rows, 0, capacity) &&
      (rows | capacity) % 16 === 0 &&
      isWithin(count, 1, rows || 1) &&
      isWithin(shapeOf(table, Shape.used), 0, count - 1) &&
      isWithin(shapeOf(table, Shape.searchFrom), 1, capacity);
    if (!isSound) throw damaged();
    stored += rows * bytes;
  });
  const fields = [];
  while (at + 8 <= numbers.length) {
    const length = view.getFloat64(at, true);
    if (!isWithin(length, 0, (numbers.length - at) / 8 - 1)) throw damaged();
    const values = [];
    for (at += 8; values.length < length; at += 8) values.push(view.getFloat64(at, true));
    fields.push(values);
  }
  if (stored !== tables.length || fields.length !== fieldCount) throw damaged();
  return { shapeOf, fields };
}

export function setField(sim: Simulation, name: string, values: number[]): void {
  const field = fieldOf(sim, name);
  if (Array.isArray(field)) {
    field.length = 0;
    for (const value of values) field.push(value);
  } else if (field instanceof Set) {
    if (field.size > 0) field.clear();
    for (const value of values) field.add(value);
  } else {
    Reflect.set(sim, name, typeof field === "boolean" ? values[0] === 1 : values[0]);
  }
}

/** If this throws, nothing has changed. */
export function load(sim: Simulation, sections: Sections): void {
  const { store } = sim;
  const { ordered } = store;
  const names = buildOf(sim).fields;
  const rowBytes = ordered.map((table) => table.rowBytes);
  const { shapeOf, fields } = readNumbers(sections, rowBytes, names.length);
  if (fields[names.indexOf("dimension")][0] !== sim.dimension) throw damaged();
  const lastSerial = sim.settings.lastSerial[0];
  // Capacities are state too: the order in which contacts are found depends on when their tables fill up.
  const isRearranged = ordered.some((table, i) => table.capacity !== shapeOf(i, Shape.capacity));
  if (isRearranged) store.arrange(ordered.map((_, i) => shapeOf(i, Shape.capacity)));
  const rows = ordered.map((_, i) => shapeOf(i, Shape.rows));
  ordered.forEach((table, i) => {
    if (!TRANSIENT.has(table.name)) table.clear(rows[i], isRearranged ? table.capacity : aligned(table.rowEnd));
    table.count = shapeOf(i, Shape.count);
    table.used = shapeOf(i, Shape.used);
    table.searchFrom = shapeOf(i, Shape.searchFrom);
    table.isPooled = shapeOf(i, Shape.isPooled) === 1;
  });
  let at = 0;
  forEachRun(ordered, rows, (from, to) => {
    store.bytes.set(sections.tables.subarray(at, at + to - from), from);
    at += to - from;
  });
  for (let i = 0; i < names.length; i++) setField(sim, names[i], fields[i]);
  store.spentSerial = Math.max(store.spentSerial, lastSerial);
}
