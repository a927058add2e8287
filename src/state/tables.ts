import type { Dimension } from "../math/vector.js";
import { ADDRESSES_START, TABLES_START } from "./constants.js";
import { schema } from "./schema.js";

const PAGE = 65536;
/** Addresses are signed 32-bit numbers in places. */
const MOST_MEMORY = 2 ** 31 - PAGE;
/** A table doubles until it has this many rows, and from then on grows by a quarter, to waste little. */
const SMALL_TABLE = 2048;
const FIRST_CAPACITY = 16;

export const COLUMN_TYPES = {
  i32: { view: Int32Array, width: 1 },
  list: { view: Int32Array, width: 1 },
  block: { view: Int32Array, width: 1 },
  i32x4: { view: Int32Array, width: 4 },
  f32: { view: Float32Array, width: 1 },
  quad: { view: Float32Array, width: 4 },
  f64: { view: Float64Array, width: 1 },
  hingeWork: { view: Float32Array, width: 44 },
  quaternion: { view: Float64Array, width: 4 },
  point: { view: Float64Array, width: undefined },
} as const;

type ColumnType = keyof typeof COLUMN_TYPES;
type View<Type> = Type extends "i32" | "list" | "block" | "i32x4"
  ? Int32Array
  : Type extends "f32" | "quad" | "hingeWork"
    ? Float32Array
    : Float64Array;
type Schema = typeof schema;

/** Each table with a typed array for each column. Growth replaces the arrays: never keep one across an allocation. */
export type Tables = { [Name in keyof Schema]: Table & { [Key in keyof Schema[Name]]: View<Schema[Name][Key]> } };

// A column must not hide a member of its table.
schema satisfies Record<string, { [Member in keyof Table]?: never } & Record<string, unknown>>;

export interface Column {
  readonly name: string;
  readonly type: ColumnType;
  /** Numbers, and bytes, in a row. */
  readonly width: number;
  readonly bytes: number;
  address: number;
  view: Int32Array | Float32Array | Float64Array;
}

/** Rows in WebAssembly memory. Pooled tables hand out the lowest free row, which keeps the kernels' ranges tight. */
export class Table {
  /** One past the last row in use. Row 0 is always there. */
  count = 1;
  /** Rows in use, not counting row 0. */
  used = 0;
  capacity = FIRST_CAPACITY;
  readonly layout: Column[];
  readonly rowBytes: number;
  /** No row below this is free. */
  searchFrom = 1;
  /** Whether it has ever handed out a row. */
  isPooled = false;

  constructor(
    private readonly store: Store,
    readonly name: string,
    columns: Record<string, ColumnType>,
    dimension: Dimension,
  ) {
    this.layout = Object.entries(columns).map(([name, type]) => {
      const { view, width = dimension } = COLUMN_TYPES[type];
      return { name, type, width, bytes: width * view.BYTES_PER_ELEMENT, address: 0, view: NO_VIEW };
    });
    this.rowBytes = this.layout.reduce((sum, column) => sum + column.bytes, 0);
  }

  /** One past the last row that may hold anything. A table that the kernels fill keeps no count. */
  get rowEnd(): number {
    return this.isPooled || this.count > 1 ? this.count : this.capacity;
  }

  /** The address after its last column. */
  get end(): number {
    return this.layout[0].address + this.rowBytes * this.capacity;
  }

  clear(from: number, to: number): void {
    if (from < to) for (const { view, width } of this.layout) view.fill(0, from * width, to * width);
  }

  /** Makes room for rows `0` to `rows - 1`. */
  fit(rows: number): void {
    if (rows <= this.capacity) return;
    const growth = Math.max(Math.min(this.capacity, SMALL_TABLE), this.capacity >> 2);
    this.store.resize(this, Math.max(rows, this.capacity + growth));
  }

  /** Makes room for `rows` more calls of `take`. */
  reserve(rows: number): void {
    this.fit(1 + this.used + rows);
  }

  /** A zeroed row, with `tag` (not zero) in its first column. */
  take(tag: number): number {
    if (this.used + 2 > this.capacity) this.reserve(1);
    const tags = this.layout[0].view;
    const row = this.used + 1 === this.count ? this.count++ : tags.indexOf(0, this.searchFrom) | 0;
    tags[row] = tag;
    this.searchFrom = row + 1;
    this.isPooled = true;
    this.used++;
    return row;
  }

  release(row: number): void {
    for (const { view, width } of this.layout) for (let i = row * width; i < (row + 1) * width; i++) view[i] = 0;
    this.used--;
    this.searchFrom = Math.min(this.searchFrom, row);
    const tags = this.layout[0].view;
    while (this.count > 1 && tags[this.count - 1] === 0) this.count--;
  }

  /** A new row that is a copy of `source` but for its tag. */
  clone(source: number, tag: number): number {
    const row = this.take(tag);
    for (const { view, width } of this.layout.slice(1))
      view.copyWithin(row * width, source * width, (source + 1) * width);
    return row;
  }
}

const NO_VIEW = new Int32Array(0);
/** Sixteen rows of anything keep the next column aligned for SIMD. */
export const aligned = (rows: number): number => (rows + 15) & -16;

/** One world's memory: the columns of all tables, end to end with no holes. */
export class Store {
  readonly tables: Tables;
  /** The heap's words, read as floats. */
  heapFloats = new Float32Array(0);
  /** The scratch, read as words. */
  scratchWords = new Int32Array(0);
  bytes = new Uint8Array(0);
  readonly ordered: Table[];
  /** The highest serial given out before a restore took the world back. Those must not be given out again. */
  spentSerial = 0;

  constructor(
    dimension: Dimension,
    readonly memory = new WebAssembly.Memory({ initial: 1 }),
    private readonly start = TABLES_START,
  ) {
    const entries = Object.entries(schema).map(
      ([name, columns]) => [name, new Table(this, name, columns, dimension)] as const,
    );
    this.tables = Object.fromEntries(entries) as Tables;
    this.ordered = entries.map(([, table]) => table);
    this.arrange(this.ordered.map(() => FIRST_CAPACITY));
  }

  /** Gives each table a capacity, and leaves their contents to the caller. If memory runs out nothing changes. */
  arrange(capacities: number[]): void {
    const end = this.ordered.reduce((sum, table, i) => sum + table.rowBytes * capacities[i], this.start);
    const formerEnd = this.end;
    this.growTo(end);
    let address = this.start;
    this.ordered.forEach((table, i) => {
      table.capacity = capacities[i];
      for (const column of table.layout) {
        column.address = address;
        address += column.bytes * table.capacity;
      }
    });
    this.bind();
    this.bytes.fill(0, end, formerEnd);
  }

  /** Grows one table. If memory runs out this throws with nothing changed. */
  resize(grown: Table, rows: number): void {
    const capacity = aligned(rows);
    const { end } = this;
    const extraRows = capacity - grown.capacity;
    let shift = grown.rowBytes * extraRows;
    this.growTo(end + shift);

    const bytes = new Uint8Array(this.memory.buffer);
    const moveUp = (from: number, to: number): void => void bytes.copyWithin(from + shift, from, to);
    moveUp(grown.end, end);
    for (const table of this.ordered.slice(this.ordered.indexOf(grown) + 1)) {
      for (const column of table.layout) column.address += shift;
    }
    for (const column of [...grown.layout].reverse()) {
      const size = column.bytes * grown.capacity;
      shift -= column.bytes * extraRows;
      if (shift > 0) moveUp(column.address, column.address + size);
      column.address += shift;
      bytes.fill(0, column.address + size, Math.min(end, column.address + column.bytes * capacity));
    }
    grown.capacity = capacity;
    this.bind();
  }

  /** Memory is zero from here on. */
  private get end(): number {
    return this.ordered[this.ordered.length - 1].end;
  }

  private growTo(end: number): void {
    const missing = end - this.memory.buffer.byteLength;
    if (missing <= 0) return;
    try {
      if (end > MOST_MEMORY) throw new RangeError("A world can have 2 GiB");
      this.memory.grow(Math.ceil(missing / PAGE));
    } catch (cause) {
      const megabytes = Math.ceil(end / 1e6);
      throw new RangeError(
        `Out of memory: the world would need ${megabytes} MB. Use fewer things, or less of a crowd`,
        { cause },
      );
    }
  }

  /** Points the typed arrays, and the kernels, at the columns. */
  private bind(): void {
    const { buffer } = this.memory;
    const addresses = new Uint32Array(buffer, ADDRESSES_START);
    let index = 0;
    for (const table of this.ordered) {
      for (const column of table.layout) {
        const { view, address, name } = column;
        const length = column.width * table.capacity;
        addresses[index++] = address;
        if (view.length === length && view.byteOffset === address) continue;
        column.view = new COLUMN_TYPES[column.type].view(buffer, address, length);
        // Adding many properties by assignment would turn the table into a slow dictionary.
        if (view === NO_VIEW) Object.defineProperty(table, name, { value: column.view, writable: true });
        else Reflect.set(table, name, column.view);
      }
    }
    this.bytes = new Uint8Array(buffer);
    const { words } = this.tables.heap;
    this.heapFloats = new Float32Array(buffer, words.byteOffset, words.length);
    const { quads } = this.tables.scratch;
    this.scratchWords = new Int32Array(buffer, quads.byteOffset, quads.length);
  }
}
