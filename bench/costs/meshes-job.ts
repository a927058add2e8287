import { addBody, appendVertices } from "../contenders/jolt.js";
import { createWorld, loadJolt } from "../contenders/jolt-world.js";
import { loadTautly } from "../engine.js";
import { medianOf, millisecondsOf, repeatWithinBudget } from "../harness/timing.js";
import { FRAME_SECONDS } from "../scenes/scene.js";
import { type Mesh, torus } from "./torus.js";

export type MeshBuilder = "addBalloon" | "addCloth" | "addSoftBody" | "Jolt, pressure" | "Jolt, bending";

/** Either engine may put work off until the first step, so that counts too, less the time of the second. */
function timeBuild(build: () => void, step: () => void): number {
  return millisecondsOf(build) + Math.max(0, millisecondsOf(step) - millisecondsOf(step));
}

async function tautlyRun(builder: "addBalloon" | "addCloth" | "addSoftBody", mesh: Mesh) {
  const { World } = await loadTautly[3]();
  return () => {
    const world = new World({ sleep: false });
    // Jolt's soft bodies never collide with themselves.
    const ms = timeBuild(
      () => world[builder]({ ...mesh, selfCollides: false } as never),
      () => world.step(),
    );
    world.dispose();
    return ms;
  };
}

async function joltRun(bends: boolean, { positions, indices }: Mesh) {
  const jolt = await loadJolt();
  const face = new jolt.SoftBodySharedSettingsFace(0, 0, 0, 0);
  const attributes = new jolt.SoftBodySharedSettingsVertexAttributes();
  if (bends) attributes.mBendCompliance = 1;
  const bending = bends ? jolt.SoftBodySharedSettings_EBendType_Dihedral : jolt.SoftBodySharedSettings_EBendType_None;
  return () => {
    const world = createWorld(jolt, true);
    const build = () => {
      const shape = new jolt.SoftBodySharedSettings();
      appendVertices(jolt, shape, positions);
      for (let at = 0; at < indices.length; at += 3) {
        for (let corner = 0; corner < 3; corner++) face.set_mVertex(corner, indices[at + corner]);
        shape.AddFace(face);
      }
      shape.CreateConstraints(attributes, 1, bending);
      shape.Optimize();
      addBody(jolt, world, shape, { mPressure: bends ? 0 : 1 });
    };
    const ms = timeBuild(build, () => world.Step(FRAME_SECONDS, 1));
    jolt.destroy(world);
    return ms;
  };
}

/** Milliseconds from typed arrays to a body in a world. */
export async function timeMeshBuilder(builder: MeshBuilder, vertices: number): Promise<number> {
  const mesh = torus(vertices);
  const isJolt = builder === "Jolt, pressure" || builder === "Jolt, bending";
  const run = await (isJolt ? joltRun(builder === "Jolt, bending", mesh) : tautlyRun(builder, mesh));
  run(); // Warms up.
  return medianOf(repeatWithinBudget(run), (ms) => ms);
}
