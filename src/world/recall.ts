import type { Context } from "./context.js";
import type { Handle } from "./handle.js";
import { particleAt } from "./particle.js";

/** Finds the particles, bodies and colliders that have these serials, even if they have been removed. */
export function recaller<V>(context: Context<V>, serials: Int32Array): (serial: number) => Handle<V> | undefined {
  const found = new Map<number, Handle<V> | undefined>(Array.from(serials, (serial) => [serial, undefined]));
  found.delete(0);
  for (const { serial, handle } of context.graveyard.graves) if (found.has(serial)) found.set(serial, handle.deref());
  for (const roster of [context.particles, context.bodies, context.colliders])
    for (const handle of roster.values()) if (found.has(handle.serial)) found.set(handle.serial, handle);
  const { serial, count } = context.sim.particles;
  for (let row = 1; row < count; row++) if (found.has(serial[row])) found.set(serial[row], particleAt(context, row));
  return (wanted) => found.get(wanted);
}
