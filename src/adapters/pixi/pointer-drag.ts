import { type Application, type Container, Point } from "pixi.js";
import type { World } from "../../2d.js";
import { CameraHands } from "../shared/camera-hands.js";
import { checkFlatWorld, checkOptionNames, checkPositive, refuse } from "../shared/checks.js";
import { reachInPixels } from "../shared/hands.js";
import { listenToPointers } from "../shared/pointer-events.js";

export interface PointerDragOptions {
  /** The application whose pointer it follows. */
  app: Pick<Application, "renderer" | "stage">;
  /** The world to drag things in. */
  world: World;
  /** The container whose coordinates are the world's, which your camera moves. Default `app.stage`. */
  container?: Container;
  /** How near a press must be, in CSS pixels. Default 20, or 36 for a finger. */
  reach?: number;
}

/** Lets the left button and any number of fingers drag a world's things, wherever the container is moved. */
export class PointerDrag {
  /** While it is false, a press takes hold of nothing. */
  enabled = true;
  readonly #hands: CameraHands;
  readonly #listening = new AbortController();

  constructor(options: PointerDragOptions) {
    checkOptionNames("PointerDrag", options, ["app", "world", "container", "reach"]);
    const { app, world, container = app?.stage, reach } = options;
    if (!app?.renderer?.events) refuse("PointerDrag: app", "an Application (await app.init first)", app);
    checkFlatWorld("PointerDrag", world);
    if (!container?.toLocal) refuse("PointerDrag: container", "a Container", container);
    checkPositive("PointerDrag: reach", reach);

    const { events, runners } = app.renderer;
    const { signal } = this.#listening;
    const hands = new CameraHands(world, ({ x, y }) => {
      const point = new Point();
      events.mapPositionToPoint(point, x, y);
      return container.toLocal(point);
    });
    this.#hands = hands;
    // The canvas's own events, because Pixi's reach only what has been made interactive. Their x and y are the client's.
    listenToPointers(
      events.domElement,
      {
        press: (event) =>
          this.enabled &&
          event.button === 0 &&
          hands.press(event.pointerId, event, reach ?? reachInPixels(event.pointerType)),
        move: (event) => hands.move(event.pointerId, event),
        lift: (id) => hands.release(id),
      },
      signal,
    );
    const everyFrame = { prerender: () => hands.followCamera() };
    const destroy = (): void => this.destroy();
    runners.prerender.add(everyFrame);
    container.once("destroyed", destroy);
    signal.addEventListener("abort", () => {
      if (runners.prerender.items) runners.prerender.remove(everyFrame);
      container.off("destroyed", destroy);
    });
  }

  /** Whether a pointer holds something. Have your own panning wait while it does. */
  get isDragging(): boolean {
    return this.#hands.isHolding;
  }

  /** Lets go and stops listening. Destroying the container, or the application, does this too. */
  destroy(): void {
    this.#listening.abort();
    this.#hands.releaseAll();
  }
}
