export { SceneError } from "./scene/error.js";
export { type LoadedScene, loadScene } from "./scene/load.js";
export { checkScene, parseScene } from "./scene/read.js";
export { type SaveOptions, saveScene } from "./scene/save.js";
export type { Scene, Scene2D, Scene3D, Thing2D, Thing3D } from "./scene/schema.js";
export { stringifyScene } from "./scene/write.js";
