import { isBodyAwake } from "../step/sleep.js";
import { isMovable, linksAt, otherEnd } from "../topology/adjacency.js";
import {
  bodyOfLink,
  linksOf,
  particleCount,
  particleList,
  particlesOf,
  removeBody,
  removeBodyLink,
  removeBodyParticle,
} from "../topology/bodies.js";
import { followerOf } from "../topology/followers.js";
import { tensionOf } from "../topology/slots.js";
import { stirBody } from "../topology/stirring.js";
import * as check from "./check.js";
import type { Context } from "./context.js";
import type { WorldEvent } from "./events.js";
import { buildFollower, type Follower, type FollowOptions } from "./follower.js";
import { Handle } from "./handle.js";
import type { Labels } from "./options.js";
import { type Particle, particleAt, rowOfParticle } from "./particle.js";
import { TELEPORT, type TeleportOptions, teleportBody } from "./teleport.js";

/** Particles, and the links between them, that were made together. */
export class Body<V> extends Handle<V> {
  /** @internal Whether it was made with no links, so that each particle is a thing by itself. */
  readonly isLoose: boolean;
  #positions: Float32Array | undefined;
  /** @internal Particles that have left it with `userData` on them, which a restore may want. */
  departed: Set<Particle<V>> | undefined;
  #version = 0;
  /** The version in the table when `#version` was last raised. A restore can lower that one. */
  #seenVersion = 0;
  #drawnStamp = -1;
  #drawnVersion = -1;
  /** The body's `nap` when it was drawn, and how often the drawing had then been upset between frames. */
  #drawnNap = 0;
  #drawnUpsets = 0;
  #edges: { indices: Uint32Array; version: number } | undefined;

  /** @internal */
  constructor(context: Context<V>, row: number, labels?: Labels, isLoose = false) {
    super(context, "bodies", row, labels);
    this.isLoose = isLoose;
  }

  get count(): number {
    return particleCount(this.sim, this.row("Body.count"));
  }

  /** Rises when its particle count or its links change. Read `positions`, `edges` and `triangles` again then. */
  get version(): number {
    const version = this.sim.bodies.version[this.row("Body.version")];
    if (version !== this.#seenVersion) this.#version += Math.max(1, version - this.#seenVersion);
    this.#seenVersion = version;
    return this.#version;
  }

  /** The total. */
  get mass(): number {
    return particlesOf(this.sim, this.row("Body.mass")).reduce(
      (sum, particle) => sum + this.sim.particles.mass[particle],
      0,
    );
  }

  /** Packed coordinates for drawing. The same array is refreshed by every step, until `count` changes. */
  get positions(): Float32Array {
    this.row("Body.positions");
    if (!this.#positions) this.context.watched.push(this);
    return this.draw();
  }

  /** Pairs of indices into `positions`, one pair for each link. */
  get edges(): Uint32Array {
    this.row("Body.edges");
    const { version } = this;
    if (this.#edges?.version !== version) this.#edges = { indices: this.toIndices(this.seatPairs()), version };
    return this.#edges.indices;
  }

  /** A new array with the tension of each link in `edges`. */
  get tensions(): Float32Array {
    return Float32Array.from(linksOf(this.sim, this.row("Body.tensions")), (link) => tensionOf(this.sim, link));
  }

  /** A new array with the index that each particle had before any was removed. A rope numbers its own afresh. */
  get firstIndices(): Int32Array {
    return particlesOf(this.sim, this.row("Body.firstIndices")).map((particle) => this.sim.particles.seat[particle]);
  }

  /** Writes each particle's `radius` to the start of an array. It allocates nothing. */
  readRadii(out: Float32Array): void {
    const { particles, heap } = this.sim;
    const first = this.#firstWord("Body.readRadii", out);
    for (let i = 0, { count } = this; i < count; i++) out[i] = particles.radius[heap.words[first + i]];
  }

  /** The same for `inverseMass`. */
  readInverseMasses(out: Float32Array): void {
    const { sim } = this;
    const first = this.#firstWord("Body.readInverseMasses", out);
    for (let i = 0, { count } = this; i < count; i++) {
      const particle = sim.heap.words[first + i];
      out[i] = isMovable(sim, particle) ? 1 / sim.particles.mass[particle] : 0;
    }
  }

  /** The one that `follow` gave, unless it has been removed. */
  get follower(): Follower<V> | undefined {
    const row = this.removed ? 0 : followerOf(this.sim, this.row("Body.follower"));
    return this.context.rosters.followers.get(row) as Follower<V> | undefined;
  }

  /** Whether all of it has come to rest and is left out of the steps. Its `positions` then stay as they are. */
  get asleep(): boolean {
    return !isBodyAwake(this.sim, this.row("Body.asleep"));
  }

  /** Wakes it, with all that it is joined to or touches. Edits do this by themselves. */
  wake(): void {
    stirBody(this.sim, this.row("Body.wake"));
  }

  particle(index: number): Particle<V> {
    const list = particleList(this.sim, this.row("Body.particle"));
    if (!(Number.isInteger(index) && index >= 0 && index < this.count))
      check.whole(0, this.count - 1)(index, "Body.particle: index");
    return particleAt(this.context, this.sim.heap.words[4 * list + index]);
  }

  /** `teleport` by an offset alone. */
  translate(offset: V): void {
    const row = this.row("Body.translate");
    this.relocate(row, { offset: check.vector(offset, "Body.translate: offset", this.sim.dimension) });
  }

  /**
   * Turns and moves it at once, with its pins and targets. It keeps its shape, and its velocities turn with it.
   * Attached particles stay with their colliders.
   */
  teleport(options: TeleportOptions<V>): void {
    const row = this.row("Body.teleport");
    this.relocate(row, check.readOptions("Body.teleport", options, this.sim.dimension, TELEPORT));
  }

  /** Gives each particle a target, where it is now, for you to animate. This replaces any earlier follower. */
  follow(options: FollowOptions<V> = {}): Follower<V> {
    return buildFollower(this, options);
  }

  /** Parts its own link between two of its particles, as a cut would, but with no event. */
  unlink(a: Particle<V>, b: Particle<V>): void {
    const { sim } = this;
    const row = this.row("Body.unlink");
    const [from, to] = [a, b].map((end) => rowOfParticle(this.context, end, "Body.unlink: each end"));
    const link = linksAt(sim, from).find((link) => bodyOfLink(sim, link) === row && otherEnd(sim, link, from) === to);
    if (!link) throw new Error("Body.unlink: it has no link between these two. Use a pair from its edges");
    this.part(link, 0.5);
  }

  /** Removes it, with any links that were tied to it. */
  remove(): void {
    const row = this.row("Body.remove");
    for (const particle of particlesOf(this.sim, row)) this.context.particles.delete(particle);
    removeBody(this.sim, row);
    this.context.bodies.delete(row);
  }

  /** @internal */
  override notes(): unknown {
    return this.isLoose;
  }

  /** @internal */
  override comeBack(): void {
    super.comeBack();
    if (this.#positions) this.context.watched.push(this);
    if (this.#seenVersion > 0) this.reshape();
  }

  /** @internal A restore has given it other particles or links. */
  reshape(): void {
    this.#seenVersion = 2 ** 30;
  }

  /** @internal Brings `positions` up to date. */
  draw(): Float32Array {
    const { sim } = this;
    const { drawing } = this.context;
    const row = this.row("Body.positions");
    const upsets = drawing.stamp - drawing.frames;
    const hasSlept = !isBodyAwake(sim, row) && this.#drawnNap === sim.bodies.nap[row] && this.#drawnUpsets === upsets;
    if (this.#positions && (hasSlept || this.#drawnStamp === drawing.stamp) && this.#drawnVersion === this.version)
      return this.#positions;
    this.#drawnNap = sim.bodies.nap[row];
    this.#drawnUpsets = upsets;
    const length = particleCount(sim, row) * sim.dimension;
    if (this.#positions?.length !== length) this.#positions = new Float32Array(length);
    drawing.fill(row, this.#positions);
    this.#drawnStamp = drawing.stamp;
    this.#drawnVersion = this.version;
    return this.#positions;
  }

  /** Where its list of particles starts in the heap. `out` must have room for them. */
  #firstWord(call: string, out: Float32Array): number {
    const list = particleList(this.sim, this.row(call));
    if (!(out?.length >= this.count)) check.refuse(`${call}: out`, `at least ${this.count} numbers long`, out);
    return 4 * list;
  }

  /** @internal */
  relocate(row: number, options: check.Checked<typeof TELEPORT>): void {
    teleportBody(this.sim, row, options);
    this.context.drawing.stamp++;
    if (this.#positions) this.draw();
  }

  /** @internal Parts one of its links, `_share` of the way along. */
  part(link: number, _share: number): Pick<WorldEvent<V>, "pieces"> {
    removeBodyLink(this.sim, link);
    return {};
  }

  /** @internal */
  removeParticle(particle: number): void {
    removeBodyParticle(this.sim, particle);
  }

  /** @internal The seats at the two ends of each link. A seat is the index that a particle was built with. */
  protected seatPairs(): Uint32Array {
    const { sim } = this;
    const { seat } = sim.particles;
    const links = linksOf(sim, this.row("Body.edges"));
    const pairs = new Uint32Array(2 * links.length);
    for (let i = 0; i < links.length; i++) {
      pairs[2 * i] = seat[sim.links.a[links[i]]];
      pairs[2 * i + 1] = seat[sim.links.b[links[i]]];
    }
    return pairs;
  }

  /** @internal Turns seats into indices, in place. They differ once particles have been removed. */
  protected toIndices(seats: Uint32Array): Uint32Array {
    const { seat } = this.sim.particles;
    const members = particlesOf(this.sim, this.row("Body.edges"));
    const indexOf = new Uint32Array(members.length > 0 ? seat[members[members.length - 1]] + 1 : 0);
    for (let i = 0; i < members.length; i++) indexOf[seat[members[i]]] = i;
    for (let i = 0; i < seats.length; i++) seats[i] = indexOf[seats[i]];
    return seats;
  }
}
