import { distanceBetween } from "../math/vector.js";
import type { Simulation } from "../state/simulation.js";

export function worstStretch({ links, kinds, particles, dimension }: Simulation): number {
  let worst = 1;
  for (let link = 1; link < links.count; link++) {
    const kind = links.kind[link];
    if (kind && kinds.stiffness[kind] === Infinity && links.rest[link] > 0)
      worst = Math.max(
        worst,
        distanceBetween(particles.position, links.a[link], links.b[link], dimension) / links.rest[link],
      );
  }
  return worst - 1;
}
