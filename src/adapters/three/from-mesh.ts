// Bodies that take the place of a mesh, where it stands in the scene.
import { type InstancedMesh, Matrix4, type Mesh, Vector3 } from "three";
import type {
  Balloon,
  BalloonOptions,
  MeshBody,
  MeshCloth,
  MeshClothOptions,
  MeshOptions,
  SoftBody,
  SoftBodyOptions,
  World,
} from "../../3d.js";
import { BodyMesh } from "./body-mesh.js";
import { checkThat, checkWorld, withShape } from "./check.js";
import { type Triangles, trianglesOf, updateMatrices } from "./triangles.js";

type WithoutMesh<Options> = Omit<Options, keyof MeshOptions>;

export interface ClothFromMeshOptions extends Omit<WithoutMesh<MeshClothOptions>, "pinned"> {
  /** As for `addCloth`, or a test of each vertex, given its place in the scene. Default none. */
  pinned?: MeshClothOptions["pinned"] | ((point: Vector3, vertex: number) => boolean);
}

function readMesh(call: string, world: World, mesh: Mesh): Triangles {
  checkWorld(call, world);
  const isOne = mesh?.isMesh && !(mesh as InstancedMesh).isInstancedMesh;
  checkThat(isOne, `${call}: the second argument`, "one Mesh (in a loaded model, use getObjectByName)", mesh);
  updateMatrices(mesh);
  const { x, y, z } = world.origin;
  return trianglesOf([mesh], new Matrix4().makeTranslation(x, y, z));
}

/** The original is hidden by its layers, because `visible` would hide its children too, and those may be bones. */
function standIn<Body extends MeshBody>(original: Mesh, body: Body): BodyMesh<Body> {
  const drawn = new BodyMesh(body, original.material, { geometry: original.geometry });
  const { mask } = original.layers;
  drawn.layers.mask = mask;
  drawn.castShadow = original.castShadow;
  drawn.receiveShadow = original.receiveShadow;
  drawn.renderOrder = original.renderOrder;
  original.layers.disableAll();
  original.add(drawn);
  drawn.addEventListener("dispose", function restore() {
    drawn.removeEventListener("dispose", restore);
    original.remove(drawn);
    original.layers.mask = mask;
  });
  return drawn;
}

/** Makes cloth of a mesh, and draws it in the mesh's place until the result is disposed. Its `body` is the cloth. */
export function clothFromMesh(world: World, mesh: Mesh, options: ClothFromMeshOptions = {}): BodyMesh<MeshCloth> {
  const triangles = readMesh("clothFromMesh", world, mesh);
  const { positions } = triangles;
  const { origin } = world;
  const { pinned } = options;
  const flags =
    typeof pinned === "function"
      ? Array.from({ length: positions.length / 3 }, (_, vertex) =>
          Boolean(pinned(new Vector3().fromArray(positions, 3 * vertex).sub(origin), vertex)),
        )
      : pinned;
  return standIn(mesh, world.addCloth(withShape("clothFromMesh", { ...options, pinned: flags }, triangles)));
}

/** The same as `clothFromMesh`, for a closed mesh and `addSoftBody`. */
export function softBodyFromMesh(
  world: World,
  mesh: Mesh,
  options: WithoutMesh<SoftBodyOptions> = {},
): BodyMesh<SoftBody> {
  const triangles = readMesh("softBodyFromMesh", world, mesh);
  return standIn(mesh, world.addSoftBody(withShape("softBodyFromMesh", options, triangles)));
}

/** The same as `clothFromMesh`, for a closed mesh and `addBalloon`. */
export function balloonFromMesh(
  world: World,
  mesh: Mesh,
  options: WithoutMesh<BalloonOptions> = {},
): BodyMesh<Balloon> {
  const triangles = readMesh("balloonFromMesh", world, mesh);
  return standIn(mesh, world.addBalloon(withShape("balloonFromMesh", options, triangles)));
}
