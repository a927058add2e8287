// Which faces or segments of a body meet the air.
import { free, storeList } from "../state/heap.js";
import { BodyType } from "../state/schema.js";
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
  let segments = isCloth || bodies.type[body] === BodyType.rope ? [...linksOf(sim, body)] : [];
  if (bodies.columns[body]) {
    // A 2D grid is a bundle of threads along its longer side. Edge on, it shows the air its shorter one.
    const columns = bodies.columns[body];
    const sides = [
      [1, columns],
      [columns, bodies.rows[body]],
    ].map(([stride, count]) => {
      const threads = segments.filter(
        (link) => particles.seat[links.b[link]] - particles.seat[links.a[link]] === stride,
      );
      return { threads, length: (count - 1) * links.rest[threads[0]] || 0 };
    });
    const [short, long] = sides[0].length < sides[1].length * 0.999 ? sides : sides.reverse();
    sails.edgeShare[sail] = Math.max(EDGE_SHARE, short.length / long.length || 0);
    segments = long.threads;
  }
  return segments.flatMap((link) => [links.a[link], links.b[link]]);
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
  refreshSail(sim, sail);
  free(sim, sim.sails.elements[sail]);
  sim.sails.release(sail);
}
