// Chooses a solver for whatever edits have left without one.
//
// - A plain chain becomes one strand, and is solved exactly.
// - A structure with few loops (a tree, a ladder, a ragdoll, a stiff rope) becomes one assembly, also exact.
// - The rest is a network: strands that cross, solved one colour after another.
import { BodyType, KindFlag } from "../state/constants.js";
import type { Simulation } from "../state/simulation.js";
import { isJunction, isMovable, linksAt, otherEnd, particlesOfAngle } from "./adjacency.js";
import { type Constraints, placeAssembly } from "./assemblies.js";
import { updateBallast } from "./ballast.js";
import { type Component, flood } from "./components.js";
import { putTautGroupsFirst, writeSchedule } from "./schedule.js";
import { dissolveGroup, isShared, unplaceLink } from "./slots.js";
import { packStrands, type Strand, TAKEN, traceStrand } from "./strands.js";

/** A network with more links than this is never laid out afresh: what is added to it just joins in. */
const SMALL_NETWORK = 1500;
/** The work that an assembly may take, for each particle. A ladder takes 4, a braced one 9. */
const WORK_PER_PARTICLE = 12;
/** Crossing strands stretch under a load far heavier than their particles, which is worth this much more work. */
const WORK_FOR_HEAVY_LOAD = 8000;
const HEAVY_LOAD = 30;
/** A rigid link this much shorter than its longest neighbour is solved as having no length. */
const WELD_SHARE = 1e-4;

/** Returns whether there was anything to place. */
export function layOut(sim: Simulation): boolean {
  const anyUnplaced = sim.unplacedLinks.length + sim.unplacedAngles.length + sim.changedParticles.length > 0;
  if (anyUnplaced) placeAll(sim);
  if (sim.scheduleIsStale) writeSchedule(sim);
  putTautGroupsFirst(sim);
  return anyUnplaced;
}

function placeAll(sim: Simulation): void {
  const { links, angles, unplacedLinks, unplacedAngles } = sim;
  const strands: Strand[] = [];
  const network: number[] = [];
  const place = (seeds: number[]): void => {
    if (seeds.some((particle) => isMovable(sim, particle))) placeComponent(sim, seeds, strands, network);
  };
  for (const particle of sim.changedParticles) {
    const link = sim.particles.firstLink[particle];
    if (
      isShared(sim, links.group[link]) &&
      sim.particles.mass[particle] > HEAVY_LOAD * sim.particles.mass[otherEnd(sim, link, particle)]
    )
      place([particle]);
  }
  // Taking a component can dissolve groups, which adds to both lists.
  for (let i = 0, j = 0; i < unplacedLinks.length || j < unplacedAngles.length; ) {
    if (i < unplacedLinks.length) {
      const link = unplacedLinks[i++];
      if (links.kind[link] && links.group[link] === 0) place([links.a[link], links.b[link]]);
    } else {
      const angle = unplacedAngles[j++];
      if (angles.serial[angle] && angles.group[angle] === 0) place(particlesOfAngle(sim, angle));
    }
  }
  unplacedLinks.length = 0;
  unplacedAngles.length = 0;
  // In the order of their making, the rows, columns and diagonals of a grid each fall into one colour.
  const placed = new Int32Array(network).sort();
  for (const link of placed) {
    if (links.group[link] === TAKEN) strands.push(traceStrand(sim, link, true));
  }
  packStrands(sim, strands);
  updateBallast(sim, placed, sim.changedParticles.splice(0));
}

function placeComponent(sim: Simulation, seeds: number[], strands: Strand[], network: number[]): void {
  const { links, kinds } = sim;
  let allowance = SMALL_NETWORK;
  const inNetwork = (group: number): boolean => group < 0 || isShared(sim, group);
  let component = flood(sim, seeds, (group) => !inNetwork(group) || --allowance >= 0);
  const isWhole = allowance >= 0;
  if (!isWhole) component = flood(sim, seeds, (group) => !inNetwork(group));
  take(sim, component);

  const longest = component.links.reduce((most, link) => Math.max(most, links.rest[link]), 0);
  const isWeld = (link: number): boolean =>
    links.rest[link] <= WELD_SHARE * longest && kinds.stiffness[links.kind[link]] === Infinity;
  const needsAssembly = (link: number): boolean =>
    isWeld(link) || (kinds.flags[links.kind[link]] & KindFlag.bendsExactly) !== 0;

  // A skin carries no heavy load of its own, and is cheapest as strands.
  const isSkin = component.particles.every(
    (particle) => sim.bodies.type[sim.particles.body[particle]] === BodyType.solid,
  );
  if (isWhole && isChain(sim, component) && !component.links.some(needsAssembly)) {
    strands.push(traceStrand(sim, component.links[0], false));
  } else if (
    !(
      isWhole &&
      !isSkin &&
      hasFewLoops(sim, component) &&
      placeAssembly(sim, component, isWeld, budgetFor(sim, component), false)
    )
  ) {
    const lines = withTheirLines(sim, component.links.filter(needsAssembly));
    const links = component.links.filter((link) => lines.has(link));
    placeInParts(sim, { links, angles: component.angles }, isWeld);
    for (const link of component.links) network.push(link);
  }
}

/** Adds the rest of each plain chain that these links are in. Solved apart from its ties, a light rope would stretch. */
function withTheirLines(sim: Simulation, seeds: number[]): Set<number> {
  const found = new Set(seeds);
  for (const link of found) {
    for (const particle of [sim.links.a[link], sim.links.b[link]]) {
      if (!isMovable(sim, particle) || isJunction(sim, particle)) continue;
      for (const next of linksAt(sim, particle)) if (sim.links.group[next] === TAKEN) found.add(next);
    }
  }
  return found;
}

function take(sim: Simulation, component: Component): void {
  for (const angle of component.angles) if (sim.angles.group[angle]) dissolveGroup(sim, sim.angles.group[angle]);
  for (const link of component.links) {
    unplaceLink(sim, link);
    sim.links.group[link] = TAKEN;
  }
}

function isChain(sim: Simulation, { links, angles, highestDegree, particles }: Component): boolean {
  if (angles.length > 0 || highestDegree > 2) return false;
  const endsAtPin = (link: number): boolean => !isMovable(sim, sim.links.a[link]) || !isMovable(sim, sim.links.b[link]);
  return links.length < particles.length || links.some(endsAtPin);
}

/** Spares a large cloth the search for an order that it cannot have. */
function hasFewLoops(sim: Simulation, { links, particles }: Component): boolean {
  let loops = -particles.length;
  return links.every(
    (link) => !isMovable(sim, sim.links.a[link]) || !isMovable(sim, sim.links.b[link]) || ++loops <= SMALL_NETWORK / 2,
  );
}

function budgetFor(sim: Simulation, { particles }: Component): number {
  let lightest = Infinity;
  let heaviest = 0;
  for (const particle of particles) {
    lightest = Math.min(lightest, sim.particles.mass[particle]);
    heaviest = Math.max(heaviest, sim.particles.mass[particle]);
  }
  return WORK_PER_PARTICLE * particles.length + (heaviest > HEAVY_LOAD * lightest ? WORK_FOR_HEAVY_LOAD : 0);
}

/** Constraints in a network that strands cannot hold take their turn as assemblies, halved until they are cheap. */
function placeInParts(sim: Simulation, { links, angles }: Constraints, isWeld: (link: number) => boolean): void {
  const count = links.length + angles.length;
  if (count === 0 || placeAssembly(sim, { links, angles }, isWeld, WORK_PER_PARTICLE * count, true)) return;
  const linkHalf = links.length >> 1;
  const angleHalf = (angles.length + 1) >> 1;
  placeInParts(sim, { links: links.slice(0, linkHalf), angles: angles.slice(0, angleHalf) }, isWeld);
  placeInParts(sim, { links: links.slice(linkHalf), angles: angles.slice(angleHalf) }, isWeld);
}
