import { type Errors, FRAME_SECONDS, type Layout, type Meter } from "./scene.js";

const REST_FRAMES = 30;

export const meanOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

export function combined(...meters: Meter[]): Meter {
  return {
    observe(positions, frame) {
      for (const meter of meters) meter.observe(positions, frame);
    },
    result: () => Object.assign({}, ...meters.map((meter) => meter.result())),
  };
}

/** How far from rest a run ends: the root mean square speed, averaged over its last frames. */
export function restMeter({ dimension }: Layout, frames: number): Meter {
  let before = new Float32Array();
  let sumOfSpeeds = 0;
  return {
    observe(positions, frame) {
      if (frame >= frames - REST_FRAMES) {
        const squares = positions.reduce((sum, value, i) => sum + (value - before[i]) ** 2, 0);
        sumOfSpeeds += Math.sqrt(squares / (positions.length / dimension)) / FRAME_SECONDS;
      }
      if (frame >= frames - REST_FRAMES - 1) before = positions.slice();
    },
    result: () => ({ "rms speed m/s": sumOfSpeeds / REST_FRAMES }),
  };
}

export function lastFrameMeter(frames: number, measure: (positions: Float32Array) => Errors): Meter {
  let last = new Float32Array();
  return {
    observe(positions, frame) {
      if (frame === frames - 1) last = positions.slice();
    },
    result: () => measure(last),
  };
}

/** The largest value that a measure takes in any frame. */
export function worstFrameMeter(name: string, measure: (positions: Float32Array) => number): Meter {
  let worst = 0;
  return {
    observe(positions) {
      worst = Math.max(worst, measure(positions));
    },
    result: () => ({ [name]: worst }),
  };
}
