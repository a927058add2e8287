import type { Overlay } from "./stage/overlays.js";
import type { Stage } from "./stage/stage.js";
import { Timeline } from "./timeline.js";

const SLOW_MOTION = 0.2;

/** What is playing, and how. */
export class Player {
  /** These two are set by the first `show`. */
  stage!: Stage;
  timeline!: Timeline;
  isSlow = false;
  readonly overlays = new Set<Overlay>();
  #isPaused = false;

  get isPaused(): boolean {
    return this.#isPaused;
  }

  set isPaused(value: boolean) {
    if (value) this.timeline.keep();
    this.#isPaused = value;
  }

  /** The last stage lets go of the canvas before the next is built. */
  show(build: () => Stage): void {
    this.stage?.dispose();
    this.stage = build();
    this.timeline = new Timeline(this.stage.play);
  }

  /** Runs for this much real time, unless it is paused. */
  advance(seconds: number): void {
    if (!this.#isPaused && seconds > 0) this.timeline.advance(this.isSlow ? SLOW_MOTION * seconds : seconds);
  }

  step(): void {
    this.timeline.advance(this.stage.world.timeStep);
    this.isPaused = true;
  }

  /** Pauses, and goes to one of the timeline's moments: by default, the one before. */
  seek(index?: number): void {
    this.isPaused = true;
    this.timeline.seek(index ?? this.timeline.index - 1);
  }
}
