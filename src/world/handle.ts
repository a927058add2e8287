import type { Simulation } from "../state/simulation.js";
import * as check from "./check.js";
import type { Context, Listed } from "./context.js";
import type { Made } from "./made.js";
import type { Labels } from "./options.js";

type PooledTable =
  "particles" | "bodies" | "kinds" | "angles" | "attractors" | "grabs" | "colliders" | "sliders" | "hinges";

export const labelChecks = { name: check.text, userData: check.anything };

/** Something in a world. Once it is removed, using it is an error, whatever has been added since. */
export abstract class Handle<V> {
  name: string | undefined;
  userData: unknown;
  /** How it was made. A particle of a body, a slider and a grab have none. */
  made: Made<V> | undefined;
  readonly #context: Context<V>;
  readonly #table: PooledTable;
  readonly #row: number;
  readonly #serial: number;

  /** @internal */
  constructor(context: Context<V>, table: PooledTable, row: number, labels: Labels = {}) {
    this.#context = context;
    this.#table = table;
    this.#row = row;
    this.#serial = context.sim[table].serial[row];
    this.name = labels.name;
    this.userData = labels.userData;
    if (table in context.listed) context.listed[table as Listed].set(row, this);
  }

  /** Whether it has left the world, by itself or with something that it was part of. */
  get removed(): boolean {
    return this.#context.isDisposed || this.#context.sim[this.#table].serial[this.#row] !== this.#serial;
  }

  /** @internal */
  get context(): Context<V> {
    return this.#context;
  }

  /** @internal */
  get sim(): Simulation {
    return this.#context.sim;
  }

  /** @internal Its row, for the call `where`. */
  row(where: string): number {
    if (this.#context.sim[this.#table].serial[this.#row] === this.#serial) return this.#row;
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
