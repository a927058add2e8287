// What touched in the last step, for those who asked.
import { Touch as Field } from "../state/constants.js";
import { type Simulation, substepTime } from "../state/simulation.js";

export interface Touch {
  particle: number;
  /** One of these two is 0. */
  other: number;
  collider: number;
  /** Over the whole step. */
  impulse: number;
  readonly point: number[];
  /** Toward `particle`. */
  readonly normal: number[];
}

const touch: Touch = { particle: 0, other: 0, collider: 0, impulse: 0.5, point: [], normal: [] };

/** As of the last step. */
export function anyReports(sim: Simulation): boolean {
  return sim.anyReports;
}

/** Visits `all` touches, or those of a sensor or of a body or collider that reports. The one object is reused. */
export function readTouches(sim: Simulation, visit: (touch: Touch) => void, all = false): void {
  const { dimension, store } = sim;
  const size = Field.size / 4;
  sim.scratch.fit((size / 4) * sim.search.known[0]);
  const count = sim.kernel.listTouches(Number(all));
  const h = substepTime(sim);
  const floats = sim.scratch.quads;
  const words = store.scratchWords;
  touch.point.length = touch.normal.length = dimension;
  for (let at = 0; at < size * count; at += size) {
    touch.particle = words[at + Field.particle / 4];
    touch.other = words[at + Field.other / 4];
    touch.collider = words[at + Field.collider / 4];
    touch.impulse = floats[at + Field.amount / 4] / h;
    for (let axis = 0; axis < dimension; axis++) {
      touch.point[axis] =
        sim.particles.position[touch.particle * dimension + axis] + floats[at + Field.point / 4 + axis];
      touch.normal[axis] = floats[at + Field.normal / 4 + axis];
    }
    visit(touch);
  }
}
