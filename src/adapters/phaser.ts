// Only Phaser's types are imported, so this works with whichever copy made the scene: 3 or 4, bundled or a script tag.
export { addBodyMesh, type BodyMesh, type BodyMeshOptions } from "./phaser/body-mesh.js";
export { follow } from "./phaser/follow.js";
export { PointerDrag, type PointerDragOptions } from "./phaser/pointer-drag.js";
export { TilemapCollider, type TilemapColliderOptions } from "./phaser/tilemap-collider.js";
export type { TextureOptions } from "./shared/mesh-of.js";
export type { FollowOptions } from "./shared/sprite-follower.js";
