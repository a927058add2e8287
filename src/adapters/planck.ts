import type {
  Body,
  ChainShape,
  CircleShape,
  EdgeShape,
  Fixture,
  World as PlanckWorld,
  PolygonShape,
  Vec2Value,
} from "planck";
import type { World } from "../2d.js";
import { checkDimension } from "./coupling/options.js";
import {
  type BodyState,
  Coupling,
  type CouplingOptions,
  type Host,
  type Pose,
  type Shape,
  type Vec,
} from "./coupling.js";
import { refuse } from "./shared/checks.js";

function geometryOf(fixture: Fixture): Shape {
  const shape = fixture.getShape();
  switch (shape.getType()) {
    case "circle":
      return { shape: "ball", position: (shape as CircleShape).getCenter(), radius: shape.getRadius() };
    case "edge":
      return { shape: "polyline", points: [(shape as EdgeShape).m_vertex1, (shape as EdgeShape).m_vertex2] };
    case "chain":
      return { shape: "polyline", points: (shape as ChainShape).m_vertices.slice(0, (shape as ChainShape).m_count) };
    default:
      return {
        shape: "polygon",
        outline: (shape as PolygonShape).m_vertices.slice(0, (shape as PolygonShape).m_count),
      };
  }
}

/** `Vec.from` sees too many kinds of vector to read one without allocating. */
function read({ x, y }: Vec2Value, out: Vec): void {
  out.x = x;
  out.y = y;
}

function readPose(body: Body, pose: Pose): void {
  read(body.getPosition(), pose.position);
  pose.angle = body.getAngle();
  read(body.getLinearVelocity(), pose.velocity);
}

/** Planck keeps these on a body, and has no call that reads them. */
type Inspected = Body & {
  m_destroyed: boolean;
  m_force: { x: number; y: number };
  m_torque: number;
  m_sleepTime: number;
};

class PlanckHost implements Host<Body, Fixture> {
  constructor(private readonly world: PlanckWorld) {
    if (typeof world?.getBodyList !== "function")
      refuse("PlanckCoupling: the second argument", "a Planck World", world);
  }

  get keepsForces(): boolean {
    return !this.world.getAutoClearForces();
  }

  step(seconds: number): void {
    this.world.step(seconds);
  }

  readBody(body: Inspected, state: BodyState): boolean {
    if (body?.getWorld?.() !== this.world || body.m_destroyed) return false;
    readPose(body, state);
    state.angularVelocity.z = body.getAngularVelocity();
    state.mass = body.isDynamic() && body.isActive() ? body.getMass() : Infinity;
    state.asleep = !body.isAwake();
    read(body.getLocalCenter(), state.localCentre);
    // Planck gives the inertia about the body's origin.
    const aboutOrigin = body.getInertia();
    const inertia = aboutOrigin - body.getMass() * (state.localCentre.x ** 2 + state.localCentre.y ** 2);
    state.inverseInertia[5] = inertia > 1e-12 * aboutOrigin && !body.isFixedRotation() ? 1 / inertia : 0;
    const gravity = this.world.getGravity();
    state.acceleration.x = gravity.x * body.getGravityScale() + body.m_force.x / state.mass;
    state.acceleration.y = gravity.y * body.getGravityScale() + body.m_force.y / state.mass;
    return true;
  }

  writeBody(body: Inspected, state: BodyState, wake: boolean): void {
    const stillFor = body.m_sleepTime;
    body.setTransform(state.position, state.angle);
    body.setLinearVelocity(state.velocity);
    body.setAngularVelocity(state.angularVelocity.z);
    if (!wake) body.m_sleepTime = stillFor;
  }

  /** `applyForce` passes over a sleeping body, which a contact may yet wake in this step. */
  push(body: Inspected, force: Vec, torque: Vec): void {
    body.m_force.x += force.x;
    body.m_force.y += force.y;
    body.m_torque += torque.z;
  }

  forEachPart(visit: (part: Fixture, body: Body) => void): void {
    for (let body = this.world.getBodyList(); body; body = body.getNext()) {
      if (!body.isActive()) continue;
      for (let part = body.getFixtureList(); part; part = part.getNext()) if (!part.isSensor()) visit(part, body);
    }
  }

  describe(part: Fixture): Shape[] {
    return [{ ...geometryOf(part), friction: part.getFriction(), restitution: Math.min(1, part.getRestitution()) }];
  }

  readPart(part: Fixture, pose: Pose): void {
    readPose(part.getBody(), pose);
  }
}

/** Couples a 2D world to a Planck world. */
export class PlanckCoupling extends Coupling<World, Body, Fixture> {
  constructor(world: World, planckWorld: PlanckWorld, options?: CouplingOptions<Body, Fixture>) {
    checkDimension("PlanckCoupling", world, 2);
    super(world, new PlanckHost(planckWorld), options);
  }
}
