import Matter, { type Body, type Engine } from "matter-js";
import type { World } from "../2d.js";
import { checkDimension } from "./coupling/options.js";
import { type BodyState, Coupling, type CouplingOptions, type Host, type Pose, type Shape, Vec } from "./coupling.js";
import { refuse } from "./shared/checks.js";

/** Matter counts time in milliseconds, and takes velocities in pixels a sixtieth of a second. */
const MS = 1000;
const SIXTIETHS = 60;
/** A circle whose corners differ in radius by more than this share has been stretched. */
const ROUND = 0.01;

/** Matter's integrator works from these, which its type declarations leave out. */
type Inspected = Body & { positionPrev: Matter.Vector; anglePrev: number; deltaTime: number; motion: number };

function readPose(body: Inspected, pose: Pose): void {
  const perSecond = MS / body.deltaTime;
  pose.position.x = body.position.x;
  pose.position.y = body.position.y;
  pose.angle = body.angle;
  pose.velocity.x = (body.position.x - body.positionPrev.x) * perSecond;
  pose.velocity.y = (body.position.y - body.positionPrev.y) * perSecond;
}

class MatterHost implements Host<Body, Body> {
  /** The area that each part had when it was described. */
  readonly #areas = new WeakMap<Body, { area: number }>();
  readonly #stepsAtRest = new WeakMap<Body, number>();
  readonly #velocity = new Vec();
  /** Matter keeps one list of its bodies until they change. */
  #listed: Body[] | undefined;
  #members = new Set<Body>();

  constructor(private readonly engine: Engine) {
    if (!engine?.timing || !engine.world) refuse("MatterCoupling: the second argument", "a Matter Engine", engine);
  }

  get lastStep(): number {
    return this.engine.timing.lastDelta / MS;
  }

  step(seconds: number): void {
    Matter.Engine.update(this.engine, seconds * MS);
  }

  readBody(body: Inspected, state: BodyState): boolean {
    const bodies = Matter.Composite.allBodies(this.engine.world);
    if (bodies !== this.#listed) this.#members = new Set(bodies);
    this.#listed = bodies;
    if (!this.#members.has(body)) return false;
    const { x, y, scale = 0.001 } = this.engine.gravity;
    readPose(body, state);
    state.angularVelocity.z = ((body.angle - body.anglePrev) * MS) / body.deltaTime;
    state.mass = body.isStatic ? Infinity : body.mass;
    state.asleep = body.isSleeping;
    state.inverseInertia[5] = 1 / body.inertia;
    state.acceleration.x = (x * scale + body.force.x / state.mass) * MS * MS;
    state.acceleration.y = (y * scale + body.force.y / state.mass) * MS * MS;
    return true;
  }

  writeBody(body: Inspected, state: BodyState, wake: boolean): void {
    Matter.Body.setPosition(body, state.position);
    if (state.angle !== body.angle) Matter.Body.setAngle(body, state.angle);
    Matter.Body.setVelocity(body, this.#velocity.copy(state.velocity).scale(1 / SIXTIETHS));
    Matter.Body.setAngularVelocity(body, state.angularVelocity.z / SIXTIETHS);
    if (this.engine.enableSleeping) this.#watchForSleep(body, wake);
  }

  push(body: Body, force: Vec, torque: Vec): void {
    // Any force would wake it.
    if (body.isSleeping) return;
    body.force.x += force.x / (MS * MS);
    body.force.y += force.y / (MS * MS);
    body.torque += torque.z / (MS * MS);
  }

  forEachPart(visit: (part: Body, body: Body) => void): void {
    const bodies = Matter.Composite.allBodies(this.engine.world);
    for (let i = 0; i < bodies.length; i++) {
      const { parts, isSensor } = bodies[i];
      // The first part of a compound body is the hull of the others.
      for (let j = Math.min(1, parts.length - 1); j < parts.length && !isSensor; j++)
        if (!parts[j].isSensor) visit(parts[j], bodies[i]);
    }
  }

  describe(part: Body): Shape[] {
    const { position, angle, friction, restitution } = part.parent;
    const local = (point: Matter.Vector) => Matter.Vector.rotate(Matter.Vector.sub(point, position), -angle);
    const material = { friction, restitution: Math.min(1, restitution) };
    this.#areas.set(part, { area: part.area });
    // Scaling a compound body leaves each part's `circleRadius` as it was.
    const radii = part.vertices.map((vertex) => Matter.Vector.magnitude(Matter.Vector.sub(vertex, part.position)));
    if (part.circleRadius && radii.every((radius) => Math.abs(radius - radii[0]) <= ROUND * radius))
      return [{ shape: "ball", position: local(part.position), radius: radii[0], ...material }];
    return [{ shape: "polygon", outline: part.vertices.map(local), ...material }];
  }

  hasChanged(part: Body): boolean {
    const described = this.#areas.get(part);
    return described === undefined || described.area !== part.area;
  }

  readPart(part: Body, pose: Pose): void {
    readPose(part.parent as Inspected, pose);
  }

  /** Matter passes over a body that has a force on it. Left so, that would never sleep, nor wake what it hits. */
  #watchForSleep(body: Inspected, wake: boolean): void {
    body.motion = body.speed * body.speed + body.angularSpeed * body.angularSpeed;
    const steps = wake ? 0 : (this.#stepsAtRest.get(body) ?? 0) + 1;
    const sleeps = body.sleepThreshold > 0 && steps * this.lastStep * SIXTIETHS >= body.sleepThreshold;
    this.#stepsAtRest.set(body, sleeps ? 0 : steps);
    Matter.Sleeping.set(body, sleeps);
  }
}

/** Couples a 2D world to a Matter engine, whose default gravity is 1000 pixels a second squared along +y. */
export class MatterCoupling extends Coupling<World, Body, Body> {
  constructor(world: World, engine: Engine, options?: CouplingOptions<Body, Body>) {
    checkDimension("MatterCoupling", world, 2);
    super(world, new MatterHost(engine), options);
  }
}
