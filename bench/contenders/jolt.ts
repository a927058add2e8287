// Jolt's soft bodies (XPBD). 3D only.
import type Jolt from "jolt-physics/wasm-multithread";
import { distance, inverseOf, pinsOf, pointsOf } from "../scenes/layout.js";
import { FRAME_SECONDS, type Part, type Scene } from "../scenes/scene.js";
import { addObstacles, createWorld, type Library, loadJolt, MOVING } from "./jolt-world.js";
import type { Simulator } from "./simulation.js";

/** `give` is the edges' compliance in units of the squared substep; with none, cloth shakes or blows up. */
export async function joltSimulator(substeps: number, give: number): Promise<Simulator> {
  const jolt = await loadJolt();
  const compliance = give * (FRAME_SECONDS / substeps) ** 2;
  return (scene) => {
    const world = createWorld(jolt, scene.kind === "fabric");
    if (scene.kind === "fabric") addObstacles(jolt, world, scene);
    const bodies = scene.parts.map((part) =>
      addBody(jolt, world, scene, shapeOf(jolt, scene, part, compliance), substeps),
    );
    const addresses = bodies.flatMap((body) => positionAddresses(jolt, body));
    return {
      step: () => world.Step(FRAME_SECONDS, 1),
      readPositions(out) {
        const heap = jolt.HEAPF32;
        let at = 0;
        for (const address of addresses) {
          for (let k = 0; k < 3; k++) out[at++] = heap[address / heap.BYTES_PER_ELEMENT + k];
        }
      },
      dispose: () => jolt.destroy(world),
    };
  };
}

function shapeOf(jolt: Library, scene: Scene, part: Part, compliance: number): Jolt.SoftBodySharedSettings {
  const { start, edges, masses } = part;
  const shape = new jolt.SoftBodySharedSettings();
  const append = <Item>(array: { push_back(item: Item): void }, item: Item) => {
    array.push_back(item);
    jolt.destroy(item);
  };
  const appendEdges = (pairs: number[], compliance: number) => {
    for (let e = 0; e < pairs.length; e += 2) {
      append(shape.mEdgeConstraints, new jolt.SoftBodySharedSettingsEdge(pairs[e], pairs[e + 1], compliance));
    }
  };
  for (const [i, point] of pointsOf(scene, part).entries()) {
    const vertex = new jolt.SoftBodySharedSettingsVertex();
    Object.assign(vertex.mPosition, point);
    vertex.mInvMass = inverseOf(masses[i]);
    append(shape.mVertices, vertex);
  }
  appendEdges(edges, compliance);
  if (scene.kind === "fabric") appendEdges(scene.diagonals, 1 / scene.shearStiffness);
  shape.CalculateEdgeLengths();
  // Each particle is tethered to its nearest pin.
  const pins = pinsOf(part);
  for (const [i, mass] of masses.entries()) {
    if (mass === 0 || pins.length === 0) continue;
    const reach = (pin: number) => distance(scene.positions, 3, start + pin, start + i);
    const nearest = pins.reduce((a, b) => (reach(b) < reach(a) ? b : a));
    append(shape.mLRAConstraints, new jolt.SoftBodySharedSettingsLRA(nearest, i, reach(nearest)));
  }
  shape.Optimize();
  return shape;
}

function addBody(
  jolt: Library,
  world: Jolt.JoltInterface,
  scene: Scene,
  shape: Jolt.SoftBodySharedSettings,
  substeps: number,
) {
  const settings = new jolt.SoftBodyCreationSettings(shape, new jolt.RVec3(0, 0, 0), new jolt.Quat(0, 0, 0, 1), MOVING);
  settings.mNumIterations = substeps;
  settings.mLinearDamping = 0;
  if (scene.kind === "fabric") {
    settings.mLinearDamping = scene.drag;
    settings.mFriction = scene.friction;
    settings.mVertexRadius = scene.radius;
  }
  settings.mAllowSleeping = false;
  settings.mUpdatePosition = false; // Keeps the vertices in world space.
  const bodies = world.GetPhysicsSystem().GetBodyInterface();
  const body = bodies.CreateSoftBody(settings);
  bodies.AddBody(body.GetID(), jolt.EActivation_Activate);
  jolt.destroy(settings);
  return body;
}

/** Reading the heap directly makes no wrapper objects, whose collection would land in the timed steps. */
function positionAddresses(jolt: Library, body: Jolt.Body): number[] {
  const motion = jolt.castObject(body.GetMotionProperties(), jolt.SoftBodyMotionProperties);
  const first = jolt.getPointer(motion.GetVertex(0));
  const stride = jolt.getPointer(motion.GetVertex(1)) - first;
  const offset = jolt.SoftBodyVertexTraits.prototype.mPositionOffset;
  return Array.from({ length: motion.GetVertices().size() }, (_, i) => first + i * stride + offset);
}
