// Reads a snapshot from another build: lasting columns by name, and the rest worked out again.
import { TREE_WORDS } from "../collision/colliders.js";
import { ColliderFlag, constants } from "../state/constants.js";
import { allocate, blockLength, LENGTH, SIZE, storeList } from "../state/heap.js";
import { BLOCK_LAYOUTS, DEFAULTS, isLasting, LASTING_LISTS } from "../state/roles.js";
import { createSimulation, type Simulation, substepTime } from "../state/simulation.js";
import { COLUMN_TYPES, type Column, type Table } from "../state/tables.js";
import { startAfresh } from "../topology/afresh.js";
import type { Description } from "./description.js";
import { damaged, type Sections, Shape } from "./format.js";
import { readNumbers, setField } from "./load.js";

type Layout = Record<string, number>;
/** A stored column, by "table.column". */
type Stored = Map<string, { values: Column["view"]; width: number }>;

/** A new simulation, of the same dimension as `like`. */
export function rebuild(like: Simulation, sections: Sections): Simulation {
  const description: Description = JSON.parse(new TextDecoder().decode(sections.description));
  const rowBytes = description.tables.map(([, columns]) => columns.reduce((sum, [, , bytes]) => sum + bytes, 0));
  const { shapeOf, fields } = readNumbers(sections, rowBytes, description.fields.length);
  const sim = createSimulation(like.module);
  const stored: Stored = new Map();
  let at = 0;
  description.tables.forEach(([name, columns], i) => {
    const rows = shapeOf(i, Shape.rows);
    for (const [column, type, bytes] of columns) {
      const View = COLUMN_TYPES[type as Column["type"]]?.view ?? Int32Array;
      const { buffer } = new Uint8Array(sections.tables.subarray(at, at + rows * bytes));
      stored.set(`${name}.${column}`, { values: new View(buffer), width: bytes / View.BYTES_PER_ELEMENT });
      at += rows * bytes;
    }
    const table = sim.store.ordered.find((each) => each.name === name);
    if (!table?.layout.some((column) => isLasting(name, column.name))) return;
    table.count = shapeOf(i, Shape.count);
    table.used = shapeOf(i, Shape.used);
    table.isPooled = shapeOf(i, Shape.isPooled) === 1;
    table.fit(table.isPooled ? table.count : rows);
  });
  for (const table of sim.store.ordered) {
    for (const column of table.layout)
      if (isLasting(table.name, column.name)) fillColumn(sim, table, column, stored, description);
  }
  for (const name of LASTING_LISTS) setField(sim, name, fields[description.fields.indexOf(name)] ?? []);
  keepTensions(sim, stored, description.constants.Slot);
  derive(sim);
  return sim;
}

function fillColumn(sim: Simulation, table: Table, column: Column, stored: Stored, description: Description): void {
  const key = `${table.name}.${column.name}`;
  const { width, type } = column;
  const old = stored.get(key);
  const fallback = (DEFAULTS as Record<string, Layout | undefined>)[table.name]?.[column.name] ?? 0;
  const tags = stored.get(`${table.name}.${table.layout[0].name}`)?.values;
  for (let row = 0; row < table.rowEnd; row++) {
    if (table.isPooled && !tags?.[row]) continue;
    for (let i = 0; i < width; i++) {
      let value = old && i < old.width ? (old.values[row * old.width + i] ?? 0) : fallback;
      if (value && (type === "list" || type === "block")) value = copyBlock(sim, key, type, value, stored, description);
      column.view[row * width + i] = value;
    }
  }
}

function copyBlock(
  sim: Simulation,
  key: string,
  type: string,
  block: number,
  stored: Stored,
  old: Description,
): number {
  const heap = stored.get("heap.words")?.values as Int32Array;
  const length = type === "list" ? heap[4 * block + LENGTH] : 4 * heap[4 * block + SIZE];
  if (!(length >= 0 && 4 * block + length <= heap.length)) throw damaged();
  let words = heap.subarray(4 * block, 4 * block + length);
  if (type === "list") return storeList(sim, words);
  const layout = BLOCK_LAYOUTS[key as keyof typeof BLOCK_LAYOUTS];
  if (layout) words = repacked(words, old.constants[layout], constants[layout]);
  const copy = allocate(sim, words.length);
  sim.heap.words.set(words, 4 * copy);
  return copy;
}

/** Moves each field to its new offset. A layout with a `size` is that of rows; in any other the last field runs on. */
function repacked(words: Int32Array, from: Layout, to: Layout): Int32Array {
  if (JSON.stringify(from) === JSON.stringify(to)) return words;
  const oldSize = from.size ?? 4 * words.length;
  const size = to.size ?? oldSize - Math.max(...Object.values(from)) + Math.max(...Object.values(to));
  const lengthOf = (layout: Layout, name: string, end: number): number =>
    Math.min(end, ...Object.values(layout).filter((offset) => offset > layout[name])) - layout[name];
  const rows = Math.floor((4 * words.length) / oldSize);
  const packed = new Int32Array((rows * size) / 4);
  for (const name of Object.keys(to).filter((each) => each in from)) {
    const length = Math.min(lengthOf(from, name, oldSize), lengthOf(to, name, size)) / 4;
    for (let row = 0; row < rows; row++) {
      const start = (row * oldSize + from[name]) / 4;
      packed.set(words.subarray(start, start + length), (row * size + to[name]) / 4);
    }
  }
  return packed;
}

/** A link's tension is in its solver's slot. Without it a loaded rope would start with a jolt. */
function keepTensions(sim: Simulation, stored: Stored, Slot: Layout): void {
  const [groups, slots, blocks, strides, heap] = [
    "links.group",
    "links.slotOrTension",
    "groups.slots",
    "groups.stride",
    "heap.words",
  ].map((key) => stored.get(key)?.values ?? new Int32Array(0));
  const floats = new Float32Array(heap.buffer);
  for (let link = 1; link < sim.links.count; link++) {
    const [group, slot] = [groups[link], slots[link]];
    const at = 4 * blocks[group] + ((slot >> 2) * strides[group]) / 4 + (slot & 3);
    // A strand that sleeps has its slots switched off.
    const total = floats[at + Slot.rest / 4] < 0 ? sim.links.heldTotal[link] : floats[at + Slot.total / 4];
    sim.links.slotOrTension[link] = (group > 0 ? total / (substepTime(sim) * sim.settings.timeStep[0]) : slot) || 0;
  }
}

/** Leaves everything as if it had just been made. */
function derive(sim: Simulation): void {
  const { colliders } = sim;
  for (let row = 1; row < colliders.count; row++) {
    if (!colliders.serial[row]) continue;
    if (4 * colliders.pieceCount[row] > blockLength(sim, colliders.pieces[row])) throw damaged();
    const vertices = allocate(sim, blockLength(sim, colliders.outline[row]));
    const tree = allocate(sim, TREE_WORDS * colliders.pieceCount[row]);
    colliders.vertices[row] = vertices;
    colliders.tree[row] = tree;
    colliders.flags[row] |= ColliderFlag.fresh;
    sim.scratch.fit(colliders.pieceCount[row]);
    sim.kernel.buildCollider(row);
  }
  startAfresh(sim);
}
