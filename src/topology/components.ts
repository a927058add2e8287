// Connected parts of the world. An immovable particle passes no force on, so it joins nothing.
import { KindFlag, ParticleFlag } from "../state/constants.js";
import type { Simulation } from "../state/simulation.js";
import { anglesAt, isMovable, linkAfter, linkBefore, nextLink, otherEnd, particlesOfAngle } from "./adjacency.js";

export interface Component {
  /** The movable ones. */
  particles: number[];
  links: number[];
  angles: number[];
  /** The most links that meet at one of its particles. */
  highestDegree: number;
}

/** Says whether to go through a constraint, given its group. */
export type Passage = (group: number, link: number) => boolean;

const MARKS = ParticleFlag.queued | ParticleFlag.visited;

/** A stiff rope does pass bending through a pin. Returns the particle on the far side, or else 0. */
function bendsBeyond(sim: Simulation, link: number, pin: number): number {
  const { links } = sim;
  if (!(sim.kinds.flags[links.kind[link]] & KindFlag.bendsExactly)) return 0;
  return links.a[link] === pin ? links.a[linkBefore(sim, link)] : links.b[linkAfter(sim, link)];
}

/** Everything that can be reached from `seeds`. `passes` is asked about a constraint at least once. */
export function flood(sim: Simulation, seeds: readonly number[], passes: Passage = () => true): Component {
  const { flags, firstLink, firstAngle } = sim.particles;
  const found: Component = { particles: [], links: [], angles: [], highestDegree: 0 };
  const enqueue = (particle: number): void => {
    if (flags[particle] & ParticleFlag.queued || !isMovable(sim, particle)) return;
    flags[particle] |= ParticleFlag.queued;
    found.particles.push(particle);
  };
  const isVisited = (particle: number): boolean => (flags[particle] & ParticleFlag.visited) !== 0;
  for (const seed of seeds) enqueue(seed);
  for (const particle of found.particles) {
    let degree = 0;
    for (let link = firstLink[particle]; link; link = nextLink(sim, link, particle), degree++) {
      const other = otherEnd(sim, link, particle);
      if (isVisited(other) || !passes(sim.links.group[link], link)) continue;
      found.links.push(link);
      enqueue(isMovable(sim, other) ? other : bendsBeyond(sim, link, other));
    }
    if (firstAngle[particle]) {
      for (const angle of anglesAt(sim, particle)) {
        const members = particlesOfAngle(sim, angle);
        if (members.some(isVisited) || !passes(sim.angles.group[angle], 0)) continue;
        found.angles.push(angle);
        members.forEach(enqueue);
      }
    }
    found.highestDegree = Math.max(found.highestDegree, degree);
    flags[particle] |= ParticleFlag.visited;
  }
  for (const particle of found.particles) flags[particle] &= ~MARKS;
  return found;
}
