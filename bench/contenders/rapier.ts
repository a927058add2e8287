import { coordinatesOf, pinsOf } from "../scenes/layout.js";
import type { Dimension } from "../scenes/scene.js";
import { CRITICAL_DAMPING, createWorld, EDGE_HERTZ, loadRapier, savesOf } from "./rapier-world.js";
import type { Simulator } from "./simulation.js";

export async function rapierSimulator(dimension: Dimension, substeps: number): Promise<Simulator> {
  const rapier = await loadRapier(dimension);
  return (scene) => {
    const world = createWorld(rapier, substeps);
    const bodies = scene.parts.map((part) =>
      world.createSoftBody(
        new rapier.SoftBodyDesc(coordinatesOf(scene, part))
          .setEdges(part.edges)
          .setMasses(part.masses.map((mass) => mass || 1))
          .setPinnedParticles(pinsOf(part))
          .setNoSurfaceCollider()
          .setSoftness(EDGE_HERTZ, CRITICAL_DAMPING)
          .setAdditionalPgsIterations(0)
          .setCanSleep(false),
      ),
    );
    return {
      step: () => world.step(),
      readPositions(out) {
        for (const [i, { start }] of scene.parts.entries()) out.set(bodies[i].particlePositions(), start * dimension);
      },
      saves: savesOf(rapier, world),
      dispose: () => world.free(),
    };
  };
}
