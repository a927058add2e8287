import type Phaser from "phaser";
import { refuse } from "../shared/checks.js";

export function checkScene(call: string, scene: Phaser.Scene): void {
  if (!scene?.sys?.events) refuse(`${call}: scene`, "a Scene that has started (call this in create, or later)", scene);
}

/** Runs a job after the scene's `update` and before its cameras, until the object is destroyed or it is stopped. */
export function beforeEachRender(object: Phaser.GameObjects.GameObject, job: () => void): () => void {
  const { events } = object.scene.sys;
  const stop = (): void => {
    events.off("prerender", job).off("shutdown", stop);
    object.off("destroy", stop);
  };
  events.on("prerender", job).once("shutdown", stop);
  object.once("destroy", stop);
  return stop;
}
