import type { AnyWorld } from "../scene/engine.js";

export interface Summary extends ReturnType<typeof countsOf> {
  dimension: number;
  seconds: number;
  steps: number;
  /** Of stepping alone. */
  millisecondsPerStep: number;
  /** The highest `world.worstStretch` after any step. */
  worstStretch: number;
  /** Bodies and lone particles whose motion ceased to be finite. */
  frozen: number;
  hash: string;
}

export function countsOf({ bodies, particles, links, colliders }: AnyWorld) {
  const counts = {
    bodies: bodies.length,
    particles: particles.length,
    links: links.length,
    colliders: colliders.length,
  };
  for (const body of bodies) {
    counts.particles += body.count;
    counts.links += body.tensions.length;
  }
  return counts;
}

export function summaryText(summary: Summary): string {
  const { dimension, seconds, steps, bodies, particles, links, colliders, frozen, hash } = summary;
  return Object.entries({
    simulated: `${Number(seconds.toPrecision(9))} s in ${dimension}D`,
    steps,
    bodies,
    particles,
    links,
    colliders,
    "time a step": `${summary.millisecondsPerStep.toFixed(3)} ms`,
    "worst stretch": `${(100 * summary.worstStretch).toFixed(3)}%`,
    ...(frozen > 0 && { frozen: `${frozen}, whose motion ceased to be finite` }),
    hash,
  })
    .map(([label, value]) => `${label.padEnd(15)}${value}`)
    .join("\n");
}
