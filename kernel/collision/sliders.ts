// A slider rides on the quadratic B-spline of its rope's particles. On the segments themselves it would catch in the
// kink at each particle. Its contact holds it across the rope, and along it only at a fixed end.
import { Bodies, Particles, Search, Sliders } from "../generated/layout";
import { add, get, set, splat, sub, TINY } from "../lanes";
import { greater, inner, lesser, share, sizeOf, unit } from "../quads";
import { isAwake } from "../sleep/sleepers";
import { floatAt, heapBlock, intAt, lengthOfList, scaled } from "../state";
import { append, draft } from "./candidates";
import { AT, Shapes, weightedAt } from "./closest";
import { Contact, endOf, firstOf, has, State } from "./contact";
import { loadCorners, Span, writeCorners } from "./corners";
import { kickSize } from "./courses";
import { weigh } from "./linear";
import { bodyOf } from "./materials";
import { nextLink } from "./ties";

/** A new slider is drawn to its rope by this share of the way in a substep, and this many kicks. */
const DRAW_SHARE: f32 = 0.01;
const DRAW_KICKS: f32 = 4;

/** Gives each slider a contact, unless they have them. */
export function addSliders(): void {
  for (let slider: usize = 1; slider < intAt(Search.sliderEnd(), 0); slider++) {
    let isThere = !isAwake(intAt(Sliders.anchor(), slider));
    for (let contact = firstOf(false); contact < endOf(false) && !isThere; contact += Contact.size) {
      isThere = has(contact, State.slider) && load<usize>(contact + Contact.slider) === slider;
    }
    if (isThere) continue;
    const anchor = <i32>intAt(Sliders.anchor(), slider);
    draft(
      Shapes.pointTriangle,
      State.slider | State.linked,
      0,
      <i32>intAt(Sliders.particle(), slider),
      anchor,
      anchor,
      anchor,
    );
    const contact = append();
    if (!contact) return;
    store<usize>(contact + Contact.slider, slider);
    store<f32>(contact + Contact.radius, 0);
    store<f32>(contact + Contact.allowance, Infinity);
  }
}

function isLooseEnd(particle: usize): bool {
  return (
    floatAt(Particles.inverseInertia(), particle) > 0 && !nextLink(intAt(Particles.firstLink(), particle), particle)
  );
}

/** `place` runs from the middle of the segment before the anchor to the middle of that after it. */
function weightsAt(place: f32, isFirst: bool, isLast: bool): v128 {
  let before: f32 = ((1 - place) * (1 - place)) / 2;
  let after = (place * place) / 2;
  // At an end the rope is taken to run straight on.
  if (isFirst) after -= before;
  if (isLast) before -= after;
  if (isFirst) before = 0;
  if (isLast) after = 0;
  return f32x4(1, -before, before + after - 1, -after);
}

export function lineariseSlider(contact: usize): bool {
  const anchorAt = Sliders.anchor() + 4 * load<usize>(contact + Contact.slider);
  if (!load<usize>(anchorAt)) return false;
  const list = intAt(Bodies.particles(), bodyOf(load<usize>(anchorAt)));
  const last = <i32>lengthOfList(list) - 1;
  let seat = <i32>intAt(Particles.seat(), load<usize>(anchorAt));
  let place: f32 = 0.5;
  let tangent = splat(0);
  for (let hop = 0; ; hop++) {
    const at = heapBlock(list) + 4 * seat;
    writeCorners(
      contact,
      Shapes.pointTriangle,
      load<i32>(contact),
      load<i32>(seat > 0 ? at - 4 : at),
      load<i32>(at),
      load<i32>(seat < last ? at + 4 : at),
    );
    loadCorners(contact, Shapes.pointTriangle, 0, Span.substep);
    const arriving = sub(get(AT + (seat > 0 ? 32 : 48)), get(AT + (seat > 0 ? 16 : 32)));
    const leaving = seat < last ? sub(get(AT + 48), get(AT + 32)) : arriving;
    place = 0.5;
    for (let round = 0; round < 4; round++) {
      place = share(place);
      tangent = add(scaled(arriving, 1 - place), scaled(leaving, place));
      place +=
        inner(weightedAt(weightsAt(place, seat === 0, seat === last), AT), tangent) / (inner(tangent, tangent) + TINY);
    }
    const next = place < 0 ? max(seat - 1, 0) : place > 1 ? min(seat + 1, last) : seat;
    if (next === seat || hop === 3) break;
    seat = next;
  }
  const anchor = load<usize>(contact + 8);
  const sign: f32 = 2 * seat < last ? 1 : -1;
  const toEnd = (sign > 0 ? <f32>seat + place - 0.5 : <f32>(last - seat) + 0.5 - place) * sizeOf(tangent);
  const end = intAt(heapBlock(list), sign > 0 ? 0 : last);
  store<usize>(anchorAt, toEnd < 0 && isLooseEnd(end) ? 0 : anchor);

  const weights = weightsAt(
    lesser(seat < last ? 1 : 0.5, greater(seat > 0 ? 0 : 0.5, place)),
    seat === 0,
    seat === last,
  );
  const inward = scaled(unit(tangent), sign);
  const miss = weightedAt(weights, AT);
  const across = sub(miss, scaled(inward, inner(miss, inward)));
  const distance = sizeOf(across);
  const before = lesser(load<f32>(contact + Contact.allowance), distance);
  const allowance = greater(0, before * (1 - DRAW_SHARE) - DRAW_KICKS * kickSize(load<usize>(contact)));
  store<f32>(contact + Contact.allowance, allowance);
  set(contact + Contact.weights, weights);
  set(contact + Contact.normal, inward);
  set(contact + Contact.carry, scaled(across, 1 - allowance / (distance + TINY)));
  store<f32>(
    contact + Contact.gap,
    isLooseEnd(end) ? 1e30 : greater(toEnd, -DRAW_KICKS * kickSize(load<usize>(contact))),
  );
  return weigh(contact);
}
