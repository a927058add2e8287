import { pointsOf } from "../scenes/layout.js";
import type { PileScene } from "../scenes/scene.js";
import { addObstacles, createWorld, LOOK_AHEAD, loadRapier, savesOf } from "./rapier-world.js";
import type { Simulator } from "./simulation.js";

// The default is 5% of a sphere.
const ALLOWED_DEPTH = 0.0005;

/** `hertz` is the contacts' natural frequency. 3D only. */
export async function rapierPileSimulator(substeps: number, hertz: number): Promise<Simulator<PileScene>> {
  const rapier = await loadRapier(3);
  return (scene) => {
    const world = createWorld(rapier, substeps);
    world.integrationParameters.contact_natural_frequency = hertz;
    world.integrationParameters.normalizedAllowedLinearError = ALLOWED_DEPTH;
    world.integrationParameters.normalizedPredictionDistance = LOOK_AHEAD;
    addObstacles(rapier, world, scene);
    const bodies = pointsOf(scene, scene.parts[0]).map(({ x, y, z }) => {
      const body = world.createRigidBody(
        rapier.RigidBodyDesc.dynamic().setTranslation(x, y, z).lockRotations().setCanSleep(false),
      );
      world.createCollider(rapier.ColliderDesc.ball(scene.radius).setFriction(scene.friction), body);
      return body;
    });
    const scratch = { x: 0, y: 0, z: 0 };
    return {
      step: () => world.step(),
      readPositions(out) {
        for (const [i, body] of bodies.entries()) {
          const { x, y, z } = body.translation(scratch);
          out[3 * i] = x;
          out[3 * i + 1] = y;
          out[3 * i + 2] = z;
        }
      },
      saves: savesOf(rapier, world),
      dispose: () => world.free(),
    };
  };
}
