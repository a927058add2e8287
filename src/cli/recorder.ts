import type { Loaded } from "./open-scene.js";
import type { Write } from "./output-file.js";

export interface RunOptions {
  seconds: number;
  out?: string;
  fps?: number;
  width: number;
  height?: number;
  names?: boolean;
}

/** One run, as an output format sees it. */
export interface Job {
  loaded: Loaded;
  /** Makes the same world again, at its start. */
  load(): Loaded;
  steps: number;
  options: RunOptions;
  write: Write;
}

export interface Recorder {
  /** Before the first step, with 0, and after each. */
  record?(step: number): void;
  finish?(): void;
}

/** The whole number of steps that is nearest to a frame. */
export const stepsPerFrame = (timeStep: number, fps: number): number => Math.max(1, Math.round(1 / (fps * timeStep)));
