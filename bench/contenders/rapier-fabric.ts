import type { FabricScene } from "../scenes/scene.js";
import { addObstacles, CRITICAL_DAMPING, createWorld, EDGE_HERTZ, LOOK_AHEAD, loadRapier } from "./rapier-world.js";
import type { Simulator } from "./simulation.js";

/** `extraPasses` are solver passes in each substep, beyond the first. */
export async function rapierFabricSimulator(substeps: number, extraPasses: number): Promise<Simulator<FabricScene>> {
  const rapier = await loadRapier(3);
  return (scene) => {
    const [{ edges, masses }] = scene.parts;
    const world = createWorld(rapier, substeps);
    world.integrationParameters.normalizedPredictionDistance = LOOK_AHEAD;
    addObstacles(rapier, world, scene);
    // Rapier takes a spring as its frequency between its two particles.
    const shear = {
      naturalFrequency: Math.sqrt((2 * scene.shearStiffness) / masses[0]) / (2 * Math.PI),
      dampingRatio: 0,
    };
    const diagonals = Array.from({ length: scene.diagonals.length / 2 }, (_, i) => edges.length / 2 + i);
    const body = world.createSoftBody(
      new rapier.SoftBodyDesc(scene.positions)
        .setMasses(masses)
        .setEdges([...edges, ...scene.diagonals])
        .setSoftness(EDGE_HERTZ, CRITICAL_DAMPING)
        .setEdgeSoftness(
          diagonals,
          diagonals.map(() => shear),
        )
        .setSurface(scene.triangles)
        .setParticleRadius(scene.radius)
        .setSurfaceCollider(rapier.ColliderDesc.ball(scene.radius).setFriction(scene.friction))
        .setSelfContacts(scene.selfCollides)
        .setLinearDamping(scene.drag)
        .setAdditionalPgsIterations(extraPasses)
        .setCanSleep(false),
    );
    return {
      step: () => world.step(),
      readPositions: (out) => out.set(body.particlePositions()),
      dispose: () => world.free(),
    };
  };
}
