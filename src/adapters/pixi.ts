export { BodyMesh, type BodyMeshOptions } from "./pixi/body-mesh.js";
export { follow } from "./pixi/follow.js";
export { PointerDrag, type PointerDragOptions } from "./pixi/pointer-drag.js";
export type { TextureOptions } from "./shared/mesh-of.js";
export type { FollowOptions } from "./shared/sprite-follower.js";
