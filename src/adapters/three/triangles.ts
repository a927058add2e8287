// Reading the triangles of three's objects, as they are drawn now: morphed, skinned and instanced.
import { type InstancedMesh, Matrix4, type Mesh, type Object3D, type SkinnedMesh, Vector3 } from "three";

export interface Triangles {
  positions: number[];
  indices: number[];
}

export const isMesh = (object: Object3D): object is Mesh => (object as Mesh).isMesh === true;
export const isSkinned = (object: Object3D): object is SkinnedMesh => (object as SkinnedMesh).isSkinnedMesh === true;

/** Three brings matrices up to date only when it renders. Bones may be anywhere in the scene. */
export function updateMatrices(object: Object3D): void {
  object.updateWorldMatrix(true, false);
  // Unlike `updateWorldMatrix`, this also refreshes a skin's `bindMatrixInverse`.
  object.updateMatrixWorld(true);
  object.traverse((each) => {
    if (isSkinned(each)) for (const bone of each.skeleton.bones) bone.updateWorldMatrix(true, false);
  });
}

function append({ positions, indices }: Triangles, mesh: Mesh, matrix: Matrix4): void {
  const { index, attributes } = mesh.geometry;
  const count = attributes.position?.count ?? 0;
  const first = positions.length / 3;
  const point = new Vector3();
  for (let vertex = 0; vertex < count; vertex++) {
    mesh.getVertexPosition(vertex, point).applyMatrix4(matrix);
    positions.push(point.x, point.y, point.z);
  }
  // A mirror turns triangles inside out.
  const order = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
  for (let at = 0; at + 2 < (index?.count ?? count); at += 3)
    for (const corner of order) indices.push(first + (index ? index.getX(at + corner) : at + corner));
}

/** `frame` takes the scene's coordinates to those that are wanted. The meshes' matrices must be up to date. */
export function trianglesOf(meshes: Mesh[], frame: Matrix4): Triangles {
  const triangles: Triangles = { positions: [], indices: [] };
  for (const mesh of meshes) {
    const matrix = frame.clone().multiply(mesh.matrixWorld);
    const { isInstancedMesh, instanceMatrix, count } = mesh as InstancedMesh;
    if (!isInstancedMesh) append(triangles, mesh, matrix);
    for (let i = 0; isInstancedMesh && i < count; i++)
      append(triangles, mesh, new Matrix4().fromArray(instanceMatrix.array, 16 * i).premultiply(matrix));
  }
  return triangles;
}

/** The object, if it is a mesh, and all the meshes below it. */
export function meshesIn(object: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  object.traverse((each) => {
    if (isMesh(each)) meshes.push(each);
  });
  return meshes;
}
