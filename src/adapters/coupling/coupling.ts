import type { Particle, World } from "../../3d.js";
import { checkOptionNames, refuse } from "../shared/checks.js";
import { Vec } from "./algebra.js";
import { Stride } from "./exchange.js";
import { BodyState, type Host, ScaledHost } from "./host.js";
import { Mirror } from "./mirror.js";
import { type AnyWorld, type CouplingOptions, readVector, type TieOptions } from "./options.js";
import { Pace } from "./pace.js";
import { place } from "./stand-in.js";
import { Tie } from "./tie.js";
import { TiedBody } from "./tied-body.js";

type ParticleOf<W extends AnyWorld> = ReturnType<W["addParticle"]>;

/** The steps that a world can take, in seconds. */
const SHORTEST = 1e-5;
const LONGEST = 1;
const NEEDED = ["step", "readBody", "writeBody", "push"] as const;
const NEEDED_FOR_SHAPES = ["describe", "readPart"] as const;

/** Steps a world together with another engine, the host: particles are tied to its bodies, and meet its shapes. */
export class Coupling<W extends AnyWorld, Body, Part> {
  readonly world: W;
  /** The code is written for 3D, whose vectors a 2D world accepts too. */
  readonly #world: World;
  readonly #host: ScaledHost<Body, Part>;
  readonly #mirror: Mirror<Body, Part> | undefined;
  readonly #pace: Pace;
  readonly #stride = new Stride();
  readonly #byBody = new Map<Body, TiedBody<Body, Part>>();
  readonly #bodies: TiedBody<Body, Part>[] = [];
  #phase: "between steps" | "in the host's step" | "disposed" = "between steps";

  constructor(world: W, host: Host<Body, Part>, options: CouplingOptions<Body, Part> = {}) {
    if (typeof world?.addRope !== "function") refuse("Coupling: the first argument", "a tautly World", world);
    for (const name of [...NEEDED, ...(host?.forEachPart ? NEEDED_FOR_SHAPES : [])])
      if (typeof host?.[name] !== "function") refuse(`Coupling: the host's ${name}`, "a function", host?.[name]);
    checkOptionNames("Coupling", options, ["scale", "mirror"]);
    const { scale = 1, mirror = true } = options;
    if (!(typeof scale === "number" && scale >= 1e-6 && scale <= 1e6))
      refuse("Coupling: scale", "a number from 1e-6 to 1e6", scale);
    if (typeof mirror !== "boolean" && typeof mirror !== "function")
      refuse("Coupling: mirror", "true, false or a function", mirror);
    this.world = world;
    this.#world = world as World;
    this.#host = new ScaledHost(host, "z" in world.gravity ? 3 : 2, scale);
    this.#pace = new Pace(this.#world);
    if (mirror) this.#mirror = new Mirror(this.#world, this.#host, this.#stride, mirror === true ? () => true : mirror);
    this.#mirror?.update();
  }

  /** A new list of the ties that hold. */
  get ties(): Tie<ParticleOf<W>, Body>[] {
    return this.#bodies.flatMap(({ ties }) => ties.filter((tie) => !tie.removed)) as Tie<ParticleOf<W>, Body>[];
  }

  /** Holds a particle to a point on a body, about which it can turn freely. Force goes both ways. */
  tie(particle: ParticleOf<W>, body: Body, options: TieOptions<W["gravity"]> = {}): Tie<ParticleOf<W>, Body> {
    this.#checkLive("tie");
    const { dimension, scale } = this.#host;
    const held = particle as Particle;
    if (typeof held?.readMotion !== "function") refuse("Coupling.tie: the first argument", "a Particle", particle);
    if (held.removed) throw new Error("Coupling.tie: the particle has been removed from its world. Use another");
    checkOptionNames("Coupling.tie", options, ["point", "localPoint", "collides"]);
    const { point, localPoint, collides } = options;
    if (point !== undefined && localPoint !== undefined)
      throw new TypeError("Coupling.tie: point and localPoint say the same thing. Give only one of them");
    if (collides !== undefined && typeof collides !== "boolean")
      refuse("Coupling.tie: collides", "true or false", collides);
    const state = new BodyState();
    if (!this.#host.readBody(body, state))
      refuse("Coupling.tie: the second argument", "a body that has been added to the host's world", body);
    const local = new Vec().from(held.position);
    if (point !== undefined) local.copy(readVector("Coupling.tie: point", point, dimension)).scale(scale);
    local.subtract(state.position).rotate(state.rotation, -1);
    if (localPoint !== undefined)
      local.copy(readVector("Coupling.tie: localPoint", localPoint, dimension)).scale(scale);
    this.#checkWorldOf(held);

    if (held.inverseMass > 0) held.position = place(local, state);
    const tie = new Tie(particle, body, local, collides);
    let tied = this.#byBody.get(body);
    if (!tied) {
      tied = new TiedBody(this.#world, this.#host, body);
      this.#byBody.set(body, tied);
      this.#bodies.push(tied);
    }
    tied.add(tie);
    return tie;
  }

  /** The colliders that mirror a host's body, or one of its shapes. Their `userData` is the body. */
  collidersOf(owner: Body | Part): ReturnType<W["addCollider"]>[] {
    return (this.#mirror?.collidersOf(owner) ?? []) as ReturnType<W["addCollider"]>[];
  }

  /** Mirrors every shape anew, after a change that the host does not tell of, such as a new friction. */
  refresh(): void {
    this.#checkLive("refresh");
    this.#mirror?.clear();
    this.#mirror?.update();
  }

  /** Steps the host and then the world. Seconds default to the host's own time step, or else the world's. */
  step(seconds: number = this.#host.host.timeStep ?? this.#pace.timeStep): void {
    checkSeconds("step", seconds);
    if (seconds === 0) return;
    this.beforeStep();
    try {
      this.#host.host.step(seconds);
    } finally {
      this.afterStep(this.#host.host.lastStep ?? seconds);
    }
  }

  /** If you step the host yourself, call this just before, once your own forces are applied. */
  beforeStep(): void {
    this.#checkLive("beforeStep");
    if (this.#phase !== "between steps")
      throw new Error("Coupling.beforeStep: the last step is not finished. Call afterStep after the host's step");
    this.#phase = "in the host's step";
    for (let i = 0; i < this.#bodies.length; i++) this.#bodies[i].begin(this.#stride);
  }

  /** Call this just after. It steps the world by the same seconds, which default to the host's, or else the world's. */
  afterStep(seconds: number = this.#host.host.lastStep ?? this.#pace.timeStep): void {
    this.#checkLive("afterStep");
    checkSeconds("afterStep", seconds);
    if (this.#phase === "between steps")
      throw new Error("Coupling.afterStep: no step has begun. Call beforeStep before the host's step");
    this.#phase = "between steps";
    const bodies = this.#bodies;
    for (let i = 0; i < bodies.length; i++) bodies[i].unpush();
    if (seconds < SHORTEST) return;
    this.#pace.match(seconds);
    this.#stride.seconds = this.#world.timeStep;
    this.#stride.moveShare = this.#host.host.moveShare ?? 1;
    this.#send();
    this.#mirror?.update();
    this.#world.step();
    for (let i = 0; i < bodies.length; i++) bodies[i].collect(this.#stride);
  }

  /** Removes its ties and colliders, and gives the world its own time step back. */
  dispose(): void {
    if (this.#phase === "disposed") return;
    for (const body of this.#bodies.splice(0)) {
      if (this.#phase !== "between steps") body.unpush();
      body.remove();
    }
    this.#phase = "disposed";
    this.#byBody.clear();
    this.#mirror?.clear();
    this.#pace.restore();
  }

  #send(): void {
    const bodies = this.#bodies;
    let kept = 0;
    for (let i = 0; i < bodies.length; i++) {
      const tied = bodies[i];
      if (tied.send(this.#stride)) this.#mirror?.ignore(tied.body, tied.passingThrough);
      if (tied.ties.length > 0) bodies[kept++] = tied;
      else this.#byBody.delete(tied.body);
    }
    if (kept < bodies.length) bodies.length = kept;
  }

  /** A link is the one thing that tells which world a particle is in. */
  #checkWorldOf(particle: Particle): void {
    const witness = this.#world.addParticle({ collides: false });
    try {
      this.#world.addLink(particle, witness);
    } catch (cause) {
      throw new Error("Coupling.tie: the particle is in another world. Use one of the coupled world", { cause });
    } finally {
      witness.remove();
    }
  }

  #checkLive(call: string): void {
    if (this.#phase === "disposed") throw new Error(`Coupling.${call}: this coupling was disposed. Make a new one`);
  }
}

function checkSeconds(call: string, seconds: number): void {
  if (!(typeof seconds === "number" && seconds >= 0 && seconds <= LONGEST))
    refuse(`Coupling.${call}: seconds`, `a number from 0 to ${LONGEST}, not milliseconds`, seconds);
}
