import { GroupFlag, Slot } from "../state/constants.js";
import { type Simulation, substepTime } from "../state/simulation.js";
import { LANES, slotWord } from "../topology/slots.js";

/**
 * Adds to `found` the links that this step's tension breaks. Each strand or assembly gives only its most overloaded
 * link: when that one parts, it takes the load off the others.
 */
export function findOverloadedLinks(sim: Simulation, found: number[]): void {
  const { groups, kinds, links } = sim;
  const { words } = sim.heap;
  const floats = sim.store.heapFloats;
  const impulsePerForce = substepTime(sim) * sim.settings.timeStep[0];
  for (let group = 1; group < groups.count; group++) {
    if (!groups.flags[group] || groups.asleep[group] || groups.weakest[group] === Infinity) continue;
    const weakest = groups.weakest[group] * impulsePerForce;
    const stride = groups.stride[group] / 4;
    let worst = 0;
    let worstRatio = 1;
    for (let lane = 0; lane < LANES; lane++) {
      const first = slotWord(sim, group, lane);
      for (let at = first; at < first + groups.rows[group] * stride; at += stride) {
        if (floats[at + Slot.total / 4] <= weakest) continue;
        const link = words[at + Slot.link / 4];
        const ratio = floats[at + Slot.total / 4] / (kinds.breakForce[links.kind[link]] * impulsePerForce);
        if (!link || ratio <= worstRatio) continue;
        worst = link;
        worstRatio = ratio;
      }
      if (worst && (groups.flags[group] & GroupFlag.strands || lane === LANES - 1)) {
        found.push(worst);
        worst = 0;
        worstRatio = 1;
      }
    }
  }
}
