// Where a heavy load is tied to a network, one light particle stands between the two. Each solver in turn would pull
// it right over to its own side, and the tie would stretch like rubber. So that particle is given a little of the
// load's mass on top of its own. The network then carries up to a twelfth more than the load weighs.
import type { Simulation } from "../state/simulation.js";
import { degreeOf, isJunction, isMovable, nextLink, otherEnd } from "./adjacency.js";
import { updateInertia } from "./edits.js";
import { isShared } from "./slots.js";

const LOAD_SHARE = 1 / 12;
/** Neighbours whose masses are within this factor are no load to each other. */
const EVEN = 2;

/** Follows a link away from `start` to the next junction, pin or loose end. Returns that, and adds up the mass. */
function follow(sim: Simulation, start: number, firstLink: number, load: { mass: number }): number {
  let link = firstLink;
  let particle = otherEnd(sim, link, start);
  while (particle !== start && isMovable(sim, particle)) {
    if (isJunction(sim, particle)) {
      load.mass += sim.particles.mass[particle] / degreeOf(sim, particle);
      break;
    }
    load.mass += sim.particles.mass[particle];
    const head = sim.particles.firstLink[particle];
    link = head === link ? nextLink(sim, head, particle) : head;
    if (!link) break;
    particle = otherEnd(sim, link, particle);
  }
  return particle;
}

function weigh(sim: Simulation, particle: number): void {
  const { particles } = sim;
  const load = { mass: 0 };
  const head = particles.firstLink[particle];
  if (isMovable(sim, particle) && isShared(sim, sim.links.group[head]) && isJunction(sim, particle)) {
    for (let link = head; link; link = nextLink(sim, link, particle)) follow(sim, particle, link, load);
  }
  const ballast = Math.fround(Math.max(0, LOAD_SHARE * load.mass - particles.mass[particle]));
  if (ballast === particles.ballast[particle]) return;
  particles.ballast[particle] = ballast;
  if (ballast > 0) sim.ballasted.add(particle);
  else sim.ballasted.delete(particle);
  updateInertia(sim, particle);
}

/** After a layout: `placed` are the links that are new in a network, `changed` the particles whose mass or pin is. */
export function updateBallast(sim: Simulation, placed: Iterable<number>, changed: readonly number[]): void {
  const { links, particles } = sim;
  const candidates = new Set(sim.ballasted);
  // Most links of a network join near equals at junctions, and are quickly passed over.
  for (const link of placed) {
    const a = links.a[link];
    const b = links.b[link];
    const isEven = particles.mass[a] <= EVEN * particles.mass[b] && particles.mass[b] <= EVEN * particles.mass[a];
    if (!isEven || isJunction(sim, a) !== isJunction(sim, b)) candidates.add(a).add(b);
  }
  for (const particle of changed) {
    candidates.add(particle);
    for (let link = particles.firstLink[particle]; link; link = nextLink(sim, link, particle)) {
      if (isShared(sim, links.group[link])) candidates.add(follow(sim, particle, link, { mass: 0 }));
    }
  }
  for (const particle of candidates) weigh(sim, particle);
}
