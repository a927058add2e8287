import type { Table } from "../state/tables.js";

/**
 * Visits the stretches of memory that hold the first `rows[i]` rows of each table. Columns that are stored whole lie
 * end to end, so a small world is only a few stretches.
 */
export function forEachRun(tables: Table[], rows: number[], visit: (from: number, to: number) => void): void {
  let from = 0;
  let to = 0;
  for (let i = 0; i < tables.length; i++) {
    if (rows[i] === 0) continue;
    const { layout, capacity, end } = tables[i];
    const isWhole = rows[i] === capacity;
    for (let column = 0; column < (isWhole ? 1 : layout.length); column++) {
      const { address, bytes } = layout[column];
      if (address !== to) {
        if (to > from) visit(from, to);
        from = address;
      }
      to = isWhole ? end : address + bytes * rows[i];
    }
  }
  visit(from, to);
}
