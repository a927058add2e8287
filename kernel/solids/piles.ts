// A contact passes on momentum only through the few particles that it touches, so a pile of jelly would ring as a
// whole for many seconds. Once a step, bodies that press on each other share momentum directly, as hysteresis would.
import { Contact, endOf as endOfContacts, firstOf, has, State, secondShapeOf } from "../collision/contact";
import { bodyOf } from "../collision/materials";
import { Bodies, Particles, Solids } from "../generated/layout";
import { add, get, set, splat, sub } from "../lanes";
import { addToMove } from "../particles";
import { greater, inner, lesser } from "../quads";
import { floatAt, intAt, QUAD, scaled, spare, withoutSpare } from "../state";
import { endOf, listOf } from "./members";

/** The most that it adds to or takes from a contact's impulse, as a share of that. */
const HYSTERESIS: f32 = 0.1;

function solidAt(corner: usize): usize {
  return intAt(Bodies.solid(), bodyOf(load<usize>(corner)));
}

function shareMomentum(contact: usize): void {
  const one = QUAD * solidAt(contact);
  const other = QUAD * solidAt(secondShapeOf(contact));
  const first = get(Solids.nudge() + one);
  const second = get(Solids.nudge() + other);
  if (one === other || spare(first) === 0 || spare(second) === 0) return;
  const normal = withoutSpare(get(contact + Contact.normal));
  const parting = sub(add(get(Solids.freeFlow() + one), first), add(get(Solids.freeFlow() + other), second));
  const most = HYSTERESIS * load<f32>(contact + Contact.total);
  const impulse = greater(-most, lesser(most, inner(parting, normal) / (spare(first) + spare(second))));
  set(Solids.nudge() + one, sub(first, scaled(normal, impulse * spare(first))));
  set(Solids.nudge() + other, add(second, scaled(normal, impulse * spare(second))));
}

/** Runs after `beginSolids`, while the contacts still hold the last step's impulses. */
export function calmPiles(from: usize, to: usize): void {
  for (let contact = firstOf(false), end = endOfContacts(false); contact < end; contact += Contact.size)
    if (has(contact, State.pressed)) shareMomentum(contact);
  for (let solid = from; solid < to; solid++) {
    const nudge = withoutSpare(get(Solids.nudge() + QUAD * solid));
    set(Solids.nudge() + QUAD * solid, splat(0));
    if (!v128.any_true(nudge)) continue;
    for (let member = listOf(Bodies.particles(), solid), end = endOf(member); member < end; member += 4)
      if (floatAt(Particles.inverseInertia(), load<usize>(member)) > 0) addToMove(load<usize>(member), nudge);
  }
}
