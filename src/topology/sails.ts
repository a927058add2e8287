// Which faces or segments of a body meet the air.

import { BodyType } from "../state/constants.js";
import { free, storeList } from "../state/heap.js";
import type { Simulation } from "../state/simulation.js";
import { linksOf, particleList } from "./bodies.js";
import { facesOf } from "./faces.js";

/** What a sheet or a rope feels edge on, as a share of what it feels flat on. */
const EDGE_SHARE = 0.1;

/** 0 if it has none. */
export const sailOf = ({ sails }: Simulation, body: number): number => Math.max(0, sails.body.indexOf(body));

/** Does nothing unless its body has changed. */
export function refreshSail(sim: Simulation, sail: number): void {
  const { sails, bodies } = sim;
  const body = sails.body[sail];
  if (!body || sails.version[sail] === bodies.version[body] + 1) return;
  if (bodies.type[body] === BodyType.rope && bodies.version[body] > 0) shareWithPieces(sim, sail);
  fitElements(sim, sail, body);
}

function fitElements(sim: Simulation, sail: number, body: number): void {
  const { sails, bodies } = sim;
  particleList(sim, body);
  free(sim, sails.elements[sail]);
  const elements = storeList(sim, chooseElements(sim, sail, body));
  sails.elements[sail] = elements;
  sails.version[sail] = bodies.version[body] + 1;
}

/** A body that is neither rope nor cloth has none, and meets the air alike from every side. */
function chooseElements(sim: Simulation, sail: number, body: number): ArrayLike<number> {
  const { sails, bodies, links, particles } = sim;
  const isCloth = bodies.type[body] === BodyType.cloth;
  sails.corners[sail] = isCloth ? sim.dimension : 2;
  sails.edgeShare[sail] ||= EDGE_SHARE;
  if (isCloth && sim.dimension === 3) return facesOf(sim, body);
  if (!isCloth && bodies.type[body] !== BodyType.rope) return [];
  const segments = linksOf(sim, body);
  const columns = bodies.columns[body];
  const strideOf = (link: number): number => particles.seat[links.b[link]] - particles.seat[links.a[link]];
  let stride = 0;
  if (columns) {
    // A 2D grid is a bundle of threads along its longer side. Edge on, it shows the air its shorter one.
    const lengthOf = (along: number, count: number): number =>
      (count - 1) * links.rest[segments.find((link) => strideOf(link) === along) ?? 0];
    const [across, down] = [lengthOf(1, columns), lengthOf(columns, bodies.rows[body])];
    const isTall = across < down * 0.999;
    stride = isTall ? columns : 1;
    sails.edgeShare[sail] = Math.max(EDGE_SHARE, (isTall ? across / down : down / across) || 0);
  }
  const ends = new Int32Array(2 * segments.length);
  let length = 0;
  for (let i = 0; i < segments.length; i++) {
    if (stride && strideOf(segments[i]) !== stride) continue;
    ends[length++] = links.a[segments[i]];
    ends[length++] = links.b[segments[i]];
  }
  return ends.subarray(0, length);
}

/** The pieces of a cut rope are new bodies. */
function shareWithPieces(sim: Simulation, sail: number): void {
  const { sails, bodies } = sim;
  for (let body = 1; body < bodies.count; body++) {
    if (bodies.lineage[body] !== bodies.lineage[sails.body[sail]] || sailOf(sim, body)) continue;
    const copy = sails.clone(sail, body);
    sails.elements[copy] = sails.follower[copy] = 0;
    fitElements(sim, copy, body);
  }
}

/** Before a body's particles are removed. */
export function releaseSail(sim: Simulation, body: number): void {
  const sail = sailOf(sim, body);
  if (!sail) return;
  // Pieces that were cut off since the last step take their air from this body.
  if (sim.bodies.type[body] === BodyType.rope && sim.sails.version[sail] <= sim.bodies.version[body])
    shareWithPieces(sim, sail);
  free(sim, sim.sails.elements[sail]);
  sim.sails.release(sail);
}
