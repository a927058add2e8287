// What a snapshot says about itself, so that a build with other tables can read it.

import { constants } from "../state/constants.js";
import type { KernelModule } from "../state/kernel.js";
import type { Simulation } from "../state/simulation.js";
import { type Digest, digestOf } from "./format.js";

export interface Description {
  /** In the order in which they are stored, with the type and the bytes a row of each column. */
  tables: [name: string, columns: [name: string, type: string, bytes: number][]][];
  /** The simulation's own numbers, flags and lists. */
  fields: string[];
  constants: Record<string, Record<string, number>>;
}

export interface Build {
  readonly description: Uint8Array;
  readonly fields: readonly string[];
  /** Of the description and the kernels. Derived state is good only for the build that made it. */
  readonly digest: Digest;
}

export type Field = number | boolean | number[] | Set<number>;

export const isList = (value: unknown): value is number[] | Set<number> => Array.isArray(value) || value instanceof Set;
export const fieldOf = (sim: Simulation, name: string): Field => sim[name as keyof Simulation] as Field;

const builds = new WeakMap<KernelModule, Build>();

export function buildOf(sim: Simulation): Build {
  const { module } = sim;
  let build = builds.get(module);
  if (build) return build;
  const fields = Object.entries(sim)
    .filter(([, value]) => typeof value === "number" || typeof value === "boolean" || isList(value))
    .map(([name]) => name);
  const text = JSON.stringify({
    tables: sim.store.ordered.map(({ name, layout }) => [
      name,
      layout.map((each) => [each.name, each.type, each.bytes]),
    ]),
    fields,
    constants,
  } satisfies Description);
  const encoder = new TextEncoder();
  build = { description: encoder.encode(text), fields, digest: digestOf(sim, encoder.encode(text + module.text)) };
  builds.set(module, build);
  return build;
}
