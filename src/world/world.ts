import type { Crossing } from "../collision/blades.js";
import { isPointAt, type Point, writePoint } from "../math/vector.js";
import { hashOf } from "../snapshot/hash.js";
import { BodyType, ParticleFlag } from "../state/constants.js";
import { recountHeap } from "../state/heap.js";
import type { KernelModule } from "../state/kernel.js";
import { endFrame } from "../step/frame.js";
import { findOverloadedLinks } from "../step/overload.js";
import { isWorldAsleep } from "../step/sleep.js";
import { step } from "../step/step.js";
import { particlesOf, removeBody } from "../topology/bodies.js";
import { stirAirborne, stirAll } from "../topology/stirring.js";
import { worstStretch } from "../topology/stretch.js";
import { type Gusts, gustsOf, readGusts, setGusts } from "./air.js";
import { type Angle, buildAngle } from "./angle.js";
import { type Attractor, buildAttractor } from "./attractor.js";
import type { Body } from "./body.js";
import { buildNetwork, buildParticle, buildParticles, buildRope } from "./builders.js";
import * as check from "./check.js";
import type { Cloth } from "./cloth.js";
import { buildCloth } from "./cloth-builder.js";
import { buildCollider, type Collider } from "./collider.js";
import type { ColliderOptions } from "./collider-options.js";
import type { ShapeReaders } from "./collider-shapes.js";
import { type ContactEvent, Contacts } from "./contacts.js";
import { Context } from "./context.js";
import type { WorldEvent } from "./events.js";
import type { BodyForms } from "./forms.js";
import { buildGrab, type Grab } from "./grab.js";
import type { Handle, PooledTable } from "./handle.js";
import { buildHinge, type Hinge, type HingeOptions } from "./hinge.js";
import { buildLink, type Link } from "./link.js";
import { copyOptions } from "./made.js";
import type { MeshCloth } from "./mesh-cloth.js";
import type * as Options from "./options.js";
import { type Particle, particleAt } from "./particle.js";
import * as Queries from "./queries.js";
import type { Rigid } from "./rigid.js";
import { buildRigid, type RigidOptions } from "./rigid-builder.js";
import type { Rope } from "./rope.js";
import { readBounds, setBounds, setTiming, WORLD } from "./settings.js";
import { sever } from "./sever.js";
import { buildSlider, type Slider } from "./slider.js";
import { Snapshots } from "./snapshots.js";

/** Seconds. A longer frame is cut to this, so that a slow machine slows the world down instead of hanging. */
const LONGEST_FRAME = 0.25;
/** A frame that ends this share of a step short of one still runs it, so that rounding cannot skip a step. */
const STEP_TOLERANCE = 1e-6;

/** What the 2D and 3D worlds share, which is nearly everything. `V` is the vector type. */
export abstract class BaseWorld<V> {
  readonly #context: Context<V>;
  readonly #shapes: ShapeReaders;
  readonly #contacts: Contacts<V>;
  readonly #snapshots: Snapshots<V>;
  readonly #overloaded: number[] = [];
  /** When `version` was last read: how many things there were, and the serial of the newest. */
  #seenUsed = 0;
  #seenSerial = 0;

  /** @internal */
  constructor(module: KernelModule, shapes: ShapeReaders, forms: BodyForms, input: Options.WorldOptions<V>) {
    const options = check.readOptions("World", input, module.dimension, WORLD);
    this.#context = new Context(module, options.threads);
    this.#shapes = shapes;
    this.#contacts = new Contacts(this.#context);
    this.#snapshots = new Snapshots(this.#context, this.#contacts, forms);
    const { settings } = this.#context.sim;
    settings.gravity[1] = -9.81;
    for (const key of ["gravity", "wind", "origin"] as const) writePoint(settings[key], 0, options[key] ?? []);
    settings.timeStep[0] = options.timeStep ?? 1 / 60;
    settings.substeps[0] = options.substeps ?? 8;
    settings.iterations[0] = options.iterations ?? 1;
    settings.sleep[0] = Number(options.sleep ?? true);
    setGusts(this.#context.sim, options.gusts);
    setBounds(this.#context.sim, options.bounds);
  }

  /** Simulated seconds, in whole steps. */
  get time(): number {
    return this.#context.sim.settings.time[0];
  }

  get gravity(): V {
    return this.#context.vectorAt(this.#context.sim.settings.gravity, 0);
  }

  set gravity(value: V) {
    this.#setVector("gravity", value);
  }

  /** The air's velocity. */
  get wind(): V {
    return this.#context.vectorAt(this.#context.sim.settings.wind, 0);
  }

  set wind(value: V) {
    this.#setVector("wind", value);
  }

  /** How the wind varies in time and space. */
  get gusts(): Readonly<Gusts> | undefined {
    return gustsOf(this.#context.sim);
  }

  set gusts(value: Gusts | undefined) {
    const { sim } = this.#context;
    setGusts(sim, value === undefined ? value : readGusts(value, "World.gusts", sim.dimension));
  }

  /** Subtracted from drawn positions. */
  get origin(): V {
    return this.#context.vectorAt(this.#context.sim.settings.origin, 0);
  }

  set origin(value: V) {
    this.#setVector("origin", value);
    this.#draw();
  }

  get timeStep(): number {
    return this.#context.sim.settings.timeStep[0];
  }

  set timeStep(value: number) {
    setTiming(this.#context.sim, "timeStep", value);
  }

  get substeps(): number {
    return this.#context.sim.settings.substeps[0];
  }

  set substeps(value: number) {
    setTiming(this.#context.sim, "substeps", value);
  }

  get iterations(): number {
    return this.#context.sim.settings.iterations[0];
  }

  set iterations(value: number) {
    if (WORLD.iterations(value, "World.iterations") !== this.iterations) this.wake();
    this.#context.sim.settings.iterations[0] = value;
  }

  /** Whether things at rest may sleep. Turning it off wakes them. */
  get sleep(): boolean {
    return this.#context.sim.settings.sleep[0] !== 0;
  }

  set sleep(value: boolean) {
    if (WORLD.sleep(value, "World.sleep", this.#context.sim.dimension) !== this.sleep) this.wake();
    this.#context.sim.settings.sleep[0] = Number(value);
  }

  /** Whether everything sleeps and no edit is waiting, so that steps change nothing and a page can stop drawing. */
  get asleep(): boolean {
    return isWorldAsleep(this.#context.sim);
  }

  /** Wakes everything. Edits wake what they touch by themselves. */
  wake(): void {
    stirAll(this.#context.sim);
  }

  get bounds(): Readonly<Options.Bounds<V>> | undefined {
    const context = this.#context;
    const { settings } = context.sim;
    if (!settings.bounded[0]) return undefined;
    return Object.freeze({
      min: context.vectorAt(settings.boundsMin, 0),
      max: context.vectorAt(settings.boundsMax, 0),
      restitution: settings.boundsRestitution[0],
      friction: settings.boundsFriction[0],
    });
  }

  set bounds(value: Options.Bounds<V> | undefined) {
    setBounds(
      this.#context.sim,
      value === undefined ? value : readBounds(value, "World.bounds", this.#context.sim.dimension),
    );
  }

  /** What happened in the last `step` or `advance`, with the cuts made before it and since. */
  get events(): readonly WorldEvent<V>[] {
    return this.#context.events.read();
  }

  /** The contacts that began or ended in the last `step` or `advance`: of sensors, and of things that asked. */
  get contactEvents(): readonly ContactEvent<V>[] {
    return this.#contacts.events.read();
  }

  /** A new list of every place where things that are awake touched in the last step, `bounds` included. */
  get touches(): Queries.Touch<V>[] {
    return Queries.touches(this.#context);
  }

  /** The greatest share by which a rigid link is longer than it should be. It looks at every link. */
  get worstStretch(): number {
    return worstStretch(this.#context.sim);
  }

  /** A new list of every collider. */
  get colliders(): Collider<V>[] {
    return this.#context.colliders.list();
  }

  /** Rises when `bodies`, `particles`, `links` or `colliders` may have changed, so that they can be kept until then. */
  get version(): number {
    const { settings, bodies, particles, kinds, colliders } = this.#context.sim;
    const used = bodies.used + particles.used + kinds.used + colliders.used;
    if (used !== this.#seenUsed || settings.lastSerial[0] !== this.#seenSerial) this.#context.listVersion++;
    this.#seenUsed = used;
    this.#seenSerial = settings.lastSerial[0];
    return this.#context.listVersion;
  }

  /** A new list of every body. */
  get bodies(): Body<V>[] {
    return this.#context.bodies.list();
  }

  /** A new list of the particles made by `addParticle`. */
  get particles(): Particle<V>[] {
    const { bodies, heap } = this.#context.sim;
    const found = [];
    for (let body = 1; body < bodies.count; body++) {
      if (bodies.type[body] === BodyType.particle)
        found.push(particleAt(this.#context, heap.words[4 * bodies.particles[body]]));
    }
    return found.filter((particle) => !particle.hidden);
  }

  /** A new list of the links made by `addLink`. */
  get links(): Link<V>[] {
    return this.#context.links.list().filter((link) => !link.a.hidden && !link.b.hidden);
  }

  /** A new list of every angle. */
  get angles(): Angle<V>[] {
    return this.#list("angles") as Angle<V>[];
  }

  /** A new list of every attractor. */
  get attractors(): Attractor<V>[] {
    return this.#list("attractors") as Attractor<V>[];
  }

  /** A new list of every hinge. */
  get hinges(): Hinge<V>[] {
    return this.#list("hinges") as Hinge<V>[];
  }

  /** A new list of every slider. */
  get sliders(): Slider<V>[] {
    return this.#list("sliders") as Slider<V>[];
  }

  /** A new list of every grab. */
  get grabs(): Grab<V>[] {
    return this.#list("grabs") as Grab<V>[];
  }

  /** The earliest made of the things that have this name, of any kind. Give the type that you expect: `find<Rope>`. */
  find<Thing extends Handle<V> = Body<V>>(name: string): Thing | undefined {
    check.text(name, "find: name", this.#context.sim.dimension);
    let found: Handle<V> | undefined;
    for (const roster of Object.values(this.#context.rosters)) {
      for (const handle of roster.values())
        if (handle.name === name && !handle.removed && !(found && found.serial < handle.serial)) found = handle;
    }
    return found as Thing | undefined;
  }

  addParticle(options: Options.ParticleOptions<V> = {}): Particle<V> {
    return this.make("addParticle", options, () => buildParticle(this.#context, options));
  }

  /** Loose particles. */
  addParticles(options: Options.ParticlesOptions<V>): Body<V> {
    return this.make("addParticles", options, () => buildParticles(this.#context, options));
  }

  addLink(a: Particle<V>, b: Particle<V>, options: Options.LinkOptions = {}): Link<V> {
    return this.make("addLink", options, () => buildLink(this.#context, a, b, options));
  }

  /** Constrains the turn at `b`. It does not hold the particles' distances: link them too. */
  addAngle(a: Particle<V>, b: Particle<V>, c: Particle<V>, options: Options.AngleOptions = {}): Angle<V> {
    return this.make("addAngle", options, () => buildAngle(this.#context, [a, b, c], options));
  }

  addNetwork(options: Options.NetworkOptions<V>): Body<V> {
    return this.make("addNetwork", options, () => buildNetwork(this.#context, options));
  }

  addRope(options: Options.RopeOptions<V>): Rope<V> {
    return this.make("addRope", options, () => buildRope(this.#context, options));
  }

  /** A grid, or else any triangle mesh. */
  addCloth(options: Options.ClothOptions<V>): Cloth<V>;
  addCloth(options: Options.MeshClothOptions<V>): MeshCloth<V>;
  addCloth(options: Options.ClothOptions<V> | Options.MeshClothOptions<V>): Cloth<V> | MeshCloth<V> {
    return this.make("addCloth", options, () => buildCloth(this.#context, options));
  }

  /** A body that keeps its shape. */
  addRigid(options: RigidOptions<V>): Rigid<V> {
    return this.make("addRigid", options, () => buildRigid(this.#context, this.#shapes, options));
  }

  /** Joins two rigid bodies at a point, or with no `b` fixes one to the world there. */
  addHinge(a: Rigid<V>, b: Rigid<V> | undefined, options: HingeOptions<V>): Hinge<V> {
    return this.make("addHinge", options, () => buildHinge(this.#context, a, b, options));
  }

  addAttractor(options: Options.AttractorOptions<V>): Attractor<V> {
    return this.make("addAttractor", options, () => buildAttractor(this.#context, options));
  }

  /** A shape that things collide with. It stays where it is put. */
  addCollider(options: ColliderOptions<V>): Collider<V> {
    return this.make("addCollider", options, () => buildCollider(this.#context, this.#shapes, options));
  }

  /** Has a particle slide along a rope. It stops at a pinned or tied end, and falls off a loose one. */
  addSlider(particle: Particle<V>, rope: Rope<V>): Slider<V> {
    return buildSlider(this.#context, particle, rope);
  }

  /** The first collider or body along a ray. Sensors and `bounds` are not hit. */
  raycast(origin: V, direction: V, options: Queries.RaycastOptions = {}): Queries.RaycastHit<V> | undefined {
    return Queries.raycast(this.#context, origin, direction, options);
  }

  /** The particle, or segment of a body, whose surface is nearest to a point. */
  nearest(point: V, options: Queries.NearestOptions = {}): Queries.NearestHit<V> | undefined {
    return Queries.nearest(this.#context, point, options);
  }

  /** What is in a ball or a box, wholly or in part. */
  overlap(options: Queries.OverlapOptions<V>): Queries.Overlap<V> {
    return Queries.overlap(this.#context, options);
  }

  /** Takes hold of the nearest movable particle, or returns `undefined` when none is in reach. */
  grab(point: V, options: Options.GrabOptions = {}): Grab<V> | undefined {
    return buildGrab(this.#context, point, options);
  }

  /** Runs exactly one `timeStep`. */
  step(): void {
    const { settings } = this.#context.sim;
    this.#beginFrame();
    settings.stepStart[0] = 0;
    settings.frameTime[0] = settings.stepEnd[0] = settings.timeStep[0];
    this.#step();
    settings.lag[0] = 0;
    this.#endFrame();
  }

  /** Runs the whole steps that fit in this much real time, up to 0.25 s of it, and returns how many that was. */
  advance(seconds: number): number {
    const { settings } = this.#context.sim;
    const timeStep = settings.timeStep[0];
    const frameTime = Math.min(check.seconds(seconds, "advance: seconds"), Math.max(LONGEST_FRAME, timeStep));
    const steps = frameTime > 0 ? Math.floor((settings.backlog[0] + frameTime) / timeStep + STEP_TOLERANCE) : 0;
    this.#beginFrame();
    settings.frameTime[0] = frameTime;
    settings.stepStart[0] = 0;
    for (let i = 1; i <= steps; i++) {
      const end = i * timeStep - settings.backlog[0];
      settings.stepEnd[0] = end > frameTime - STEP_TOLERANCE * timeStep ? frameTime : end;
      this.#step();
    }
    settings.backlog[0] += frameTime - steps * timeStep;
    if (frameTime > 0) settings.lag[0] = Math.min(1, 1 - settings.backlog[0] / timeStep);
    this.#endFrame();
    return steps;
  }

  /**
   * The whole state, as bytes. Give an array that you are done with, such as an earlier snapshot, to have its memory
   * used again: what comes back is then a view of that, or a new array if it was too small.
   */
  snapshot(reused?: Uint8Array): Uint8Array {
    return this.#snapshots.take(reused);
  }

  /** Makes this world what a snapshot says. Things made since are removed. A bad snapshot throws, and changes nothing. */
  restore(bytes: Uint8Array | ArrayBuffer): void {
    this.#snapshots.restore(bytes);
    this.#context.listVersion++;
    this.#draw();
  }

  /** Sixteen hexadecimal digits that are equal for equal states, on every JavaScript engine. */
  hash(): string {
    this.#contacts.writeTable();
    return hashOf(this.#context.sim);
  }

  /** Gives the world's memory and workers back at once. Optional: a world that is no longer referred to is collected anyway. */
  dispose(): void {
    this.#context.dispose();
    this.#contacts.clear();
    this.#snapshots.clear();
  }

  /** @internal */
  protected get context(): Context<V> {
    return this.#context;
  }

  /** @internal */
  protected cutWith(
    call: string,
    corners: Record<string, V>,
    find: (context: Context<V>, points: Point[]) => Crossing[],
  ): WorldEvent<V>[] {
    const context = this.#context;
    const points = Object.entries(corners).map(([name, corner]) =>
      check.vector(corner, `${call}: ${name}`, context.sim.dimension),
    );
    const isHidden = (particle: number): number => context.sim.particles.flags[particle] & ParticleFlag.hidden;
    return find(context, points)
      .filter(({ link }) => !isHidden(context.sim.links.a[link]) && !isHidden(context.sim.links.b[link]))
      .map(({ link, share }) => sever(context, "cut", link, share));
  }

  /** @internal */
  protected make<Thing extends Handle<V>>(by: string, options: object, build: () => Thing): Thing {
    const { sim } = this.#context;
    const { used } = sim.bodies;
    try {
      const thing = build();
      thing.made = { by, options: copyOptions(by, options, sim.dimension), gravity: this.gravity };
      return thing;
    } catch (error) {
      // Memory can run out when a body is half made.
      if (sim.bodies.used > used) {
        recountHeap(sim);
        removeBody(
          sim,
          sim.bodies.serial.reduce((newest, serial, row, all) => (serial > all[newest] ? row : newest), 0),
        );
      }
      throw error;
    }
  }

  #list(table: PooledTable): Handle<V>[] {
    return this.#context.rosters[table].list();
  }

  #beginFrame(): void {
    this.#context.events.beginFrame();
    this.#contacts.events.beginFrame();
  }

  #step(): void {
    const { sim } = this.#context;
    const hasMoved = step(sim);
    sim.settings.stepStart[0] = sim.settings.stepEnd[0];
    if (!hasMoved) return;
    if (sim.frozenBodies.length > 0) this.#reportFrozen();
    this.#contacts.update();
    findOverloadedLinks(sim, this.#overloaded);
    if (this.#overloaded.length === 0) return;
    for (const link of this.#overloaded.splice(0)) sever(this.#context, "broken", link, 0.5);
  }

  #reportFrozen(): void {
    const context = this.#context;
    for (const row of context.sim.frozenBodies.splice(0)) {
      const particle = particleAt(context, particlesOf(context.sim, row)[0]);
      const body = context.bodies.get(row);
      context.events.add({ type: "frozen", point: particle.position, ...(body ? { body } : { particle }) });
    }
  }

  #endFrame(): void {
    endFrame(this.#context.sim);
    this.#context.events.endFrame();
    this.#contacts.events.endFrame();
    this.#context.drawing.frames++;
    this.#draw();
  }

  #draw(): void {
    const { watched, drawing } = this.#context;
    drawing.stamp++;
    let kept = 0;
    for (let i = 0; i < watched.length; i++) {
      if (watched[i].removed) continue;
      watched[i].draw();
      watched[kept++] = watched[i];
    }
    if (kept < watched.length) watched.length = kept;
  }

  #setVector(key: "gravity" | "wind" | "origin", value: V): void {
    const { sim } = this.#context;
    const vector = check.vector(value, `World.${key}`, sim.dimension);
    if (isPointAt(sim.settings[key], 0, vector)) return;
    writePoint(sim.settings[key], 0, vector);
    if (key === "gravity") stirAll(sim);
    if (key === "wind") stirAirborne(sim);
  }
}
