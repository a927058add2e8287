import { coordinatesOf } from "../scenes/layout.js";
import { GRAVITY, type JellyScene, slabOf } from "../scenes/scene.js";
import { CRITICAL_DAMPING } from "./rapier-world.js";
import type { Simulator } from "./simulation.js";

/** `hertz` is the natural frequency of the edges and the area. */
export async function rapierJellySimulator(substeps: number, hertz: number): Promise<Simulator<JellyScene>> {
  const { default: rapier } = await import("@dimforge/rapier2d-compat");
  await rapier.init();
  const { World, ColliderDesc, SoftBodyDesc } = rapier;
  return (scene) => {
    const { parts, radius, friction } = scene;
    const world = new World({ x: 0, y: -GRAVITY });
    world.numSolverIterations = substeps;
    for (const { position, halfSize } of scene.obstacles.map(slabOf)) {
      const slab = ColliderDesc.cuboid(halfSize.x, halfSize.y);
      world.createCollider(slab.setTranslation(position.x, position.y).setFriction(friction));
    }
    const bodies = parts.map((part) =>
      world.createSoftBody(
        SoftBodyDesc.polygon(coordinatesOf(scene, part))
          .setParticleRadius(radius)
          .setSurfaceCollider(ColliderDesc.ball(radius).setFriction(friction))
          .setSoftness(hertz, CRITICAL_DAMPING)
          .setAdditionalPgsIterations(0)
          .setCanSleep(false),
      ),
    );
    return {
      step: () => world.step(),
      readPositions(out) {
        for (const [i, { start }] of parts.entries()) out.set(bodies[i].particlePositions(), 2 * start);
      },
      dispose: () => world.free(),
    };
  };
}
