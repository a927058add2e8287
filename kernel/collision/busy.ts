// Most candidates are only near. One bit for each marks those that the passes of a substep have any work for.
import { SteadyBodies, SteadyColliders } from "../generated/layout";
import { set, splat } from "../lanes";
import { Contact, counterOf, firstOf, mark, State } from "./contact";

/** The head of a list's table of steady rows: the rows in use and the most that may be, then the bits. */
export namespace Head {
  export const rows: usize = 0;
  export const mostRows: usize = 4;
  /** The contacts that have a bit. Those found later in the step are all busy. */
  export const marked: usize = 8;
  export const size: usize = 12;
  export const bits: usize = 16;
}

export function headOf(withColliders: bool): usize {
  return withColliders ? SteadyColliders.words() : SteadyBodies.words();
}

export function headSize(contacts: usize): usize {
  return (Head.bits + (contacts >> 3) + 64) & ~63;
}

export function clearBusy(withColliders: bool, contacts: usize): void {
  const head = headOf(withColliders);
  for (let at = head; at < head + headSize(contacts); at += 16) set(at, splat(0));
  store<usize>(head + Head.marked, contacts);
  store<usize>(head + Head.size, headSize(contacts));
}

export function setBusy(withColliders: bool, contact: usize, isBusy: bool): void {
  const index = (contact - firstOf(withColliders)) / Contact.size;
  if (isBusy) mark(contact, State.counted, true);
  if (index >= load<usize>(headOf(withColliders) + Head.marked)) return;
  const word = headOf(withColliders) + Head.bits + 4 * (index >> 5);
  const bit = (<usize>1) << (index & 31);
  store<usize>(word, isBusy ? load<usize>(word) | bit : load<usize>(word) & ~bit);
}

export function busyCount(withColliders: bool): usize {
  const head = headOf(withColliders);
  let count = load<usize>(counterOf(withColliders)) - load<usize>(head + Head.marked);
  for (let at = head + Head.bits; at < head + load<usize>(head + Head.size); at += 4) count += popcnt(load<usize>(at));
  return count;
}

/** The first busy contact from this one on, or else the end of the list. */
export function nextBusy(withColliders: bool, contact: usize): usize {
  const head = headOf(withColliders);
  const first = firstOf(withColliders);
  const marked = load<usize>(head + Head.marked);
  let index = (contact - first) / Contact.size;
  if (index >= marked) return contact;
  for (; index < marked; index = (index | 31) + 1) {
    const bits = load<usize>(head + Head.bits + 4 * (index >> 5)) >> (index & 31);
    if (bits) return first + Contact.size * (index + ctz(bits));
  }
  return first + Contact.size * marked;
}
