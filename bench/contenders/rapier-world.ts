import type Rapier3d from "@dimforge/rapier3d-simd-compat";
import { type Colliding, type Dimension, GRAVITY } from "../scenes/scene.js";

type Library = typeof Rapier3d;

// Far above the substep rate, so that the edges are as good as rigid. The default, 30 Hz, makes springs.
export const EDGE_HERTZ = 1e6;
export const CRITICAL_DAMPING = 1;
// The gap at which a contact is made. The default, 2 cm, makes many that are never needed, and is slower.
export const LOOK_AHEAD = 0.002;

export async function loadRapier(dimension: Dimension): Promise<Library> {
  const { default: rapier } = await (dimension === 2
    ? import("@dimforge/rapier2d-compat")
    : import("@dimforge/rapier3d-simd-compat"));
  await rapier.init();
  // The calls made here are the same in both builds, but their classes are unrelated types.
  return rapier as Library;
}

export function createWorld({ World }: Library, substeps: number): Rapier3d.World {
  const world = new World({ x: 0, y: -GRAVITY, z: 0 });
  world.numSolverIterations = substeps;
  return world;
}

/** Rapier cannot reuse an array, and restores only into a new world. */
export function savesOf({ World }: Library, world: Rapier3d.World) {
  return { snapshot: () => world.takeSnapshot(), restore: (bytes: Uint8Array) => World.restoreSnapshot(bytes).free() };
}

/** 3D only. */
export function addObstacles({ ColliderDesc }: Library, world: Rapier3d.World, scene: Colliding): void {
  for (const obstacle of scene.obstacles) {
    const { x, y, z } = obstacle.shape === "ball" ? obstacle.position : obstacle.slab.position;
    const shape =
      obstacle.shape === "ball"
        ? ColliderDesc.ball(obstacle.radius)
        : ColliderDesc.cuboid(obstacle.slab.halfSize.x, obstacle.slab.halfSize.y, obstacle.slab.halfSize.z);
    world.createCollider(shape.setTranslation(x, y, z).setFriction(scene.friction));
  }
}
