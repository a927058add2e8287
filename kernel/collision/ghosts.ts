// Linked things that are made right on top of each other have no side to part toward. Where that is so they pass
// through each other, and so do the contacts around that place, which would only fight.
import { ParticleFlag } from "../generated/layout";
import { anyFlagged, Contact, endOf, firstOf, has, mark, State, secondShapeOf } from "./contact";
import { linearise } from "./linear";
import { reflag } from "./materials";

function flagCorners(contact: usize, isSet: bool): void {
  for (let corner = contact; corner < contact + 16 && load<usize>(corner); corner += 4) {
    reflag(load<usize>(corner), ParticleFlag.ghosted, isSet ? ParticleFlag.ghosted : 0);
  }
}

/** At the start of a step. */
export function muteGhosts(): void {
  const first = firstOf(false);
  const end = endOf(false);
  let anyGhost = false;
  for (let contact = first; contact < end; contact += Contact.size) {
    mark(contact, State.muted, false);
    // This finds out whether they have parted.
    if (has(contact, State.ghostly)) linearise(contact);
    if (!has(contact, State.ghostly)) continue;
    flagCorners(contact, true);
    anyGhost = true;
  }
  if (!anyGhost) return;
  for (let contact = first; contact < end; contact += Contact.size) {
    const split = secondShapeOf(contact);
    const isBeside =
      anyFlagged(contact, split, ParticleFlag.ghosted) && anyFlagged(split, contact + 16, ParticleFlag.ghosted);
    if (!isBeside || has(contact, State.slider)) continue;
    mark(contact, State.muted | State.tangled, true);
    mark(contact, State.pressed, false);
  }
  for (let contact = first; contact < end; contact += Contact.size)
    if (has(contact, State.ghostly)) flagCorners(contact, false);
}
