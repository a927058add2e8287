// A host body that has ties: keeps what stands in for it true to the body, whatever either side removes or changes.
import type { Particle, World } from "../../3d.js";
import { length, Screw, Vec } from "./algebra.js";
import { Exchange, type Stride } from "./exchange.js";
import { BodyState, type ScaledHost } from "./host.js";
import { addHiddenParticle, place, StandIn } from "./stand-in.js";
import type { Tie } from "./tie.js";

/** Between steps, a move of more than a step's travel and this many steps' fall is a teleport. */
const FALLS = 4;
/** Of a float32 host's coordinates. */
const ROUNDING = 1e-6;

const [now, then] = [new Vec(), new Vec()];

export class TiedBody<Body, Part> {
  ties: Tie<unknown, Body>[] = [];
  readonly #before = new BodyState();
  readonly #after = new BodyState();
  readonly #exchange = new Exchange();
  readonly #pushed = new Screw();
  #isPushed = false;
  /** A dynamic body has a stand-in, and any other has a pin for each tie. */
  #standIn: StandIn | undefined;
  #pins: Particle[] = [];
  #isStale = true;

  constructor(
    private readonly world: World,
    private readonly host: ScaledHost<Body, Part>,
    readonly body: Body,
  ) {
    host.readBody(body, this.#before);
  }

  /** The tied particles that are not to meet its shapes. */
  get passingThrough(): Particle[] {
    return this.ties.filter(({ collides }) => !(collides ?? !this.#standIn)).map(({ held }) => held);
  }

  add(tie: Tie<unknown, Body>): void {
    this.ties.push(tie);
    this.#isStale = true;
  }

  /** Before the host's step. */
  begin(stride: Stride): void {
    const standIn = this.#standIn;
    if (!this.#read(this.#before) || !standIn) return;
    if (this.#wasTeleported(stride)) {
      this.#isStale = true;
      this.#exchange.forget();
      return;
    }
    const { linear, angular } = this.#pushed.copy(this.#exchange.pull);
    standIn.alongAxes(angular, this.#before.rotation, standIn.inertia.shares);
    this.host.push(this.body, linear, angular, 1);
    this.#isPushed = true;
  }

  /** After the host's step. */
  unpush(): void {
    if (this.#read(this.#after) && this.#isPushed && this.host.host.keepsForces)
      this.host.push(this.body, this.#pushed.linear, this.#pushed.angular, -1);
    this.#isPushed = false;
  }

  /** Before the world's step. Returns whether its ties or its kind have changed. */
  send(stride: Stride): boolean {
    const hasChanged = this.ties.length === 0 || !this.#isSound();
    if (hasChanged) this.#rebuild();
    const sleeps = this.#exchange.rests && this.#after.asleep;
    if (this.#standIn && this.#standIn.isPerched !== sleeps) {
      this.#standIn.remove();
      this.#standIn = new StandIn(this.world, this.host.dimension, this.ties, this.#before, this.#after, sleeps);
      if (sleeps) this.#exchange.perch(this.#standIn, stride);
    }
    if (this.#standIn) this.#exchange.send(this.#standIn, this.#before, this.#after, stride);
    for (let i = 0; i < this.#pins.length; i++) this.#pins[i].moveTo(place(this.ties[i].local, this.#after, now));
    return hasChanged;
  }

  /** After the world's step. */
  collect(stride: Stride): void {
    if (this.#standIn && this.#exchange.collect(this.#standIn, this.#after, stride))
      this.host.writeBody(this.body, this.#after, !this.#exchange.rests);
  }

  remove(): void {
    for (const tie of this.ties) tie.remove();
    this.#rebuild();
  }

  #read(state: BodyState): boolean {
    if (this.host.readBody(this.body, state)) return true;
    this.remove();
    return false;
  }

  #wasTeleported({ seconds }: Stride): boolean {
    const { position, velocity, acceleration } = this.#before;
    const usual = (length(velocity).value + FALLS * length(acceleration).value * seconds) * seconds;
    for (let i = 0; i < this.ties.length; i++) {
      const { local } = this.ties[i];
      const moved = length(place(local, this.#before, now).subtract(place(local, this.#after, then))).value;
      if (moved > usual + ROUNDING * (length(position).value + length(local).value)) return true;
    }
    return false;
  }

  #isSound(): boolean {
    if (this.#isStale) return false;
    for (let i = 0; i < this.ties.length; i++) if (this.ties[i].removed || this.ties[i].links[0].removed) return false;
    return this.#standIn ? this.#standIn.matches(this.#after) : this.#after.mass === Infinity;
  }

  #rebuild(): void {
    const { world, host, body } = this;
    // It may have been asleep in mid-air.
    if (this.#standIn && host.readBody(body, this.#after) && this.#after.mass < Infinity && this.#after.asleep)
      host.writeBody(body, this.#after, true);
    this.#standIn?.remove();
    this.#standIn = undefined;
    for (const pin of this.#pins.splice(0)) if (!pin.removed) pin.remove();
    this.ties = this.ties.filter((tie) => !tie.removed);
    this.#isStale = false;
    this.#exchange.rests = false;
    for (const { held, local } of this.ties) if (held.inverseMass > 0) held.position = place(local, this.#before);
    if (this.#after.mass < Infinity && this.ties.length > 0) {
      this.#standIn = new StandIn(world, host.dimension, this.ties, this.#before, this.#after, false);
      return;
    }
    this.#exchange.forget();
    this.#pins = this.ties.map((tie) => {
      const pin = addHiddenParticle(world, place(tie.local, this.#before), Infinity);
      // What is close to a pin that is in a collider does not fight that collider.
      pin.radius = tie.held.radius;
      tie.links = [world.addLink(tie.held, pin, { length: 0 })];
      return pin;
    });
  }
}
