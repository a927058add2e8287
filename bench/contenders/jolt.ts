// Jolt's soft bodies (XPBD). 3D only.
import type Jolt from "jolt-physics/wasm-multithread";
import { coordinatesOf, distance, inverseOf, pinsOf } from "../scenes/layout.js";
import { FRAME_SECONDS, type Part, type Scene } from "../scenes/scene.js";
import { addObstacles, createWorld, type Library, loadJolt, MOVING } from "./jolt-world.js";
import type { Simulation, Simulator } from "./simulation.js";

/** `give` is the edges' compliance in units of the squared substep; with none, cloth shakes or blows up. */
export async function joltSimulator(substeps: number, give: number): Promise<Simulator> {
  const jolt = await loadJolt();
  const compliance = give * (FRAME_SECONDS / substeps) ** 2;
  return (scene) => {
    const world = createWorld(jolt, scene.kind === "fabric");
    if (scene.kind === "fabric") addObstacles(jolt, world, scene);
    const material =
      scene.kind === "fabric"
        ? { mLinearDamping: scene.drag, mFriction: scene.friction, mVertexRadius: scene.radius }
        : {};
    const bodies = scene.parts.map((part) =>
      addBody(jolt, world, shapeOf(jolt, scene, part, compliance), { mNumIterations: substeps, ...material }),
    );
    return softSimulation(jolt, world, bodies);
  };
}

/** It reports the first `count` vertices of each body, or all of them. */
export function softSimulation(
  jolt: Library,
  world: Jolt.JoltInterface,
  bodies: Jolt.Body[],
  count?: number,
): Simulation {
  const addresses = bodies.flatMap((body) => positionAddresses(jolt, body).slice(0, count));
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
}

export function append<Item>(jolt: Library, array: { push_back(item: Item): void }, item: Item): void {
  array.push_back(item);
  jolt.destroy(item);
}

/** Each weighs 1 unless `masses` says otherwise. */
export function appendVertices(
  jolt: Library,
  shape: Jolt.SoftBodySharedSettings,
  positions: ArrayLike<number>,
  masses?: number[],
): void {
  const vertex = new jolt.SoftBodySharedSettingsVertex();
  const { mPosition } = vertex;
  const { mVertices } = shape;
  for (let i = 0; i < positions.length / 3; i++) {
    mPosition.x = positions[3 * i];
    mPosition.y = positions[3 * i + 1];
    mPosition.z = positions[3 * i + 2];
    if (masses) vertex.mInvMass = inverseOf(masses[i]);
    mVertices.push_back(vertex);
  }
  jolt.destroy(vertex);
}

function shapeOf(jolt: Library, scene: Scene, part: Part, compliance: number): Jolt.SoftBodySharedSettings {
  const { start, edges, masses } = part;
  const shape = new jolt.SoftBodySharedSettings();
  const appendEdges = (pairs: number[], compliance: number) => {
    for (let e = 0; e < pairs.length; e += 2) {
      append(jolt, shape.mEdgeConstraints, new jolt.SoftBodySharedSettingsEdge(pairs[e], pairs[e + 1], compliance));
    }
  };
  appendVertices(jolt, shape, coordinatesOf(scene, part), masses);
  appendEdges(edges, compliance);
  if (scene.kind === "fabric") appendEdges(scene.diagonals, 1 / scene.shearStiffness);
  shape.CalculateEdgeLengths();
  // Each particle is tethered to its nearest pin.
  const pins = pinsOf(part);
  for (const [i, mass] of masses.entries()) {
    if (mass === 0 || pins.length === 0) continue;
    const reach = (pin: number) => distance(scene.positions, 3, start + pin, start + i);
    const nearest = pins.reduce((a, b) => (reach(b) < reach(a) ? b : a));
    append(jolt, shape.mLRAConstraints, new jolt.SoftBodySharedSettingsLRA(nearest, i, reach(nearest)));
  }
  shape.Optimize();
  return shape;
}

export function addBody(
  jolt: Library,
  world: Jolt.JoltInterface,
  shape: Jolt.SoftBodySharedSettings,
  options: Partial<Jolt.SoftBodyCreationSettings>,
) {
  const settings = new jolt.SoftBodyCreationSettings(shape, new jolt.RVec3(0, 0, 0), new jolt.Quat(0, 0, 0, 1), MOVING);
  Object.assign(settings, { mLinearDamping: 0 }, options);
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
