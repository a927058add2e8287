import type Phaser from "phaser";
import type { World } from "../../2d.js";
import { CameraHands } from "../shared/camera-hands.js";
import { checkFlatWorld, checkOptionNames, checkPositive, refuse } from "../shared/checks.js";
import { reachInPixels } from "../shared/hands.js";
import { checkScene } from "./scene.js";

export interface PointerDragOptions {
  /** The camera that shows the world. Default the scene's main one. */
  camera?: Phaser.Cameras.Scene2D.Camera;
  /** How near a press must be, in CSS pixels. Default 20, or 36 for a finger. */
  reach?: number;
}

type Pointer = Phaser.Input.Pointer;

/** Lets the left button and the scene's touch pointers drag a world's things, however the camera moves. */
export class PointerDrag {
  /** While it is false, a press takes hold of nothing. */
  enabled = true;
  readonly #hands: CameraHands;
  readonly #listeners: [emitter: Phaser.Events.EventEmitter, event: string, listener: (pointer: Pointer) => void][];

  constructor(scene: Phaser.Scene, world: World, options: PointerDragOptions = {}) {
    checkScene("PointerDrag", scene);
    checkFlatWorld("PointerDrag", world);
    checkOptionNames("PointerDrag", options, ["camera", "reach"]);
    const { camera, reach } = options;
    if (camera !== undefined && !camera?.getWorldPoint) refuse("PointerDrag: camera", "a Camera", camera);
    checkPositive("PointerDrag: reach", reach);

    const { input, events, cameras, scale } = scene.sys as Phaser.Scenes.Systems & Pick<Phaser.Scene, "input">;
    const hands = new CameraHands(world, ({ x, y }) => (camera ?? cameras.main).getWorldPoint(x, y));
    const press = (pointer: Pointer): void => {
      const pixels = reach ?? reachInPixels(pointer.wasTouch ? "touch" : "mouse");
      if (this.enabled && (pointer.wasTouch || pointer.button === 0))
        hands.press(pointer.id, pointer, pixels * scale.displayScale.x);
    };
    // Asked for, and not listened to, because a game object under the pointer can stop its events.
    const followPointers = (): void => {
      if (!hands.isHolding) return;
      for (const pointer of input.manager.pointers) {
        if (pointer.primaryDown) hands.move(pointer.id, pointer);
        else hands.release(pointer.id);
      }
    };
    this.#hands = hands;
    this.#listeners = [
      [input, "pointerdown", press],
      [events, "preupdate", followPointers],
      [events, "shutdown", () => this.destroy()],
      [events, "destroy", () => this.destroy()],
      [events, "pause", () => hands.releaseAll()],
      [events, "sleep", () => hands.releaseAll()],
    ];
    for (const [emitter, event, listener] of this.#listeners) emitter.on(event, listener);
  }

  /** Whether a pointer holds something. Have your own panning wait while it does. */
  get isDragging(): boolean {
    return this.#hands.isHolding;
  }

  /** Lets go and stops listening. The scene's shutdown does this too. */
  destroy(): void {
    for (const [emitter, event, listener] of this.#listeners) emitter.off(event, listener);
    this.#hands.releaseAll();
  }
}
