import type { Body } from "./body.js";
import type { Link } from "./link.js";
import type { Particle } from "./particle.js";
import type { Rope } from "./rope.js";

/**
 * A link has parted: `"broken"` by its tension, or `"cut"`. Or the motion of a body or a lone particle has ceased to be
 * finite, and it has been `"frozen"`: pinned where it was at the end of the step before.
 */
export interface WorldEvent<V> {
  readonly type: "broken" | "cut" | "frozen";
  /** Where. */
  readonly point: V;
  /** The link, if it was made by `addLink`. */
  readonly link?: Link<V>;
  /** What was frozen, if it was made by `addParticle`. */
  readonly particle?: Particle<V>;
  /** Otherwise the body that it happened to. */
  readonly body?: Body<V>;
  /** If that is a rope: the rope itself, which keeps its `first` end, and the new rope beyond the cut. */
  readonly pieces?: readonly [Rope<V>, Rope<V>];
}

/** Keeps each event until the frame after the one that it was in, or came before. A list once read never changes. */
export class EventLog<Event> {
  private events: Event[] = [];
  /** How many were there when the last frame ended. */
  private old = 0;
  private wasRead = false;

  read(): readonly Event[] {
    this.wasRead = true;
    return this.events;
  }

  add(event: Event): void {
    if (this.wasRead) this.keepFrom(0);
    this.events.push(event);
  }

  beginFrame(): void {
    if (this.old > 0) this.keepFrom(this.old);
  }

  endFrame(): void {
    this.old = this.events.length;
  }

  clear(): void {
    if (this.events.length > 0) this.keepFrom(this.events.length);
    this.old = 0;
  }

  private keepFrom(index: number): void {
    this.events = this.events.slice(index);
    this.wasRead = false;
  }
}
