import { distance, linksOf } from "./layout.js";
import type { Layout, Meter } from "./scene.js";

const SAMPLED_FRAMES = 120;

/** Each frame's mean and worst link strain, averaged over the last frames. */
export function strainMeter(layout: Layout, frames: number): Meter {
  const links = linksOf(layout);
  let sumOfMeans = 0;
  let sumOfMaxima = 0;
  return {
    observe(positions, frame) {
      if (frame < frames - SAMPLED_FRAMES) return;
      let sum = 0;
      let max = 0;
      for (const { a, b, restLength } of links) {
        const strain = Math.abs(distance(positions, layout.dimension, a, b) / restLength - 1);
        sum += strain;
        max = Math.max(max, strain);
      }
      sumOfMeans += sum / links.length;
      sumOfMaxima += max;
    },
    result: () => ({
      "mean strain %": (100 * sumOfMeans) / SAMPLED_FRAMES,
      "max strain %": (100 * sumOfMaxima) / SAMPLED_FRAMES,
    }),
  };
}
