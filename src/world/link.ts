import { distanceBetween } from "../math/vector.js";
import { KindFlag } from "../state/constants.js";
import { reelTo } from "../step/reels.js";
import { addKind, addLink, removeLink } from "../topology/edits.js";
import { tensionOf } from "../topology/slots.js";
import * as check from "./check.js";
import type { Context } from "./context.js";
import { Handle, labelChecks } from "./handle.js";
import { checkRoom } from "./limits.js";
import type { Labels, LinkOptions } from "./options.js";
import { type Particle, particleAt, rowOfParticle } from "./particle.js";

/** A link made by `addLink`. One that has broken or been cut can still be read. */
export class Link<V> extends Handle<V> {
  #lengthWhenParted: number | undefined;
  #ends: [Particle<V>, Particle<V>];

  /** @internal */
  constructor(context: Context<V>, kind: number, labels?: Labels) {
    super(context, "kinds", kind, labels);
    this.#ends = this.#findEnds();
  }

  get a(): Particle<V> {
    return this.#end(0);
  }

  get b(): Particle<V> {
    return this.#end(1);
  }

  /** The rest length. Assigning it changes it over the next `step` or `advance`. */
  get length(): number {
    return this.broken ? (this.#lengthWhenParted as number) : this.sim.kinds.length[this.row("Link.length")];
  }

  set length(value: number) {
    const { sim } = this;
    const kind = this.row("Link.length");
    if (check.nonNegative(value, "Link.length") === this.length) return;
    reelTo(sim, kind, this.length, value);
    sim.kinds.length[kind] = value;
  }

  /** The mean force over the last step; negative when it pushes. */
  get tension(): number {
    return this.broken ? 0 : tensionOf(this.sim, this.sim.kinds.link[this.row("Link.tension")]);
  }

  /** Whether it broke or was cut. */
  get broken(): boolean {
    return this.removed && this.#lengthWhenParted !== undefined;
  }

  remove(): void {
    if (this.broken) return;
    const kind = this.row("Link.remove");
    removeLink(this.sim, this.sim.kinds.link[kind]);
    this.context.links.delete(kind);
    this.#lengthWhenParted = undefined;
  }

  /** @internal */
  part(): void {
    const { length } = this;
    this.remove();
    this.#lengthWhenParted = length;
  }

  /** Once it has gone, the last that was seen. */
  #end(index: number): Particle<V> {
    if (!this.removed) this.#ends = this.#findEnds();
    return this.#ends[index];
  }

  #findEnds(): [Particle<V>, Particle<V>] {
    const { links, kinds } = this.sim;
    const link = kinds.link[this.row("Link")];
    return [particleAt(this.context, links.a[link]), particleAt(this.context, links.b[link])];
  }
}

const LINK = {
  length: check.nonNegative,
  stiffness: check.stiffness,
  damping: check.nonNegative,
  slack: check.flag,
  minLength: check.nonNegative,
  maxLength: check.unlimited,
  breakForce: check.unlimited,
  ...labelChecks,
};

export function buildLink<V>(context: Context<V>, a: Particle<V>, b: Particle<V>, input: LinkOptions): Link<V> {
  const { sim } = context;
  const from = rowOfParticle(context, a, "addLink: the first particle");
  const to = rowOfParticle(context, b, "addLink: the second particle");
  if (from === to) throw new Error("addLink: both ends are the same particle. Link two different ones");
  if (sim.bodies.rigid[sim.particles.body[from]] && sim.particles.body[from] === sim.particles.body[to])
    throw new Error("addLink: both ends are in one rigid body, which holds them already. Leave the link out");
  const options = check.readOptions("addLink", input, sim.dimension, LINK);
  const { minLength = 0, maxLength = Infinity, slack = false } = options;
  if (minLength > maxLength) check.refuse("addLink: minLength", `at most maxLength (${maxLength})`, minLength);
  const hasStops = options.minLength !== undefined || options.maxLength !== undefined;
  const present = distanceBetween(sim.particles.position, from, to, sim.dimension);
  const isFree = hasStops && !(slack && options.length !== undefined);
  let { stiffness = isFree ? 0 : Infinity, length = Math.min(Math.max(present, minLength), maxLength) } = options;
  if (minLength === maxLength) [stiffness, length] = [Infinity, minLength];
  if (stiffness === Infinity) check.between(minLength, maxLength)(length, "addLink: the length of a rigid link");
  checkRoom(sim, "addLink", 0, 1);
  sim.links.reserve(1);

  const flags = slack && minLength !== maxLength ? KindFlag.slack : 0;
  const kind = addKind(sim, 0, { ...options, flags, stiffness });
  const link = addLink(sim, kind, from, to, length);
  sim.kinds.link[kind] = link;
  sim.kinds.length[kind] = length;
  sim.displacedLinks.push(link);
  return new Link(context, kind, options);
}
