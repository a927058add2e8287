import RAPIER2 from "@dimforge/rapier2d-compat";
import RAPIER3 from "@dimforge/rapier3d-compat";
import Matter from "matter-js";
import * as planck from "planck";
import { World } from "tautly/2d";
import { World as World3D } from "tautly/3d";
import type { AnyWorld, Coupling } from "tautly/coupling";
import { MatterCoupling } from "tautly/matter";
import { PlanckCoupling } from "tautly/planck";
import { RapierCoupling } from "tautly/rapier";

await Promise.all([RAPIER2.init(), RAPIER3.init()]);
const gravity = { x: 0, y: -10, z: 0 };

/** Hangs a body that is at the origin from a rope, and reads its weight. */
function weigh<Body, Part>(coupling: Coupling<AnyWorld, Body, Part>, body: Body): number {
  const rope = coupling.world.addRope({ from: { x: 0, y: 2, z: 0 }, to: { x: 0, y: 0, z: 0 }, mass: 0.1 });
  rope.first.pin();
  const tie = coupling.tie(rope.last, body);
  for (let i = 0; i < 30; i++) coupling.step();
  return Math.round(tie.tension);
}

const [flat, solid] = [new RAPIER2.World(gravity), new RAPIER3.World(gravity)];
const disc = flat.createRigidBody(RAPIER2.RigidBodyDesc.dynamic());
flat.createCollider(RAPIER2.ColliderDesc.ball(0.2).setMass(1), disc);
const ball = solid.createRigidBody(RAPIER3.RigidBodyDesc.dynamic());
solid.createCollider(RAPIER3.ColliderDesc.ball(0.2).setMass(2), ball);

const engine = Matter.Engine.create({ gravity: { x: 0, y: -1, scale: 1e-3 } });
const circle = Matter.Bodies.circle(0, 0, 20, { mass: 3 });
Matter.Composite.add(engine.world, circle);

const box2d = new planck.World({ gravity });
const box = box2d.createDynamicBody();
box.createFixture(new planck.Box(0.5, 0.5), { density: 4 });

/** Never called. If the types had decayed to `any`, these lines would compile. */
export function mistakes(world: World): void {
  // @ts-expect-error Matter is 2D.
  new MatterCoupling(new World3D(), engine);
  // @ts-expect-error This body is Planck's.
  new RapierCoupling(world, flat).tie(world.addParticle({}), box);
}

console.log(
  JSON.stringify([
    weigh(new RapierCoupling(new World({ gravity }), flat), disc),
    weigh(new RapierCoupling(new World3D({ gravity }), solid), ball),
    weigh(new MatterCoupling(new World({ gravity }), engine, { scale: 0.01 }), circle),
    weigh(new PlanckCoupling(new World({ gravity }), box2d), box),
  ]),
);
