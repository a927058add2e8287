// The four hosts behind one face, each at its own default settings. Tests speak in metres, with y up.
import RAPIER2 from "@dimforge/rapier2d-compat";
import RAPIER3 from "@dimforge/rapier3d-compat";
import Matter from "matter-js";
import * as planck from "planck";
import { Vector3 } from "three";
import { describe } from "vitest";
import { World as World2 } from "../../src/2d.js";
import { World as World3 } from "../../src/3d.js";
import { MatterCoupling } from "../../src/adapters/matter.js";
import { PlanckCoupling } from "../../src/adapters/planck.js";
import { RapierCoupling } from "../../src/adapters/rapier.js";

await Promise.all([RAPIER2.init(), RAPIER3.init()]);

export const G = 9.81;
export const at = (particle) => ({ z: 0, ...particle.position });
export const v = (x, y, z = 0) => ({ x, y, z });
const BOX = { x: 0, y: 0, width: 0.4, height: 0.4, mass: 5, type: "dynamic" };

function rapier(RAPIER, World, isFlat) {
  return (options, worldOptions) => {
    const [engine, world] = [new RAPIER.World(v(0, -G)), new World(worldOptions)];
    const { RigidBodyDesc, ColliderDesc } = RAPIER;
    return {
      engine,
      world,
      coupling: new RapierCoupling(world, engine, options),
      toHost: (point) => point,
      stepHost: () => engine.step(),
      addBox(given) {
        const { x, y, width, height, mass, type } = { ...BOX, ...given };
        const make = { dynamic: "dynamic", fixed: "fixed", kinematic: "kinematicVelocityBased" }[type];
        const body = engine.createRigidBody(RigidBodyDesc[make]().setTranslation(x, y, 0));
        engine.createCollider(ColliderDesc.cuboid(width / 2, height / 2, 0.2).setMass(mass), body);
        return body;
      },
      position: (body) => ({ z: 0, ...body.translation() }),
      velocity: (body) => ({ z: 0, ...body.linvel() }),
      rotation: isFlat ? undefined : (body) => body.rotation(),
      angle: (body) => (isFlat ? body.rotation() : 2 * Math.atan2(body.rotation().z, body.rotation().w)),
      setVelocity: (body, velocity) => body.setLinvel(velocity, true),
      teleport: (body, position) => body.setTranslation(position, true),
      setMass: (body, mass) => body.collider(0).setMass(mass),
      applyForce: (body, force) => {
        body.resetForces(true);
        body.addForce(force, true);
      },
      damp: (body, rate) => {
        body.setLinearDamping(rate);
        body.setAngularDamping(rate);
      },
      lockRotation: (body) => body.lockRotations(true, true),
      isAsleep: (body) => body.isSleeping(),
      wake: (body) => body.wakeUp(),
      remove: (body) => engine.removeRigidBody(body),
    };
  };
}

function inPlanck(options, worldOptions) {
  const [engine, world] = [new planck.World({ gravity: v(0, -G) }), new World2(worldOptions)];
  return {
    engine,
    world,
    coupling: new PlanckCoupling(world, engine, options),
    toHost: (point) => point,
    stepHost: () => engine.step(1 / 60),
    addBox(given) {
      const { x, y, width, height, mass, type } = { ...BOX, ...given };
      const body = engine.createBody({ type: type === "fixed" ? "static" : type, position: { x, y } });
      body.createFixture(new planck.Box(width / 2, height / 2), { density: mass / (width * height) });
      return body;
    },
    position: (body) => v(body.getPosition().x, body.getPosition().y),
    velocity: (body) => v(body.getLinearVelocity().x, body.getLinearVelocity().y),
    angle: (body) => body.getAngle(),
    setVelocity: (body, velocity) => body.setLinearVelocity(velocity),
    teleport: (body, position) => body.setPosition(position),
    setMass(body, mass) {
      const fixture = body.getFixtureList();
      fixture.setDensity((fixture.getDensity() * mass) / body.getMass());
      body.resetMassData();
    },
    applyForce: (body, force) => body.applyForceToCenter(force, true),
    damp: (body, rate) => {
      body.setLinearDamping(rate);
      body.setAngularDamping(rate);
    },
    lockRotation: (body) => body.setFixedRotation(true),
    isAsleep: (body) => !body.isAwake(),
    wake: (body) => body.setAwake(true),
    remove: (body) => engine.destroyBody(body),
  };
}

/** Matter's gravity is 1000 pixels a second squared, so this many pixels make a metre. */
const PIXELS = 1000 / G;

function inMatter(options, worldOptions) {
  const [engine, world] = [
    Matter.Engine.create({ gravity: { y: -1 }, enableSleeping: true }),
    new World2(worldOptions),
  ];
  const toHost = ({ x, y }, factor = PIXELS) => ({ x: x * factor, y: y * factor });
  const fromHost = (vector, factor = PIXELS) => ({ ...toHost(vector, 1 / factor), z: 0 });
  // Matter has no kinematic bodies: a game moves a static one.
  const driven = new Map();
  Matter.Events.on(engine, "beforeUpdate", () => {
    for (const [body, velocity] of driven)
      Matter.Body.setPosition(body, Matter.Vector.add(body.position, toHost(velocity, PIXELS / 60)), true);
  });
  return {
    engine,
    world,
    coupling: new MatterCoupling(world, engine, { scale: 1 / PIXELS, ...options }),
    toHost,
    stepHost: () => Matter.Engine.update(engine),
    addBox(given) {
      const { x, y, width, height, mass, type } = { ...BOX, ...given };
      const body = Matter.Bodies.rectangle(x * PIXELS, y * PIXELS, width * PIXELS, height * PIXELS);
      Matter.Body.setMass(body, mass);
      Matter.Body.setStatic(body, type !== "dynamic");
      Matter.Composite.add(engine.world, body);
      return body;
    },
    position: (body) => fromHost(body.position),
    velocity: (body) => fromHost(Matter.Body.getVelocity(body), PIXELS / 60),
    angle: (body) => body.angle,
    setVelocity(body, velocity) {
      Matter.Sleeping.set(body, false);
      if (body.isStatic) driven.set(body, velocity);
      else Matter.Body.setVelocity(body, toHost(velocity, PIXELS / 60));
    },
    teleport: (body, position) => Matter.Body.setPosition(body, toHost(position)),
    setMass: (body, mass) => Matter.Body.setMass(body, mass),
    applyForce: (body, force) => Matter.Body.applyForce(body, body.position, toHost(force, PIXELS / 1e6)),
    damp: (body, rate) => Object.assign(body, { frictionAir: 1 - Math.exp(-rate / 60) }),
    lockRotation: (body) => Matter.Body.setInertia(body, Infinity),
    isAsleep: (body) => body.isSleeping,
    wake: (body) => Matter.Sleeping.set(body, false),
    remove: (body) => Matter.Composite.remove(engine.world, body),
  };
}

export const HOSTS = {
  "Rapier 2D": rapier(RAPIER2, World2, true),
  "Rapier 3D": rapier(RAPIER3, World3, false),
  Matter: inMatter,
  Planck: inPlanck,
};

export function inEachHost(tests) {
  for (const [name, make] of Object.entries(HOSTS)) describe(name, () => tests(make, name));
}

export function run({ coupling }, seconds, afterEach = () => {}) {
  for (let i = 1; i <= Math.round(60 * seconds); i++) {
    coupling.step();
    afterEach(i / 60);
  }
}

/** A box on a 0.1 kg rope that is pinned at the origin. `offset` is from the box's centre to the tie. */
export function hang(rig, { end = v(0, -2), offset = v(0, 0), rope: ropeOptions = {}, ...box } = {}) {
  const rope = rig.world.addRope({ from: v(0, 0), to: end, mass: 0.1, ...ropeOptions });
  rope.first.pin();
  const body = rig.addBox({ x: end.x - offset.x, y: end.y - offset.y, ...box });
  return { rope, body, tie: rig.coupling.tie(rope.last, body) };
}

/** Where a point of a box is now. */
export function pointOf(rig, body, local) {
  const half = rig.angle(body) / 2;
  const rotation = rig.rotation?.(body) ?? { x: 0, y: 0, z: Math.sin(half), w: Math.cos(half) };
  return new Vector3().copy(local).applyQuaternion(rotation).add(rig.position(body));
}

export function cutAt({ world }, y) {
  return "z" in world.gravity ? world.cut(v(-9, y, -9), v(9, y, -9), v(0, y, 9)) : world.cut(v(-9, y), v(9, y));
}
