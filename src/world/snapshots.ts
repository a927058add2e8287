// `snapshot` and `restore`: the tables and the handles together.
import { buildOf } from "../snapshot/description.js";
import { damaged, Header, hasDigest, readFrame, type Sections } from "../snapshot/format.js";
import { digestBodies } from "../snapshot/hash.js";
import { load } from "../snapshot/load.js";
import { rebuild } from "../snapshot/rebuild.js";
import { type Notes, save } from "../snapshot/save.js";
import type { Simulation } from "../state/simulation.js";
import * as check from "./check.js";
import type { Contacts } from "./contacts.js";
import type { Context } from "./context.js";
import type { BodyForms } from "./forms.js";
import type { Handle, PooledTable } from "./handle.js";
import { type Entry, Ledger } from "./ledger.js";

/** A buffer that was too small is replaced by one with this much to spare. */
const HEADROOM = 1.25;
/** Those that were made here, of which every byte is ours to use. */
const roomyBuffers = new WeakSet<ArrayBufferLike>();

const isBytes = (value: unknown): value is Uint8Array =>
  ArrayBuffer.isView(value) && (value as Uint8Array)[Symbol.toStringTag] === "Uint8Array";

function bufferFor(length: number, reused: Uint8Array | undefined): Uint8Array {
  if (!reused) return new Uint8Array(length);
  if (length <= reused.length) return reused.subarray(0, length);
  let { buffer } = reused;
  if (!roomyBuffers.has(buffer) || length > buffer.byteLength) {
    buffer = new ArrayBuffer(Math.ceil(HEADROOM * length));
    roomyBuffers.add(buffer);
  }
  return new Uint8Array(buffer, 0, length);
}

export class Snapshots<V> {
  private readonly ledger: Ledger<V>;
  /** The ledger as it was last written or read, and the `census` then. */
  private kept: { notes: Notes; handles: Handle<V>[]; census: number[] } | undefined;
  /** A snapshot's handles, with their `userData`, last as long as its memory does. */
  private held = new WeakMap<ArrayBufferLike, Handle<V>[]>();
  /** By body, as a restore begins: its version if that has been digested, or else -1, and its digest. */
  private shapes = new Int32Array(0);

  constructor(
    private readonly context: Context<V>,
    private readonly contacts: Contacts<V>,
    forms: BodyForms,
  ) {
    this.ledger = new Ledger(context, forms);
  }

  take(reused: Uint8Array | undefined): Uint8Array {
    const { sim, graveyard } = this.context;
    if (reused !== undefined && !isBytes(reused)) check.refuse("snapshot: the array to reuse", "a Uint8Array", reused);
    graveyard.isOpen = true;
    this.contacts.writeTable();
    digestBodies(sim);
    let kept = this.current();
    if (!kept) {
      const handles = this.ledger.handles();
      kept = this.kept = { notes: this.ledger.write(handles), handles, census: this.census() };
    }
    const bytes = save(sim, kept.notes, (length) => bufferFor(length, reused));
    this.held.set(bytes.buffer, kept.handles);
    return bytes;
  }

  restore(input: unknown): void {
    const { context } = this;
    const { sim } = context;
    const bytes = input instanceof ArrayBuffer ? new Uint8Array(input) : input;
    if (!isBytes(bytes)) check.refuse("restore: bytes", "a Uint8Array from snapshot()", input);
    const sections = readFrame(sim, bytes);
    const kept = this.current();
    const isFamiliar = kept && hasDigest(sections.header, Header.notesDigest, kept.notes.digest);
    const [entries, tables] = this.read(sections, !isFamiliar);
    // Whether a record makes a handle is known only once its tables are in place.
    const undo = entries?.some(({ source }) => !source.handle) && this.take(undefined);
    const noted = this.noteShapes();
    load(sim, tables);

    context.graveyard.isOpen = true;
    const stayed = context.watched.length;
    if (entries) {
      const digest = [0, 4].map((at) => sections.header.getInt32(Header.notesDigest + at, true)) as [number, number];
      const notes = { bytes: new Uint8Array(sections.notes), digest };
      this.kept = undefined;
      try {
        this.kept = { notes, handles: this.ledger.enrol(entries), census: [] };
      } catch (cause) {
        if (undo) this.restore(undo);
        throw damaged(cause);
      }
    }
    const anyReshaped = this.reshapeBodies(noted);
    if (anyReshaped && !entries) this.ledger.enrolParticles();
    if (this.kept) this.kept.census = this.census();
    // One that came back may not have left the list yet.
    if (context.watched.length > stayed)
      for (const handle of new Set(context.watched.splice(0))) context.watched.push(handle);
    context.events.clear();
    this.contacts.takeFromTable();
    context.resetDrawing();
  }

  clear(): void {
    this.kept = undefined;
    this.held = new WeakMap();
  }

  /** Changes nothing. */
  private read(sections: Sections, needsEntries: boolean): [Entry<V>[] | undefined, Sections] {
    const { sim } = this.context;
    const isOwn = hasDigest(sections.header, Header.build, buildOf(sim).digest);
    try {
      return [needsEntries ? this.ledger.read(sections.notes) : undefined, isOwn ? sections : converted(sim, sections)];
    } catch (cause) {
      throw damaged(cause);
    }
  }

  /** Numbers of which one differs once anything has been made, removed or named. */
  private census(): number[] {
    const { sim, rosters, namings } = this.context;
    let used = 0;
    for (const table in rosters) used += sim[table as PooledTable].used;
    return [sim.settings.lastSerial[0], namings, used];
  }

  private current(): Snapshots<V>["kept"] {
    const { kept } = this;
    return this.census().every((value, i) => value === kept?.census[i]) ? kept : undefined;
  }

  /** Returns how many rows it has noted. */
  private noteShapes(): number {
    const { version, digest, digestVersion, count, capacity } = this.context.sim.bodies;
    if (this.shapes.length < 2 * count) this.shapes = new Int32Array(2 * capacity);
    for (let body = 1; body < count; body++) {
      this.shapes[2 * body] = version[body] === digestVersion[body] ? version[body] : -1;
      this.shapes[2 * body + 1] = digest[body];
    }
    return count;
  }

  /** Raises the public version of each body whose particles or links may differ. Returns whether there was any. */
  private reshapeBodies(noted: number): boolean {
    const { version, digest, count } = this.context.sim.bodies;
    let any = false;
    for (let body = 1; body < Math.min(count, noted); body++) {
      if (this.shapes[2 * body] === version[body] && this.shapes[2 * body + 1] === digest[body]) continue;
      this.context.bodies.get(body)?.reshape();
      any = true;
    }
    return any;
  }
}

/** The tables of a snapshot from another build, as this one would have written them. */
function converted(sim: Simulation, sections: Sections): Sections {
  const rebuilt = rebuild(sim, sections);
  digestBodies(rebuilt);
  const notes = { bytes: new Uint8Array(0), digest: [0, 0] } as const;
  return readFrame(
    rebuilt,
    save(rebuilt, notes, (length) => new Uint8Array(length)),
  );
}
