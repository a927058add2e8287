import type { Simulation } from "../state/simulation.js";
import * as check from "./check.js";
import type { Context } from "./context.js";
import type { Made } from "./made.js";
import type { Labels } from "./options.js";

export type PooledTable = keyof Context<unknown>["rosters"];

export const labelChecks = { name: check.text, userData: check.anything };

/** Something in a world. Once it is removed, using it is an error, whatever has been added since. */
export abstract class Handle<V> {
  /** Yours. It is never copied or saved. */
  userData: unknown;
  /** How it was made. A particle of a body, a slider and a grab have none. */
  made: Made<V> | undefined;
  readonly #context: Context<V>;
  readonly #table: PooledTable;
  readonly #row: number;
  readonly #serial: number;
  #name: string | undefined;
  /** A snapshot from another world can put something else in its row, with the same serial. */
  #isAway = false;

  /** @internal */
  constructor(context: Context<V>, table: PooledTable, row: number, labels: Labels = {}) {
    this.#context = context;
    this.#table = table;
    this.#row = row;
    this.#serial = context.sim[table].serial[row];
    this.#name = labels.name;
    this.userData = labels.userData;
    context.rosters[table].set(row, this);
  }

  /** What `world.find` knows it by. Snapshots keep it. */
  get name(): string | undefined {
    return this.#name;
  }

  set name(value: string | undefined) {
    if (value === this.#name) return;
    this.#name = value === undefined ? value : check.text(value, "name", 2);
    this.#context.namings++;
  }

  /** Whether it has left the world, by itself or with something that it was part of. */
  get removed(): boolean {
    return (
      this.#isAway || this.#context.isDisposed || this.#context.sim[this.#table].serial[this.#row] !== this.#serial
    );
  }

  /** @internal */
  get context(): Context<V> {
    return this.#context;
  }

  /** @internal */
  get sim(): Simulation {
    return this.#context.sim;
  }

  /** @internal It rises in the order in which things are made. */
  get serial(): number {
    return this.#serial;
  }

  /** @internal Where it is, or was. */
  get place(): { table: PooledTable; row: number } {
    return { table: this.#table, row: this.#row };
  }

  /** @internal What a snapshot must keep, beyond the tables and `made`, to make this handle again. It never changes. */
  notes(): unknown {
    return undefined;
  }

  /** @internal Its roster has let it go. */
  leave(): void {
    this.#isAway = true;
  }

  /** @internal A restore has brought it back. */
  comeBack(): void {
    this.#isAway = false;
    this.#context.rosters[this.#table].set(this.#row, this);
  }

  /** @internal Its row, for the call `where`. */
  row(where: string): number {
    if (this.#context.sim[this.#table].serial[this.#row] === this.#serial && !this.#isAway) return this.#row;
    const label = this.name === undefined ? "it" : `"${this.name}"`;
    throw new Error(`${where}: ${label} has been removed from its world. Check its "removed" property first`);
  }
}

/** The row of a handle that the user passed in. `noun` is the name of its class, which a minifier may have changed. */
export function rowOf<V>(
  context: Context<V>,
  value: unknown,
  type: abstract new (...args: never[]) => Handle<NoInfer<V>>,
  noun: string,
  where: string,
): number {
  if (!(value instanceof type)) check.refuse(where, `a ${noun}`, value);
  if (value.context !== context)
    throw new Error(`${where} is in another world. Use a ${noun.toLowerCase()} of this one`);
  return value.row(where);
}
