import { lerp, readPoint } from "../math/vector.js";
import { heapUnits, listLength, reserveHeap } from "../state/heap.js";
import type { Simulation } from "../state/simulation.js";
import { bodyOfLink } from "../topology/bodies.js";
import type { Context } from "./context.js";
import type { WorldEvent } from "./events.js";
import { MeshCloth } from "./mesh-cloth.js";

const SPARE_ROWS = 8;

/** So that memory runs out before a body has been half parted. */
function makeRoom(sim: Simulation, body: number): void {
  const { bodies } = sim;
  for (const table of [sim.particles, sim.links, sim.kinds, bodies, sim.pieces, sim.angles]) table.reserve(SPARE_ROWS);
  const words = listLength(sim, bodies.particles[body]) + listLength(sim, bodies.faces[body]);
  reserveHeap(sim, 2 * heapUnits(words + SPARE_ROWS));
}

/** Parts any link, `share` of the way along it, and records the event. */
export function sever<V>(context: Context<V>, type: WorldEvent<V>["type"], link: number, share: number): WorldEvent<V> {
  const { sim } = context;
  makeRoom(sim, bodyOfLink(sim, link));
  const [a, b] = [sim.links.a[link], sim.links.b[link]].map((end) =>
    readPoint(sim.particles.position, end, sim.dimension),
  );
  const point = context.toVector(lerp(a, b, share));
  const body = context.bodies.get(bodyOfLink(sim, link));
  const handle = body ? undefined : context.links.get(sim.links.kind[link]);
  handle?.part();
  const parted =
    body instanceof MeshCloth ? body.rip(link, type === "cut" ? share : undefined) : body?.part(link, share);
  const event = body ? { type, point, body, ...parted } : { type, point, link: handle };
  context.events.add(event);
  return event;
}
