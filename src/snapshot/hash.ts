// A hash of the lasting state: by content, so that it is the same wherever in memory that happens to lie.
import { blockLength, listLength } from "../state/heap.js";
import { DERIVED_FLAGS, isHashed, LASTING_LISTS } from "../state/roles.js";
import type { Simulation } from "../state/simulation.js";
import type { Column, Table } from "../state/tables.js";
import { linksOf, particleList } from "../topology/bodies.js";
import { takeHash } from "./format.js";

function hashBlock(sim: Simulation, block: number, words: number): void {
  const start = sim.heap.words.byteOffset + 16 * block;
  sim.kernel.addToHash(start, start + 4 * words, -1);
}

function hashColumn(sim: Simulation, table: Table, { name, type, view, width, bytes, address }: Column): void {
  // Row 0 stands for "none" where there are others, and anything may have been written to it.
  const first = table.isPooled || table.count > 1 ? 1 : 0;
  let end = table.rowEnd;
  for (let at = end * width - 1; end > first && view[at] === 0; at--) if (at % width === 0) end--;
  if (type !== "list" && type !== "block") {
    const mask = name === "flags" ? ~(DERIVED_FLAGS[table.name] ?? 0) : -1;
    sim.kernel.addToHash(address + bytes * first, address + bytes * end, mask);
    return;
  }
  for (let row = first; row < end; row++)
    hashBlock(sim, view[row], type === "list" ? listLength(sim, view[row]) : blockLength(sim, view[row]));
}

/** Which things may touch. The set's layout goes with its capacity, but the sum of its keys does not. */
function sumOfContacts({ known, search }: Simulation): number {
  const { words } = known;
  let sum = 0;
  if (search.known[0] > 0) for (let i = 0; i < words.length; i++) sum = (sum + words[i]) | 0;
  return sum;
}

export function hashOf(sim: Simulation): string {
  const { bodies, kernel } = sim;
  for (let body = 1; body < bodies.count; body++) particleList(sim, body);
  for (const table of sim.store.ordered)
    for (const column of table.layout) if (isHashed(table.name, column.name)) hashColumn(sim, table, column);
  for (const name of LASTING_LISTS) for (const value of [...sim[name], 0]) kernel.addWordToHash(value);
  kernel.addWordToHash(sumOfContacts(sim));
  const digits = takeHash(sim).map((half) => (half >>> 0).toString(16).padStart(8, "0"));
  return digits.join("");
}

/** Brings `bodies.digest` up to date. A body that is as it was built keeps 0. */
export function digestBodies(sim: Simulation): void {
  const { bodies, links, kernel } = sim;
  for (let body = 1; body < bodies.count; body++) {
    if (bodies.digestVersion[body] === bodies.version[body]) continue;
    for (const list of [particleList(sim, body), bodies.faces[body]]) hashBlock(sim, list, listLength(sim, list));
    let sum = 0;
    for (const link of linksOf(sim, body)) sum = Math.imul(sum ^ links.a[link], 0x9e3779b1) + links.b[link];
    kernel.addWordToHash(sum);
    bodies.digest[body] = takeHash(sim)[0];
    bodies.digestVersion[body] = bodies.version[body];
  }
}
