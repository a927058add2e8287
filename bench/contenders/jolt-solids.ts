import type { SolidsScene } from "../scenes/scene.js";
import { addBody, append, appendVertices, softSimulation } from "./jolt.js";
import { addObstacles, createWorld, loadJolt } from "./jolt-world.js";
import type { Simulator } from "./simulation.js";

/** Springs of this `compliance` along the edges of tetrahedra that keep their volume. */
export async function joltSolidsSimulator(substeps: number, compliance: number): Promise<Simulator<SolidsScene>> {
  const jolt = await loadJolt();
  return (scene) => {
    const { edges, cells, surfaceCount } = scene.lattice;
    const world = createWorld(jolt, true);
    addObstacles(jolt, world, scene);
    const bodies = scene.fillings.map((positions) => {
      const shape = new jolt.SoftBodySharedSettings();
      appendVertices(jolt, shape, positions);
      for (const [a, b] of edges)
        append(jolt, shape.mEdgeConstraints, new jolt.SoftBodySharedSettingsEdge(a, b, compliance));
      for (const [a, b, c, d] of cells)
        append(jolt, shape.mVolumeConstraints, new jolt.SoftBodySharedSettingsVolume(a, b, c, d, 0));
      shape.CalculateEdgeLengths();
      shape.CalculateVolumeConstraintVolumes();
      shape.Optimize();
      return addBody(jolt, world, shape, {
        mNumIterations: substeps,
        mFriction: scene.friction,
        mVertexRadius: scene.radius,
      });
    });
    return softSimulation(jolt, world, bodies, surfaceCount);
  };
}
