import type { SolidsScene } from "../scenes/scene.js";
import { addObstacles, CRITICAL_DAMPING, createWorld, EDGE_HERTZ, loadRapier } from "./rapier-world.js";
import type { Simulator } from "./simulation.js";

const EDGE_DAMPING = 0.2;

/** Springs of natural frequency `hertz` along the edges of tetrahedra that keep their volume. */
export async function rapierSolidsSimulator(substeps: number, hertz: number): Promise<Simulator<SolidsScene>> {
  const rapier = await loadRapier(3);
  return (scene) => {
    const { lattice, radius, friction } = scene;
    const world = createWorld(rapier, substeps);
    addObstacles(rapier, world, scene);
    const material = new rapier.SoftBodyMaterial();
    material.edgeSoftness = { naturalFrequency: hertz, dampingRatio: EDGE_DAMPING };
    material.volumeSoftness = { naturalFrequency: EDGE_HERTZ, dampingRatio: CRITICAL_DAMPING };
    const bodies = scene.fillings.map((positions) =>
      world.createSoftBody(
        new rapier.SoftBodyDesc(positions)
          .setEdges(lattice.edges.flat())
          .setCells(lattice.cells.flat())
          .setSurface(lattice.faces.flat())
          .setCellModel(rapier.SoftBodyCellModel.Volume)
          .setMaterial(material)
          .setParticleRadius(radius)
          .setSurfaceCollider(rapier.ColliderDesc.ball(radius).setFriction(friction))
          .setAdditionalPgsIterations(0)
          .setCanSleep(false),
      ),
    );
    return {
      step: () => world.step(),
      readPositions(out) {
        for (const [i, { start }] of scene.parts.entries())
          out.set(bodies[i].particlePositions().subarray(0, 3 * lattice.surfaceCount), 3 * start);
      },
      dispose: () => world.free(),
    };
  };
}
