// A clamp holds the segment at one end of a rope along a direction.
import { type Point, readPoint, writePoint } from "../math/vector.js";
import { nextSerial, type Simulation } from "../state/simulation.js";
import { anglesAt, attachAngle, linksAt, otherEnd } from "./adjacency.js";
import { bodyOfLink } from "./bodies.js";
import { removeAngle } from "./edits.js";

export function clampAt(sim: Simulation, end: number): number | undefined {
  return anglesAt(sim, end).find((angle) => !sim.angles.c[angle] && sim.angles.b[angle] === end);
}

/** Replaces any clamp at this end of a rope. With no direction, or no segment to hold, it only removes it. */
export function setClamp(sim: Simulation, end: number, direction: Point | undefined): void {
  const { angles } = sim;
  const old = clampAt(sim, end);
  if (old) removeAngle(sim, old);
  const link = linksAt(sim, end).find((link) => bodyOfLink(sim, link) === sim.particles.body[end]);
  if (!direction || !link) return;
  const clamp = angles.take(nextSerial(sim));
  angles.a[clamp] = otherEnd(sim, link, end);
  angles.b[clamp] = end;
  // A rope with no bending stiffness has its end segment held rigidly.
  angles.stiffness[clamp] = sim.kinds.bending[sim.links.kind[link]] || Infinity;
  writePoint(angles.direction, clamp, direction);
  attachAngle(sim, clamp);
  sim.unplacedAngles.push(clamp);
  sim.displacedAngles.push(clamp);
}

/** Notes the clamps on a rope with these particles. Call the result after its segments have changed. */
export function rememberClamps(sim: Simulation, members: readonly number[]): () => void {
  const clamps = [members[0], members[members.length - 1]].flatMap((end) => {
    const clamp = clampAt(sim, end);
    return clamp ? [{ end, direction: readPoint(sim.angles.direction, clamp, sim.dimension) }] : [];
  });
  return () => {
    for (const { end, direction } of clamps) setClamp(sim, end, direction);
  };
}
