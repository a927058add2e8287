import { normalised } from "../math/vector.js";
import { reelTo } from "../step/reels.js";
import { linksOf, particlesOf } from "../topology/bodies.js";
import { clampAt, setClamp } from "../topology/clamps.js";
import { replaceLink } from "../topology/edits.js";
import { partRope, reelKind, removeRopeParticle, setRope } from "../topology/ropes.js";
import { tensionOf } from "../topology/slots.js";
import { Body } from "./body.js";
import * as check from "./check.js";
import type { Context } from "./context.js";
import type { WorldEvent } from "./events.js";
import { MOST_SEGMENTS } from "./limits.js";
import type { Labels } from "./options.js";
import type { Particle } from "./particle.js";
import { sever } from "./sever.js";

/** The row and the serial of each rope that one has parted from, nearest first. */
interface RopeNotes {
  sources: [row: number, serial: number][];
}

export class Rope<V> extends Body<V> {
  #source: Rope<V> | undefined;
  #offcuts: readonly Rope<V>[] = [];
  /** As a snapshot gave them. Those ropes that had been removed by then are not in this world. */
  readonly #notes: RopeNotes | undefined;

  /** @internal */
  constructor(context: Context<V>, row: number, labels?: Labels, notes?: RopeNotes) {
    super(context, row, labels);
    this.#notes = notes;
    for (const [row, serial] of notes?.sources ?? []) {
      const source = context.bodies.get(row);
      if (source instanceof Rope && source.serial === serial) this.#source ??= source;
    }
    this.#joinSources();
  }

  /**
   * The ropes that have parted from this one, or from those, for a renderer to draw with it. The list is replaced at
   * each parting. It can be read after this rope is removed, and may hold removed ropes.
   */
  get offcuts(): readonly Rope<V>[] {
    return this.#offcuts;
  }

  get first(): Particle<V> {
    return this.particle(0);
  }

  get last(): Particle<V> {
    return this.particle(this.count - 1);
  }

  /** The rest length. Assigning it reels the rope at its `first` end over the next `step` or `advance`. */
  get length(): number {
    return this.sim.bodies.length[this.row("Rope.length")];
  }

  set length(value: number) {
    const { sim } = this;
    const row = this.row("Rope.length");
    const longest = MOST_SEGMENTS * sim.bodies.segmentLength[row];
    if (check.positive(value, "Rope.length") > longest)
      check.refuse("Rope.length", `at most ${longest}, which is ${MOST_SEGMENTS} segments`, value);
    if (this.count < 2) throw new Error("Rope.length: this rope has no segment left to reel");
    if (value === this.length) return;
    reelTo(sim, reelKind(sim, row), this.length, value);
    sim.bodies.length[row] = value;
  }

  /** A new array with the rest length of each segment. Assigning it changes them at once, and no mass with them. */
  get restLengths(): number[] {
    return Array.from(linksOf(this.sim, this.row("Rope.restLengths")), (link) => this.sim.links.rest[link]);
  }

  set restLengths(values: readonly number[]) {
    const { sim } = this;
    const row = this.row("Rope.restLengths");
    const links = [...linksOf(sim, row)];
    if (values?.length !== links.length) check.refuse("Rope.restLengths", `${links.length} numbers`, values);
    const rests = links.map((_, i) => check.nonNegative(values[i], `Rope.restLengths[${i}]`));
    links.forEach((link, i) => {
      replaceLink(sim, link);
      sim.links.rest[link] = rests[i];
      sim.displacedLinks.push(link);
    });
    setRope(sim, row, [...particlesOf(sim, row)], links);
    this.wake();
  }

  /** Whether `length` has been assigned, so that its first segment comes off a reel and only pulls. */
  get reeled(): boolean {
    const { links, kinds } = this.sim;
    return kinds.link[links.kind[linksOf(this.sim, this.row("Rope.reeled"))[0]]] > 0;
  }

  /** The highest along it, over the last step. */
  get tension(): number {
    return linksOf(this.sim, this.row("Rope.tension")).reduce(
      (most, link) => Math.max(most, tensionOf(this.sim, link)),
      0,
    );
  }

  /** Pins an end, and holds the rope as it leaves that end along `direction`. */
  clamp(end: "first" | "last" | Particle<V>, direction: V): void {
    const particle = this.#end(end, "Rope.clamp");
    const along = normalised(check.direction(direction, "Rope.clamp: direction", this.sim.dimension));
    particle.pin();
    setClamp(this.sim, particle.row("Rope.clamp"), along);
  }

  /** The direction that an end is clamped along, if it is. */
  clampOf(end: "first" | "last" | Particle<V>): V | undefined {
    const clamp = clampAt(this.sim, this.#end(end, "Rope.clampOf").row("Rope.clampOf"));
    return clamp ? this.context.vectorAt(this.sim.angles.direction, clamp) : undefined;
  }

  /** Lets a clamped end turn again. It stays pinned. */
  unclamp(end: "first" | "last" | Particle<V>): void {
    setClamp(this.sim, this.#end(end, "Rope.unclamp").row("Rope.unclamp"), undefined);
  }

  /** Cuts it this far from `first`, and returns the rope beyond the cut. */
  cut(distance: number): Rope<V> {
    const { sim } = this;
    const links = linksOf(sim, this.row("Rope.cut"));
    let left = check.between(0, this.length)(distance, "Rope.cut: distance");
    if (links.length === 0) throw new Error("Rope.cut: this rope has no segment left to cut");
    let index = 0;
    for (; index + 1 < links.length && left > sim.links.rest[links[index]]; index++)
      left -= sim.links.rest[links[index]];
    const { pieces } = sever(this.context, "cut", links[index], Math.min(1, left / sim.links.rest[links[index]]) || 0);
    return (pieces as readonly Rope<V>[])[1];
  }

  /** @internal */
  override notes(): RopeNotes {
    const sources: RopeNotes["sources"] = [];
    for (let rope = this.#source; rope; rope = rope.#source) sources.push([rope.place.row, rope.serial]);
    return this.#notes ?? { sources };
  }

  /** @internal A later parting may have dropped it from the lists of offcuts. */
  override comeBack(): void {
    super.comeBack();
    this.#joinSources();
  }

  /** @internal */
  override part(link: number, share: number): Pick<WorldEvent<V>, "pieces"> {
    return { pieces: [this, this.#branch(partRope(this.sim, link, share))] };
  }

  /** @internal */
  override removeParticle(particle: number): void {
    if (this.count === 1) {
      this.remove();
      return;
    }
    const piece = removeRopeParticle(this.sim, particle);
    if (piece) this.#branch(piece);
  }

  #branch(row: number): Rope<V> {
    const piece = new Rope(this.context, row, { userData: this.userData });
    piece.made = this.made;
    piece.#source = this;
    piece.#joinSources();
    return piece;
  }

  #joinSources(): void {
    for (let rope = this.#source; rope; rope = rope.#source)
      rope.#offcuts = [...rope.#offcuts.filter((offcut) => !offcut.removed && offcut !== this), this];
  }

  #end(end: unknown, call: string): Particle<V> {
    this.row(call);
    if (end === "first" || end === this.first) return this.first;
    if (end === "last" || end === this.last) return this.last;
    return check.refuse(`${call}: end`, `"first", "last" or the particle at one of those ends`, end);
  }
}
