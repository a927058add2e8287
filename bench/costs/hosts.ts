// Each rigid-body engine coupled to a world, in metres with y up. They load on demand.
import type { World } from "../../dist/3d.js";
import type { Coupling } from "../../dist/adapters/coupling.js";
import { GRAVITY } from "../scenes/scene.js";

interface Rig {
  coupling: Pick<Coupling<World, never, never>, "beforeStep" | "afterStep"> & { tie(end: object, body: object): void };
  stepHost(): void;
  /** 0.4 m wide, and 5 kg. */
  addBox(x: number, y: number): object;
}

const gravity = { x: 0, y: -GRAVITY, z: 0 };
/** Matter's gravity is 1000 pixels a second squared. */
const PIXELS = 1000 / GRAVITY;

type Rapier = typeof import("@dimforge/rapier3d-simd-compat").default;

async function inRapier(world: World, RAPIER: Rapier): Promise<Rig> {
  const { RapierCoupling } = await import("../../dist/adapters/rapier.js");
  await RAPIER.init();
  const host = new RAPIER.World(gravity);
  return {
    coupling: new RapierCoupling(world, host),
    stepHost: () => host.step(),
    addBox(x, y) {
      const body = host.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y, 0));
      host.createCollider(RAPIER.ColliderDesc.cuboid(0.2, 0.2, 0.2).setMass(5), body);
      return body;
    },
  };
}

async function inMatter(world: World): Promise<Rig> {
  const { MatterCoupling } = await import("../../dist/adapters/matter.js");
  const { Bodies, Composite, Engine } = (await import("matter-js")).default;
  const engine = Engine.create({ gravity: { y: -1 } });
  return {
    coupling: new MatterCoupling(world as never, engine, { scale: 1 / PIXELS }),
    stepHost: () => Engine.update(engine),
    addBox(x, y) {
      const body = Bodies.rectangle(x * PIXELS, y * PIXELS, 0.4 * PIXELS, 0.4 * PIXELS, { mass: 5, frictionAir: 0 });
      Composite.add(engine.world, body);
      return body;
    },
  };
}

async function inPlanck(world: World): Promise<Rig> {
  const { PlanckCoupling } = await import("../../dist/adapters/planck.js");
  const planck = await import("planck");
  const host = new planck.World({ gravity });
  return {
    coupling: new PlanckCoupling(world as never, host),
    stepHost: () => host.step(1 / 60),
    addBox(x, y) {
      const body = host.createDynamicBody({ x, y });
      body.createFixture(new planck.Box(0.2, 0.2), { density: 5 / 0.16 });
      return body;
    },
  };
}

export const HOSTS = {
  "Rapier 2D": {
    dimension: 2,
    make: async (world: World) => inRapier(world, (await import("@dimforge/rapier2d-compat")).default as never),
  },
  "Rapier 3D": {
    dimension: 3,
    make: async (world: World) => inRapier(world, (await import("@dimforge/rapier3d-simd-compat")).default),
  },
  Matter: { dimension: 2, make: inMatter },
  Planck: { dimension: 2, make: inPlanck },
} as const;

export type HostName = keyof typeof HOSTS;
