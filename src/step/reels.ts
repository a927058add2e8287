// Rest lengths that change. A steady change is real motion, spread over the substeps. A jump is not: it would fling
// the load, so the links settle to it instead.
import { distanceBetween } from "../math/vector.js";
import type { Simulation } from "../state/simulation.js";
import { replaceLink } from "../topology/edits.js";
import { payOut, windIn } from "../topology/ropes.js";
import { copyRest, isPlacedAsWeld } from "../topology/slots.js";
import { stirLink } from "../topology/stirring.js";
import { frameProgress } from "./frame.js";
import { isTouchAsleep } from "./sleep.js";

/** A link whose length changes by more than this share in one step has jumped. */
const LINK_JUMP = 0.25;
/** A reel gains speed at up to this many times gravity. */
const REEL_ACCELERATION = 8;
/** The first link of a reeled rope is kept between these shares of a segment. */
const SHORTEST = 0.5;
const LONGEST = 1.5;

/** Starts a change of length, for the kind's one link or for the rope that it is the first link of. */
export function reelTo(sim: Simulation, kind: number, present: number, length: number): void {
  const { kinds, reels } = sim;
  if (!kinds.reel[kind]) {
    const reel = reels.take(kind);
    kinds.reel[kind] = reel;
    reels.from[reel] = reels.reached[reel] = present;
  }
  reels.to[kinds.reel[kind]] = length;
  stirLink(sim, kinds.link[kind]);
}

export function beginReels(sim: Simulation): void {
  const { reels, kinds, links } = sim;
  const progress = frameProgress(sim);
  for (let reel = 1; reel < reels.count; reel++) {
    const kind = reels.kind[reel];
    if (!kind) continue;
    const link = kinds.link[kind];
    if (isTouchAsleep(sim, links.a[link], links.b[link])) continue;
    const demanded =
      progress === 1 ? reels.to[reel] : reels.from[reel] + progress * (reels.to[reel] - reels.from[reel]);
    reels.start[reel] = kinds.body[kind] ? links.rest[link] : reels.reached[reel];
    reels.goal[reel] = kinds.body[kind] ? links.rest[link] + demanded - reels.reached[reel] : demanded;
    reels.reached[reel] = demanded;
    if (kinds.body[kind]) planRope(sim, reel);
    else planLink(sim, reel);
    links.rest[link] = reels.start[reel];
    showRest(sim, link);
  }
}

function showRest(sim: Simulation, link: number): void {
  if (sim.links.group[link] > 0 && !isPlacedAsWeld(sim, link)) copyRest(sim, link);
}

function planLink(sim: Simulation, reel: number): void {
  const { start, goal } = sim.reels;
  const link = sim.kinds.link[sim.reels.kind[reel]];
  const jumped = Math.abs(goal[reel] - start[reel]) > LINK_JUMP * Math.max(goal[reel], start[reel]);
  if (!jumped && (goal[reel] === start[reel] || !isPlacedAsWeld(sim, link))) return;
  start[reel] = goal[reel];
  replaceLink(sim, link);
  sim.displacedLinks.push(link);
}

function planRope(sim: Simulation, reel: number): void {
  const { reels, settings } = sim;
  const kind = reels.kind[reel];
  const body = sim.kinds.body[kind];
  const timeStep = settings.timeStep[0];
  let gravitySquared = 0;
  for (let axis = 0; axis < sim.dimension; axis++) gravitySquared += settings.gravity[axis] * settings.gravity[axis];
  const demanded = reels.start[reel] - reels.goal[reel];
  const fastest =
    gravitySquared > 0 ? reels.speed[reel] + REEL_ACCELERATION * Math.sqrt(gravitySquared) * timeStep : Infinity;
  const hauled = Math.min(demanded, fastest * timeStep);
  reels.speed[reel] = Math.max(0, hauled / timeStep);
  if (hauled < demanded) sim.displacedLinks.push(sim.kinds.link[kind]);
  const shortfall = SHORTEST * sim.bodies.segmentLength[body] - reels.goal[reel];
  if (demanded > 0 && shortfall > 0) {
    const gained = windIn(sim, body, shortfall);
    reels.goal[reel] = Math.max(
      reels.goal[reel] + gained,
      Math.min(reels.reached[reel], sim.bodies.segmentLength[body]) / 1e3,
    );
  }
  reels.start[reel] = reels.goal[reel] + hauled;
}

/** `substep` counts from 1. */
export function turnReels(sim: Simulation, substep: number): void {
  const { reels, links } = sim;
  for (let reel = 1; reel < reels.count; reel++) {
    if (reels.goal[reel] === reels.start[reel]) continue;
    const link = sim.kinds.link[reels.kind[reel]];
    links.rest[link] =
      reels.start[reel] + ((reels.goal[reel] - reels.start[reel]) * substep) / sim.settings.substeps[0];
    showRest(sim, link);
  }
}

export function endReels(sim: Simulation): void {
  const { reels, kinds, links } = sim;
  for (let reel = 1; reel < reels.count; reel++) {
    const kind = reels.kind[reel];
    if (!kind) continue;
    const link = kinds.link[kind];
    const body = kinds.body[kind];
    const segment = body ? sim.bodies.segmentLength[body] : Infinity;
    const drawn = Math.min(
      links.rest[link],
      distanceBetween(sim.particles.position, links.a[link], links.b[link], sim.dimension),
    );
    if (drawn > LONGEST * segment) payOut(sim, body, Math.floor(drawn / segment - SHORTEST));
    const isDone = reels.start[reel] === reels.goal[reel] && reels.reached[reel] === reels.to[reel];
    if (isDone && links.rest[link] <= LONGEST * segment) {
      kinds.reel[kind] = 0;
      reels.release(reel);
    }
  }
}
