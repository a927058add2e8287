// The handles' part of a snapshot: an entry for each, with its name and its record.
import { damaged, digestOf, viewOf } from "../snapshot/format.js";
import { decodeRecord, encodeRecord } from "../snapshot/records.js";
import type { Notes } from "../snapshot/save.js";
import type { Context } from "./context.js";
import { BODY_FORMS, type BodyForms, type HandleRecord, recordOf, remake } from "./forms.js";
import type { Handle, PooledTable } from "./handle.js";
import type { Particle } from "./particle.js";

/** Offsets of 32-bit words. The name follows as JSON, if there is one, and then the record. */
const Field = { table: 0, row: 4, serial: 8, mark: 12, nameBytes: 16, recordBytes: 20, size: 24 };

/** An entry in bytes. Its `mark`, a digest of the record, tells a thing from another world's with the same serial. */
interface Written {
  readonly bytes: Uint8Array;
  readonly mark: number;
  readonly name: string | undefined;
}

export interface Entry<V> {
  readonly table: PooledTable;
  readonly row: number;
  readonly serial: number;
  readonly written: Written;
  /** Its handle, if this world has one, or else what to make one from. */
  readonly source: { handle: Handle<V> } | { handle?: undefined; record: HandleRecord<V> };
}

const recordIn = (entry: Uint8Array): Uint8Array =>
  entry.subarray(Field.size + viewOf(entry).getUint32(Field.nameBytes, true));

export class Ledger<V> {
  private readonly forms: BodyForms;
  private readonly tables: PooledTable[];
  private readonly written = new WeakMap<Handle<V>, Written>();

  constructor(
    private readonly context: Context<V>,
    ownForms: BodyForms,
  ) {
    this.forms = { ...BODY_FORMS, ...ownForms };
    this.tables = Object.keys(context.rosters) as PooledTable[];
  }

  /** Those that get an entry: all but the unnamed particles of bodies. Bodies come first, as others refer to them. */
  handles(): Handle<V>[] {
    const { bodies, particles, ...others } = this.context.rosters;
    const isListed = (particle: Handle<V>): boolean => particle.name !== undefined || particle.made !== undefined;
    return [
      bodies.list(),
      particles.list().filter(isListed),
      ...Object.values(others).map((each) => each.list()),
    ].flat();
  }

  write(handles: Handle<V>[]): Notes {
    const entries = handles.map((handle) => this.entryOf(handle).bytes);
    const bytes = new Uint8Array(entries.reduce((sum, entry) => sum + entry.length, 0));
    let at = 0;
    for (const entry of entries) {
      bytes.set(entry, at);
      at += entry.length;
    }
    return { bytes, digest: digestOf(this.context.sim, bytes) };
  }

  /** Pairs each entry with its handle. This changes nothing, and throws if the entries are not sound. */
  read(notes: Uint8Array): Entry<V>[] {
    const { rosters, graveyard } = this.context;
    const view = viewOf(notes);
    const graves = new Map<number, typeof graveyard.graves>();
    for (const grave of graveyard.graves) if (!graves.get(grave.serial)?.push(grave)) graves.set(grave.serial, [grave]);
    const entries: Entry<V>[] = [];
    for (let at = 0; at < notes.length; ) {
      const table = this.tables[view.getInt32(at + Field.table, true)];
      const row = view.getInt32(at + Field.row, true);
      const serial = view.getInt32(at + Field.serial, true);
      const mark = view.getInt32(at + Field.mark, true);
      const recordAt = at + Field.size + view.getUint32(at + Field.nameBytes, true);
      const end = recordAt + view.getUint32(at + Field.recordBytes, true);
      if (!table || end > notes.length) throw damaged();
      const fits = (handle: Handle<V> | undefined): boolean =>
        handle?.serial === serial && this.entryOf(handle).mark === mark;
      let handle = rosters[table].get(row);
      if (!fits(handle)) {
        const candidates = graves.get(serial)?.filter((grave) => grave.table === table && grave.row === row);
        handle = candidates?.map((grave) => grave.handle.deref()).find(fits);
      }
      let written = handle && this.entryOf(handle);
      let isSame = written?.bytes.length === end - at;
      for (let i = at + Field.size; isSame && i < recordAt; i++) isSame = written?.bytes[i - at] === notes[i];
      if (!written || !isSame) {
        const text = new TextDecoder().decode(notes.subarray(at + Field.size, recordAt));
        written = { bytes: new Uint8Array(notes.subarray(at, end)), mark, name: text ? JSON.parse(text) : undefined };
        if (text && typeof written.name !== "string") throw damaged();
      }
      entries.push({ table, row, serial, written, source: handle ? { handle } : this.sourceOf(table, written) });
      at = end;
    }
    return entries;
  }

  /** Once the tables are restored: makes the rosters agree with them. Returns the entries' handles. */
  enrol(entries: Entry<V>[]): Handle<V>[] {
    const { context } = this;
    const wanted = new Set(entries.map(({ source }) => source.handle));
    for (const roster of Object.values(context.rosters)) {
      for (const [row, handle] of roster) {
        if (wanted.has(handle)) continue;
        if (roster !== context.particles || handle.made) roster.delete(row);
        else handle.name = undefined;
      }
    }
    const place = ({ table, row, written, source }: Entry<V>): Handle<V> => {
      const handle = source.handle ?? remake(context, this.forms, table, row, source.record);
      if (!source.handle) handle.made = source.record.made;
      else if (context.rosters[table].get(row) !== handle) handle.comeBack();
      handle.name = written.name;
      this.written.set(handle, written);
      return handle;
    };
    const bodies = entries.filter(({ table }) => table === "bodies").map(place);
    this.enrolParticles();
    const others = entries.filter(({ table }) => table !== "bodies").map(place);
    this.closeGraves();
    return [...bodies, ...others];
  }

  /** The particles of bodies have no entries: each is back if its serial is, in a body that was made as its own was. */
  enrolParticles(): void {
    const { particles, bodies, graveyard, sim } = this.context;
    const marks = new Map<Handle<V> | undefined, number>();
    // The pieces of a rope have other notes than the whole, but the same `made`.
    const markOf = (body: Handle<V> | undefined): number | undefined => {
      if (!marks.has(body)) marks.set(body, digestOf(sim, encodeRecord([body?.made]))[0]);
      return marks.get(body);
    };
    const isThere = ({ serial, owner }: Particle<V>, row: number): boolean => {
      const body = bodies.get(sim.particles.body[row]);
      return sim.particles.serial[row] === serial && (owner === body || markOf(owner) === markOf(body));
    };
    for (const [row, particle] of particles) if (!particle.made && !isThere(particle, row)) particles.delete(row);
    for (const { table, row, serial, handle } of graveyard.graves) {
      if (table !== "particles" || sim.particles.serial[row] !== serial || particles.has(row)) continue;
      const particle = handle.deref() as Particle<V> | undefined;
      if (!particle?.owner || !isThere(particle, row)) continue;
      particle.comeBack();
      particle.name = undefined;
    }
    this.closeGraves();
  }

  private closeGraves(): void {
    const { graveyard, rosters } = this.context;
    graveyard.graves = graveyard.graves.filter(({ table, row, serial, handle }) => {
      const present = rosters[table].get(row);
      return present?.serial !== serial || present !== handle.deref();
    });
  }

  private sourceOf(table: PooledTable, { bytes }: Written): Entry<V>["source"] {
    const record = decodeRecord(recordIn(bytes)) as HandleRecord<V>;
    const isBody = Object.hasOwn(this.forms, record.form ?? "");
    if (isBody !== (table === "bodies") || ((isBody || table === "colliders") && (record.notes ?? null) === null))
      throw damaged();
    return { record };
  }

  private entryOf(handle: Handle<V>): Written {
    const known = this.written.get(handle);
    const { name, serial } = handle;
    if (known && known.name === name) return known;
    const record = known ? recordIn(known.bytes) : encodeRecord(recordOf(handle, this.forms));
    const mark = known?.mark ?? digestOf(this.context.sim, record)[0];
    const text = new TextEncoder().encode(JSON.stringify(name));
    const bytes = new Uint8Array(Field.size + text.length + record.length);
    const view = viewOf(bytes);
    const { table, row } = handle.place;
    [this.tables.indexOf(table), row, serial, mark, text.length, record.length].forEach((word, i) => {
      view.setInt32(4 * i, word, true);
    });
    bytes.set(text, Field.size);
    bytes.set(record, Field.size + text.length);
    const written = { bytes, mark, name };
    this.written.set(handle, written);
    return written;
  }
}
