import { pointsOf } from "../scenes/layout.js";
import { FRAME_SECONDS, type PileScene } from "../scenes/scene.js";
import { addObstacles, createWorld, loadJolt, MOVING } from "./jolt-world.js";
import type { Simulator } from "./simulation.js";

export interface JoltPileSettings {
  substeps: number;
  velocityPasses: number;
  positionPasses: number;
}

// Both are 2 cm by default, a fifth of a sphere.
const ALLOWED_DEPTH = 0.0005;
const LOOK_AHEAD = 0.002;
// Twice the default, which saves a position pass.
const PUSH_OUT_SHARE = 0.4;
// Contacts must fit in the binding's fixed 10 MB of scratch memory, and those over the limit are dropped.
const MAX_SPHERES = 3000;
const CONTACTS_PER_SPHERE = 6;
const PAIRS_PER_SPHERE = 16;

export async function joltPileSimulator(settings: JoltPileSettings): Promise<Simulator<PileScene>> {
  const jolt = await loadJolt();
  return (scene) => {
    const points = pointsOf(scene, scene.parts[0]);
    if (points.length > MAX_SPHERES)
      throw new Error(`Jolt has room for ${MAX_SPHERES} spheres, got ${points.length}: use a smaller --size`);
    const world = createWorld(jolt, true, {
      mMaxBodies: points.length + scene.obstacles.length,
      mMaxBodyPairs: PAIRS_PER_SPHERE * points.length,
      mMaxContactConstraints: CONTACTS_PER_SPHERE * points.length,
    });
    addObstacles(jolt, world, scene);
    const system = world.GetPhysicsSystem();
    const physics = system.GetPhysicsSettings();
    physics.mNumVelocitySteps = settings.velocityPasses;
    physics.mNumPositionSteps = settings.positionPasses;
    physics.mPenetrationSlop = ALLOWED_DEPTH;
    physics.mSpeculativeContactDistance = LOOK_AHEAD;
    physics.mBaumgarte = PUSH_OUT_SHARE;
    physics.mUseLargeIslandSplitter = false; // It only helps threads.
    system.SetPhysicsSettings(physics);

    const sphere = new jolt.BodyCreationSettings(
      new jolt.SphereShape(scene.radius),
      new jolt.RVec3(0, 0, 0),
      new jolt.Quat(0, 0, 0, 1),
      jolt.EMotionType_Dynamic,
      MOVING,
    );
    sphere.mAllowedDOFs =
      jolt.EAllowedDOFs_TranslationX | jolt.EAllowedDOFs_TranslationY | jolt.EAllowedDOFs_TranslationZ;
    sphere.mFriction = scene.friction;
    sphere.mLinearDamping = 0;
    sphere.mAllowSleeping = false;
    const bodies = points.map(({ x, y, z }) => {
      sphere.mPosition.Set(x, y, z);
      const body = system.GetBodyInterface().CreateBody(sphere);
      system.GetBodyInterface().AddBody(body.GetID(), jolt.EActivation_Activate);
      return body;
    });
    jolt.destroy(sphere);
    system.OptimizeBroadPhase();
    return {
      step: () => world.Step(FRAME_SECONDS, settings.substeps),
      readPositions(out) {
        for (const [i, body] of bodies.entries()) {
          const position = body.GetPosition();
          out[3 * i] = position.GetX();
          out[3 * i + 1] = position.GetY();
          out[3 * i + 2] = position.GetZ();
        }
      },
      dispose: () => jolt.destroy(world),
    };
  };
}
