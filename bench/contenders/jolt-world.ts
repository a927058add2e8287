import type Jolt from "jolt-physics/wasm-multithread";
import { type Colliding, GRAVITY, type Vector } from "../scenes/scene.js";

export type Library = typeof Jolt;

export const MOVING = 0;
const FIXED = 1;
const LAYER_COUNT = 2;

/** Only the multithreaded build has SIMD. It runs here with no worker threads. */
export async function loadJolt(): Promise<Library> {
  return (await import("jolt-physics/wasm-multithread")).default();
}

export function createWorld(
  jolt: Library,
  collides: boolean,
  limits: Partial<Jolt.JoltSettings> = {},
): Jolt.JoltInterface {
  const layers = new jolt.BroadPhaseLayerInterfaceTable(LAYER_COUNT, LAYER_COUNT);
  const pairs = new jolt.ObjectLayerPairFilterTable(LAYER_COUNT);
  for (const layer of [MOVING, FIXED]) {
    layers.MapObjectToBroadPhaseLayer(layer, new jolt.BroadPhaseLayer(layer));
    if (collides) pairs.EnableCollision(MOVING, layer);
  }
  const settings = Object.assign(new jolt.JoltSettings(), limits);
  settings.mMaxWorkerThreads = 0;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectLayerPairFilter = pairs;
  settings.mObjectVsBroadPhaseLayerFilter = new jolt.ObjectVsBroadPhaseLayerFilterTable(
    layers,
    LAYER_COUNT,
    pairs,
    LAYER_COUNT,
  );
  const world = new jolt.JoltInterface(settings);
  jolt.destroy(settings);
  world.GetPhysicsSystem().SetGravity(new jolt.Vec3(0, -GRAVITY, 0));
  return world;
}

export function addObstacles(jolt: Library, world: Jolt.JoltInterface, scene: Colliding): void {
  const add = (shape: Jolt.Shape, { x, y, z }: Vector) => {
    const upright = new jolt.Quat(0, 0, 0, 1);
    const settings = new jolt.BodyCreationSettings(
      shape,
      new jolt.RVec3(x, y, z),
      upright,
      jolt.EMotionType_Static,
      FIXED,
    );
    settings.mFriction = scene.friction;
    world.GetPhysicsSystem().GetBodyInterface().CreateAndAddBody(settings, jolt.EActivation_DontActivate);
    jolt.destroy(settings);
  };
  for (const obstacle of scene.obstacles) {
    if (obstacle.shape === "ball") {
      add(new jolt.SphereShape(obstacle.radius), obstacle.position);
    } else {
      const { position, halfSize } = obstacle.slab;
      add(new jolt.BoxShape(new jolt.Vec3(halfSize.x, halfSize.y, halfSize.z)), position);
    }
  }
}
