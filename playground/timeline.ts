import type { Play } from "../scenes/index.js";
import { energyOf } from "./energy.js";
import type { AnyWorld } from "./stage/stage.js";

/** Simulated seconds between moments, less a little for rounding. */
const INTERVAL = 0.049;
const MOST_MOMENTS = 300;
const MOST_BYTES = 96e6;

export interface Moment {
  time: number;
  /** Milliseconds: the mean since the moment before. */
  stepTime: number;
  kinetic: number;
  energy: number;
  snapshot: Uint8Array;
  memory: Play<AnyWorld>["memory"];
}

/** Runs a scene, and keeps its recent past to go back to. */
export class Timeline {
  readonly moments: Moment[] = [];
  /** Of the latest moment that is not in the world's future. */
  index = -1;
  #spent = { milliseconds: 0, steps: 0 };
  /** The world's hash when it was last at a moment, if it has not run since. */
  #hash: string | undefined;

  constructor(private readonly play: Play<AnyWorld>) {
    this.#record();
  }

  /** Going on from an earlier moment gives up those after it. */
  advance(seconds: number): void {
    const { world } = this.play;
    this.play.update?.(seconds);
    const start = performance.now();
    this.#spent.steps += world.advance(seconds);
    this.#spent.milliseconds += performance.now() - start;
    this.#hash = undefined;
    this.moments.length = this.index + 1;
    if (world.time >= this.moments[this.index].time + INTERVAL) this.#record();
  }

  /** Makes a moment of the world as it is, unless it is at one already. So scrubbing loses no edit. */
  keep(): void {
    const hash = this.play.world.hash();
    if (hash !== this.#hash) this.#record();
    this.#hash = hash;
  }

  seek(index: number): void {
    const { world, memory } = this.play;
    this.index = Math.max(0, Math.min(this.moments.length - 1, index));
    world.restore(this.moments[this.index].snapshot);
    // The hand that held them is not there now.
    for (const grab of world.grabs) grab.release();
    Object.assign(memory ?? {}, this.moments[this.index].memory);
    this.#hash = world.hash();
  }

  #record(): void {
    const { moments, play } = this;
    const { world } = play;
    const { milliseconds, steps } = this.#spent;
    const stepTime = steps > 0 ? milliseconds / steps : (moments[this.index]?.stepTime ?? 0);
    moments.length = this.index + 1;
    let bytes = moments.reduce((sum, { snapshot }) => sum + snapshot.buffer.byteLength, 0);
    let reused: Uint8Array | undefined;
    while (moments.length >= MOST_MOMENTS || bytes > MOST_BYTES) {
      reused = (moments.shift() as Moment).snapshot;
      bytes -= reused.buffer.byteLength;
    }
    moments.push({
      time: world.time,
      stepTime,
      ...energyOf(world),
      snapshot: world.snapshot(reused),
      memory: { ...play.memory },
    });
    this.index = moments.length - 1;
    this.#spent = { milliseconds: 0, steps: 0 };
  }
}
