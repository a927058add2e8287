// The handles that a world has given out, and those that a restore may yet bring back.
import type { Handle, PooledTable } from "./handle.js";

interface Grave<V> {
  readonly table: PooledTable;
  readonly row: number;
  readonly serial: number;
  readonly handle: WeakRef<Handle<V>>;
}

/** Removed handles, for as long as someone else holds them. */
export class Graveyard<V> {
  /** A world that has had no snapshot keeps none. */
  isOpen = false;
  graves: Grave<V>[] = [];
  private sweepAt = 64;

  bury(handle: Handle<V>): void {
    handle.leave();
    if (!this.isOpen) return;
    if (this.graves.push({ ...handle.place, serial: handle.serial, handle: new WeakRef(handle) }) < this.sweepAt)
      return;
    this.graves = this.graves.filter((grave) => grave.handle.deref());
    this.sweepAt = 2 * this.graves.length + 64;
  }
}

/** The handles of one table, by row. Some may have been removed along with something else. */
export class Roster<V, Thing extends Handle<V> = Handle<V>> extends Map<number, Thing> {
  constructor(private readonly graveyard: Graveyard<V>) {
    super();
  }

  override set(row: number, handle: Thing): this {
    this.delete(row);
    return super.set(row, handle);
  }

  override delete(row: number): boolean {
    const handle = this.get(row);
    if (handle) this.graveyard.bury(handle);
    return super.delete(row);
  }

  /** In the order of their making. */
  list(): Thing[] {
    return [...this.values()].filter((handle) => !handle.removed).sort((a, b) => a.serial - b.serial);
  }
}
