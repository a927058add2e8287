export { BodyLines } from "./three/body-lines.js";
export { BodyMesh, type BodyMeshOptions } from "./three/body-mesh.js";
export { balloonFromMesh, type ClothFromMeshOptions, clothFromMesh, softBodyFromMesh } from "./three/from-mesh.js";
export {
  type ColliderFromObjectOptions,
  colliderFromObject,
  type FittedShape,
  type RigidFromObjectOptions,
  rigidFromObject,
} from "./three/from-object.js";
export { GrabControls, type GrabControlsEventMap, type GrabControlsOptions } from "./three/grab-controls.js";
export { ObjectDriver } from "./three/object-driver.js";
export { ObjectFollower } from "./three/object-follower.js";
export { ParticleMesh, type ParticleMeshOptions } from "./three/particle-mesh.js";
export type { OffsetOptions } from "./three/pose.js";
export type { RopeLineOptions } from "./three/rope-curves.js";
export { RopeLine } from "./three/rope-line.js";
export { RopeMesh, type RopeMeshOptions } from "./three/rope-mesh.js";
export { type PerParticle, SkinFollower, type SkinFollowerOptions } from "./three/skin-follower.js";
