// From the touches of each step to one event when two things meet, and one when they part.
import { anyReports, readTouches, type Touch } from "../collision/touches.js";
import { readPoint } from "../math/vector.js";
import { isTouchAsleep } from "../step/sleep.js";
import type { Body } from "./body.js";
import type { Collider } from "./collider.js";
import type { Context } from "./context.js";
import { EventLog } from "./events.js";
import type { Particle } from "./particle.js";
import { particleAndBody } from "./queries.js";
import { recaller } from "./recall.js";

/**
 * Two things have met or parted. A thing is a collider, a loose or lone particle, or a whole linked body; `bounds`
 * gives no events. An `"end"` names the same handles as its `"begin"`, and they may have been removed since.
 */
export interface ContactEvent<V> {
  readonly type: "begin" | "end";
  /** Where it is a linked body's, the one nearest to the hardest touch. */
  readonly particle: Particle<V>;
  readonly body?: Body<V>;
  /** What it met: a collider, or else another particle. */
  readonly collider?: Collider<V>;
  readonly other?: Particle<V>;
  readonly otherBody?: Body<V>;
  /** For an `"end"`, these two are from the last step in which they touched. */
  readonly point: V;
  /** Of unit length, toward `particle`. */
  readonly normal: V;
  /** The size of the impulse over the step; 0 for a sensor or an `"end"`. */
  readonly impulse: number;
}

type Parties<V> = Pick<ContactEvent<V>, "particle" | "body" | "collider" | "other" | "otherBody">;

/** Places in `numbers`: the hardest touch's point, normal and impulse, and the sum of this step's impulses. */
const [POINT, NORMAL, HARDEST, TOTAL, NUMBERS] = [0, 3, 6, 7, 8];

interface Contact<V> {
  /** The serials of the two things. */
  readonly first: number;
  readonly second: number;
  /** Set by its "begin". */
  parties: Parties<V> | undefined;
  isTouching: boolean;
  /** The rows in the hardest touch of the last step that had any, with `particle` in the first thing. */
  particle: number;
  other: number;
  readonly collider: number;
  /** A typed array, because a fraction that is stored in a field may be boxed, and steps must not allocate. */
  readonly numbers: Float64Array;
}

export class Contacts<V> {
  readonly events = new EventLog<ContactEvent<V>>();
  private readonly contacts: Contact<V>[] = [];
  /** By the higher serial of the two, then the lower. */
  private readonly bySerials = new Map<number, Map<number, Contact<V>>>();

  /** After a restore, until the next step: the table `meetings` has the contacts, and the fields above do not. */
  private isInTable = false;

  constructor(private readonly context: Context<V>) {}

  /** After each step. */
  update(): void {
    const { contacts } = this;
    if (this.isInTable) this.readTable();
    if (anyReports(this.context.sim)) readTouches(this.context.sim, this.note);
    let kept = 0;
    for (let i = 0; i < contacts.length; i++) {
      const contact = contacts[i];
      contact.isTouching ||= isTouchAsleep(this.context.sim, contact.particle, contact.other);
      if (contact.isTouching) contacts[kept++] = contact;
      else this.end(contact);
      if (!contact.parties) this.report("begin", contact);
      contact.isTouching = false;
      contact.numbers[TOTAL] = 0;
    }
    if (kept < contacts.length) contacts.length = kept;
  }

  clear(): void {
    this.contacts.length = 0;
    this.bySerials.clear();
  }

  /** Before a snapshot or a hash. */
  writeTable(): void {
    if (this.isInTable) return;
    const { contacts } = this;
    const { meetings, dimension } = this.context.sim;
    meetings.fit(contacts.length + 1);
    meetings.clear(contacts.length + 1, meetings.count);
    meetings.count = contacts.length + 1;
    const { serials, rows, partySerials, point, normal } = meetings;
    for (let row = 1; row <= contacts.length; row++) {
      const { first, second, particle, other, collider, numbers, parties } = contacts[row - 1];
      serials[4 * row] = first;
      serials[4 * row + 1] = second;
      rows[4 * row] = particle;
      rows[4 * row + 1] = other;
      rows[4 * row + 2] = collider;
      partySerials[4 * row] = parties?.particle.serial ?? 0;
      partySerials[4 * row + 1] = parties?.body?.serial ?? 0;
      partySerials[4 * row + 2] = (parties?.collider ?? parties?.other)?.serial ?? 0;
      partySerials[4 * row + 3] = parties?.otherBody?.serial ?? 0;
      for (let axis = 0; axis < dimension; axis++) {
        point[dimension * row + axis] = numbers[POINT + axis];
        normal[dimension * row + axis] = numbers[NORMAL + axis];
      }
    }
  }

  /** After a restore. */
  takeFromTable(): void {
    this.isInTable = true;
    this.events.clear();
  }

  private readTable(): void {
    this.isInTable = false;
    this.clear();
    const { meetings, dimension } = this.context.sim;
    if (meetings.count === 1) return;
    const recall = recaller(this.context, meetings.partySerials.subarray(4, 4 * meetings.count));
    for (let row = 1; row < meetings.count; row++) {
      const [first, second] = meetings.serials.subarray(4 * row);
      const [particle, other, collider] = meetings.rows.subarray(4 * row);
      const [own, body, met, otherBody] = Array.from(meetings.partySerials.subarray(4 * row, 4 * row + 4), recall);
      const contact = this.add(first, second, collider);
      contact.particle = particle;
      contact.other = other;
      contact.numbers.set(readPoint(meetings.point, row, dimension), POINT);
      contact.numbers.set(readPoint(meetings.normal, row, dimension), NORMAL);
      contact.parties = {
        particle: own,
        ...(body && { body }),
        ...(met && (collider ? { collider: met } : { other: met })),
        ...(otherBody && { otherBody }),
      } as Parties<V>;
    }
  }

  private readonly note = (touch: Touch): void => {
    const own = this.serialOf(touch.particle);
    const theirs = touch.collider ? this.context.sim.colliders.serial[touch.collider] : this.serialOf(touch.other);
    if (own === theirs) return;
    const contact =
      this.bySerials.get(Math.max(own, theirs))?.get(Math.min(own, theirs)) ?? this.begin(touch, own, theirs);
    const { numbers } = contact;
    numbers[TOTAL] += touch.impulse;
    if (contact.isTouching && touch.impulse <= numbers[HARDEST]) return;
    contact.isTouching = true;
    const isSwapped = contact.first !== own;
    contact.particle = isSwapped ? touch.other : touch.particle;
    contact.other = isSwapped ? touch.particle : touch.other;
    numbers[HARDEST] = touch.impulse;
    for (let axis = 0; axis < touch.point.length; axis++) {
      numbers[POINT + axis] = touch.point[axis];
      numbers[NORMAL + axis] = isSwapped ? 0 - touch.normal[axis] : touch.normal[axis];
    }
  };

  /** That of the thing that a particle is, or is part of. */
  private serialOf(particle: number): number {
    const { particles, bodies } = this.context.sim;
    const body = particles.body[particle];
    return this.context.bodies.get(body)?.isLoose ? particles.serial[particle] : bodies.serial[body];
  }

  private begin(touch: Touch, own: number, theirs: number): Contact<V> {
    const { particles, bodies } = this.context.sim;
    // If only one of two bodies asked for events, `particle` is its.
    const isSwapped = touch.other !== 0 && !bodies.reports[particles.body[touch.particle]];
    return this.add(isSwapped ? theirs : own, isSwapped ? own : theirs, touch.collider);
  }

  private add(first: number, second: number, collider: number): Contact<V> {
    const contact = {
      first,
      second,
      parties: undefined,
      isTouching: false,
      particle: 0,
      other: 0,
      collider,
      numbers: new Float64Array(NUMBERS),
    };
    const higher = Math.max(first, second);
    this.bySerials.set(higher, (this.bySerials.get(higher) ?? new Map()).set(Math.min(first, second), contact));
    this.contacts.push(contact);
    return contact;
  }

  private end(contact: Contact<V>): void {
    const higher = Math.max(contact.first, contact.second);
    const partners = this.bySerials.get(higher);
    partners?.delete(Math.min(contact.first, contact.second));
    if (partners?.size === 0) this.bySerials.delete(higher);
    this.report("end", contact);
  }

  private report(type: ContactEvent<V>["type"], contact: Contact<V>): void {
    const { context } = this;
    const { numbers } = contact;
    contact.parties ??= this.partiesTo(contact);
    const [point, normal] = [POINT, NORMAL].map((at) => context.vectorAt(numbers.subarray(at), 0));
    this.events.add({ type, ...contact.parties, point, normal, impulse: numbers[TOTAL] });
  }

  private partiesTo(contact: Contact<V>): Parties<V> {
    const { context } = this;
    const collider = context.colliders.get(contact.collider);
    const other = contact.other ? particleAndBody(context, contact.other) : undefined;
    return {
      ...particleAndBody(context, contact.particle),
      ...(collider && { collider }),
      ...(other && { other: other.particle }),
      ...(other?.body && { otherBody: other.body }),
    };
  }
}
