// A rigid body's particles are, in order: its visible points, its middle, its core, and any points made for ties.
import { between, IDENTITY, type Quaternion, rotate } from "../math/rotation.js";
import { cross, dot, minus, norm, type Point, plus, readPoint, times, writePoint } from "../math/vector.js";
import { ParticleFlag, RigidFrame } from "../state/constants.js";
import { allocate, free } from "../state/heap.js";
import type { Simulation } from "../state/simulation.js";
import { particlesOf } from "./bodies.js";
import { updateInertia } from "./edits.js";
import { stirHinge } from "./stirring.js";

/** The mass of a point of the core or for a tie, as a share of a visible point's. */
const HIDDEN_WEIGHT = 0.05;
const BALL_TIE_WEIGHT = 1e-3;
/** The most of the mass that is not at the middle. */
const MOST_SPREAD = 0.98;
/** A particle that is this share of the body's size out of place has been put there. */
const MOVED = 1e-3;

export interface Pose {
  position: Point;
  rotation: Quaternion;
}

/** Where each particle is in the body's own frame, from its centre of mass. */
export function restOf(sim: Simulation, rigid: number, seat: number): Point {
  const at = 4 * sim.rigids.frame[rigid] + RigidFrame.rest / 4 + 4 * seat;
  const floats = sim.store.heapFloats;
  return sim.dimension === 2 ? [floats[at], floats[at + 1]] : [floats[at], floats[at + 1], floats[at + 2]];
}

/** Gives the body a shape, and shares out its mass so that its centre and its inertia are those of the solid. */
export function setShape(sim: Simulation, rigid: number, rests: Point[], { position, rotation }: Pose): void {
  const { rigids, particles } = sim;
  const middle = rigids.middle[rigid];
  const weights = rests.map((_, seat): number =>
    seat === middle ? 0 : seat < (middle || rigids.firstPoint[rigid]) ? 1 : middle ? HIDDEN_WEIGHT : BALL_TIE_WEIGHT,
  );
  const total = weights.reduce((sum, weight) => sum + weight);
  const mean = times(rests.map((rest, seat) => times(rest, weights[seat])).reduce(plus), 1 / total);
  const squares = rests.reduce((sum, rest, seat) => sum + weights[seat] * dot(rest, rest), 0) / total;
  // The middle stands off centre to balance the others, and so adds inertia of its own: a quadratic in their share.
  const [a, b, c] = [squares - dot(mean, mean), squares + rigids.spread[rigid], rigids.spread[rigid]];
  const share = Math.min(MOST_SPREAD, (2 * c) / (b + Math.sqrt(Math.max(0, b * b - 4 * a * c))));
  // A ball is round its middle, which therefore stays where it is.
  if (middle > 0) rests[middle] = times(mean, -share / (1 - share));

  free(sim, rigids.frame[rigid]);
  const frame = allocate(sim, RigidFrame.rest / 4 + 4 * rests.length);
  rigids.frame[rigid] = frame;
  sim.store.heapFloats.set(rotation, 4 * frame + RigidFrame.rotation / 4);
  const members = particlesOf(sim, rigids.body[rigid]);
  const mass = sim.bodies.particleMass[rigids.body[rigid]];
  members.forEach((particle, seat) => {
    sim.store.heapFloats.set(rests[seat], 4 * frame + RigidFrame.rest / 4 + 4 * seat);
    writePoint(particles.position, particle, plus(position, rotate(rotation, rests[seat])));
    particles.mass[particle] = mass * (seat === middle ? 1 - share : (share * weights[seat]) / total);
    particles.flags[particle] |= ParticleFlag.inFace | ParticleFlag.fresh;
    updateInertia(sim, particle);
  });
}

/** From three points of its core, which no one else moves. `positionOf` is given a particle. */
export function poseOf(sim: Simulation, rigid: number, positionOf: (particle: number) => Point): Pose {
  const { rigids } = sim;
  const members = 4 * sim.bodies.particles[rigids.body[rigid]];
  const restAt = (mark: number): Point => restOf(sim, rigid, rigids.landmarks[4 * rigid + mark]);
  const pointAt = (mark: number): Point => positionOf(sim.heap.words[members + rigids.landmarks[4 * rigid + mark]]);
  const rest = restAt(0);
  const point = pointAt(0);
  const found = between(
    minus(restAt(1), rest),
    minus(restAt(2), rest),
    minus(pointAt(1), point),
    minus(pointAt(2), point),
  );
  // A ball's points can be put in one place.
  const rotation = Number.isFinite(found[3]) ? found : IDENTITY;
  return { position: minus(point, rotate(rotation, rest)), rotation };
}

/** Chooses three points of the core that are far from being in line. */
export function findLandmarks(sim: Simulation, rigid: number, rests: Point[]): void {
  const first = sim.rigids.middle[rigid] + 1;
  const spans = rests.slice(first).map((rest) => [...minus(rest, rests[first]), 0].slice(0, 3));
  const best = (measure: (span: Point) => number): number =>
    spans.reduce((top, span, i) => (measure(span) > measure(spans[top]) ? i : top), 0);
  const far = best(norm);
  sim.rigids.landmarks.set([first, first + far, first + best((span) => norm(cross(span, spans[far])))], 4 * rigid);
}

/** After edits. A body follows any one of its particles that has been put somewhere else. */
export function refreshRigids(sim: Simulation): void {
  const { rigids, particles, dimension } = sim;
  sim.search.rigidEnd[0] = rigids.count;
  sim.search.hingeEnd[0] = sim.hinges.count;
  const positionOf = (particle: number): Point => readPoint(particles.position, particle, dimension);
  for (let rigid = 1; rigid < rigids.count; rigid++) {
    const members = rigids.body[rigid] ? particlesOf(sim, rigids.body[rigid]) : undefined;
    if (!members?.some((particle) => particles.flags[particle] & ParticleFlag.fresh)) continue;
    rigids.ties[rigid] = members.filter((particle) => particles.firstLink[particle]).length;
    const { position, rotation } = poseOf(sim, rigid, positionOf);
    sim.store.heapFloats.set(rotation, 4 * rigids.frame[rigid] + RigidFrame.rotation / 4);
    const places = [...members].map((_, seat) => plus(position, rotate(rotation, restOf(sim, rigid, seat))));
    const shift = places
      .map((place, seat) => minus(positionOf(members[seat]), place))
      .reduce((a, b) => (norm(a) > norm(b) ? a : b));
    if (norm(shift) < MOVED * rigids.extent[rigid]) continue;
    members.forEach((particle, seat) => {
      writePoint(particles.position, particle, plus(places[seat], shift));
      particles.flags[particle] |= ParticleFlag.fresh;
    });
  }
}

export function removeHinge(sim: Simulation, hinge: number): void {
  stirHinge(sim, hinge);
  sim.hinges.release(hinge);
  sim.searchedVersion = -1;
}

export function releaseRigid(sim: Simulation, body: number): void {
  const { hinges } = sim;
  const rigid = sim.bodies.rigid[body];
  if (!rigid) return;
  for (let hinge = 1; hinge < hinges.count; hinge++)
    if (hinges.a[hinge] === rigid || hinges.b[hinge] === rigid) removeHinge(sim, hinge);
  free(sim, sim.rigids.frame[rigid]);
  sim.rigids.release(rigid);
}
