// A group whose links all sleep leaves the schedule. Strands of different islands share groups, so there each sleeping
// link is also switched off, as a removed one is, and its tension is kept aside.
import { Element, GroupFlag, Groups, Links, Particles, Plan, Slot } from "../generated/layout";
import { endRow, firstRow, has, strideOf } from "../group";
import { get, set } from "../lanes";
import { prepareRow } from "../link";
import { floatAt, heapBlock, intAt, QUAD, scaled, substeps } from "../state";
import { cornersOf, isAwake, isDormant } from "./sleepers";

const INACTIVE: f32 = -1;

/** The list of an assembly's particles, as the byte offsets of their quads. */
export function nodesOf(group: usize): usize {
  const plan = heapBlock(intAt(Groups.plan(), group));
  return plan + Plan.size + Element.size * load<usize>(plan + Plan.elementCount);
}

export function nodeCountOf(group: usize): usize {
  return has(group, GroupFlag.assembly) ? load<usize>(heapBlock(intAt(Groups.plan(), group)) + Plan.nodeCount) : 0;
}

/** Returns whether its link is awake. */
function muteSlot(slot: usize, link: usize, elapsed: f32): bool {
  const isMuted = load<f32>(slot + Slot.rest) === INACTIVE;
  const sleeps = isDormant(cornersOf(intAt(Links.a(), link), intAt(Links.b(), link), 0));
  if (sleeps === isMuted) return !sleeps;
  if (sleeps) store<f32>(Links.heldTotal() + 4 * link, load<f32>(slot + Slot.total));
  const total: f32 = sleeps ? 0 : floatAt(Links.heldTotal(), link);
  store<f32>(slot + Slot.rest, sleeps ? INACTIVE : floatAt(Links.rest(), link));
  store<f32>(slot + Slot.impulse, total / <f32>substeps());
  store<f32>(slot + Slot.total, total * elapsed);
  return !sleeps;
}

/** A link that wakes within a step is credited with the tension that it bore in the substeps that it slept through. */
export function muteGroups(substepsDone: i32, from: usize, to: usize): void {
  const elapsed = <f32>(substepsDone / substeps());
  for (let group = from; group < to; group++) {
    const isStrands = has(group, GroupFlag.strands);
    const end = endRow(group);
    let anyAwake = nodeCountOf(group) > 0 && isAwake(load<usize>(nodesOf(group)) / QUAD);
    for (let row = firstRow(group); isStrands && row < end; row += strideOf(group)) {
      for (let slot = row; slot < row + 16; slot += 4) {
        const link = load<usize>(slot + Slot.link);
        if (link && muteSlot(slot, link, elapsed)) anyAwake = true;
      }
    }
    const wakes = anyAwake && intAt(Groups.asleep(), group) !== 0;
    for (let row = firstRow(group); wakes && row < end; row += strideOf(group)) {
      const total = get(row + Slot.total);
      prepareRow(row, Particles.position());
      set(row + Slot.total, isStrands ? total : scaled(total, elapsed));
    }
    store<bool>(Groups.asleep() + 4 * group, !anyAwake && (isStrands || nodeCountOf(group) > 0));
  }
}
