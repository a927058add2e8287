// The passes of a substep over all contacts: begin, press, relax. Pairs take the same three.
import { ColliderFlag, Particles } from "../generated/layout";
import { add, get, set, splat } from "../lanes";
import { scatterRigids } from "../rigid/bodies";
import { solveHinges } from "../rigid/hinges";
import { scaled } from "../state";
import { answer, answerSoftly, isRepeat, push } from "./answer";
import { is } from "./colliders";
import { Contact, colliderOf, endOf, firstOf, has, mark, relativeMove, State } from "./contact";
import { anchorOf } from "./corners";
import { kickSize } from "./courses";
import { muteGhosts } from "./ghosts";
import { isClear, riseOf } from "./heights";
import { dissolveIslands, isOnLoadedChain, joinIsland, listIslands, touchedChain } from "./islands";
import { linearise, suspect } from "./linear";
import { radiusOf } from "./materials";
import { beginPairStep, LINKED_WARMTH } from "./pair-rows";
import { beginPairs, pressPairs, relaxPairs } from "./pairs";
import { greater, inner, lesser, sizeOf } from "./quads";
import { CLOSING, NOTICEABLE, USUAL_KICKS } from "./response";
import { lineariseSlider } from "./sliders";

/** The most passes over the contacts with colliders, which in a wedge undo each other. */
const MOST_ROUNDS = 12;
/** A contact that pushes by less than this many kicks bears no more than its particle's weight. */
const LIGHT_KICKS: f32 = 1.2;

/** In a stack, a contact's usual load follows its impulse by this much a substep, and this share of it needs no overlap. */
const SETTLING: f32 = 0.01;
const PRELOAD: f32 = 0.9;
/** Softer than between particles: a stack that is any stiffer starts to sway. */
const RIGID_FIRMNESS: f32 = 0.972;

const MOST_RIGID_ROUNDS = 4;
/** A rigid body shows an error of this share of what a particle would. */
const RIGID_CARE: f32 = 0.1;

let anyRigidStruck = false;
let anyStacked = false;

export function beginContactStep(): void {
  muteGhosts();
  for (let list = 0; list < 2; list++) {
    beginPairStep(list > 0);
    for (let contact = firstOf(list > 0), end = endOf(list > 0); contact < end; contact += Contact.size) {
      store<f32>(contact + Contact.total, 0);
    }
  }
}

/** Offsets start from zero in the next step, so the heights take in this one's. */
export function endContactStep(): void {
  for (let list = 0; list < 2; list++) {
    for (let contact = firstOf(list > 0), end = endOf(list > 0); contact < end; contact += Contact.size) {
      set(contact + Contact.heights, add(get(contact + Contact.heights), riseOf(contact, Particles.offset())));
    }
  }
}

/** Whether it is a rigid body against something that does not bend, and so can be part of a tall stack. */
function isStacked(contact: usize): bool {
  return has(contact, State.rigid) && !has(contact, State.linked);
}

function release(contact: usize): void {
  store<f32>(contact + Contact.impulse, 0);
  store<f32>(contact + Contact.earlier, 0);
  set(contact + Contact.friction, splat(0));
}

/** Runs before the links. A contact that is not pushing waits to be woken, unless a chain may need it.
 * Returns the bytes of scratch that the islands need. */
export function beginContacts(): usize {
  for (let list = 0; list < 2; list++) {
    for (let contact = firstOf(list > 0), end = endOf(list > 0); contact < end; contact += Contact.size) {
      if (has(contact, State.networked) && !has(contact, State.live | State.pressed | State.slider)) continue;
      const chain = has(contact, State.linked) && !has(contact, State.networked) ? touchedChain(contact) : 0;
      let isLive = false;
      if (has(contact, State.slider)) isLive = lineariseSlider(contact);
      else if (chain || has(contact, State.pressed)) isLive = linearise(contact);
      mark(contact, State.live, isLive);
      mark(contact, State.solved, false);
      if (!isLive) release(contact);
      else if (chain) joinIsland(contact, chain);
    }
  }
  return listIslands();
}

/** Applies last substep's impulses, to all but the contacts that an island has solved. */
export function warmContacts(): void {
  for (let list = 0; list < 2; list++) {
    for (let contact = firstOf(list > 0), end = endOf(list > 0); contact < end; contact += Contact.size) {
      if (!has(contact, State.live) || has(contact, State.solved)) continue;
      const last = load<f32>(contact + Contact.impulse);
      // Links would answer the repeat of an impact, so linked things start only from a force that has lasted.
      const impulse = has(contact, State.linked)
        ? lesser(last, load<f32>(contact + Contact.earlier)) * LINKED_WARMTH
        : has(contact, State.soft)
          ? 0
          : last;
      const earlier = load<f32>(contact + Contact.earlier);
      store<f32>(contact + Contact.earlier, isStacked(contact) ? earlier + (last - earlier) * SETTLING : last);
      if (last === 0) continue;
      if (impulse === 0) {
        store<f32>(contact + Contact.impulse, 0);
        set(contact + Contact.friction, splat(0));
        continue;
      }
      const friction = scaled(get(contact + Contact.friction), impulse / last);
      store<f32>(contact + Contact.impulse, impulse);
      set(contact + Contact.friction, friction);
      push(contact, true, add(friction, scaled(get(contact + Contact.normal), impulse)));
    }
  }
  for (let list = 0; list < 2; list++) beginPairs(list > 0);
}

/** Returns whether it moved something noticeably. */
function press(contact: usize): bool {
  if (has(contact, State.muted)) return false;
  // Other contacts may have bent the path that its plane was made for.
  const isSteady =
    load<f32>(contact + Contact.impulse) > 0 && (has(contact, State.pressed | State.within) || !colliderOf(contact));
  if (has(contact, State.passing) && !isSteady) {
    mark(contact, State.live | State.solved, false);
    release(contact);
  }
  if (!has(contact, State.live)) {
    if (!is(colliderOf(contact), ColliderFlag.changed) && inline.always(isClear(contact))) return false;
    if (has(contact, State.slider) || !linearise(contact)) return false;
    mark(contact, State.live, true);
  }
  const move = inline.always(relativeMove(contact));
  const target = -load<f32>(contact + Contact.gap);
  const shortfall = target - inner(move, get(contact + Contact.normal));
  const noticeable = NOTICEABLE * lesser(abs(load<f32>(contact + Contact.radius)), 2 * radiusOf(anchorOf(contact)));
  if (
    shortfall > 0 &&
    !colliderOf(contact) &&
    !has(contact, State.networked | State.slider) &&
    isOnLoadedChain(contact)
  ) {
    // Moving it now would only stretch the chain. Being pressed, it keeps its side, and the next island will solve it.
    store<f32>(contact + Contact.impulse, greater(load<f32>(contact + Contact.impulse), 1e-30));
    mark(contact, State.solved, true);
    return false;
  }
  let impulse = splat(0);
  if (has(contact, State.sensor | State.soft | State.solved | State.slider)) {
    if (has(contact, State.sensor)) {
      if (shortfall <= 0) return false;
      store<f32>(contact + Contact.total, 1);
      if (load<i32>(contact + 4) < 0) suspect(anchorOf(contact));
      return false;
    }
    if (has(contact, State.soft)) {
      if (!isRepeat(contact)) push(contact, true, answerSoftly(contact, move));
      return false;
    }
    // An island's answer stands unless something has undone it.
    const isSolved = has(contact, State.solved);
    if (isSolved && shortfall <= noticeable) return false;
    impulse = scaled(get(contact + Contact.normal), greater(0, shortfall));
    if (!isSolved) impulse = add(impulse, f32x4.sub(scaled(get(contact + Contact.normal), target - shortfall), move));
    impulse = scaled(impulse, load<f32>(contact + Contact.mass));
  } else {
    if (shortfall <= 0 && load<f32>(contact + Contact.impulse) === 0) return false;
    // A spring, as between loose particles, that slowly takes up the load that it usually has.
    const isSpring =
      isStacked(contact) &&
      load<f32>(contact + Contact.allowance) === 0 &&
      target > -noticeable &&
      (!colliderOf(contact) || target < noticeable * 4);
    if (isSpring) anyStacked = true;
    const usual =
      (load<f32>(contact + Contact.earlier) * (<f32>1 / RIGID_FIRMNESS - 1)) / load<f32>(contact + Contact.mass);
    impulse = inline.always(
      answer(
        contact,
        move,
        isSpring ? lesser(target, target * CLOSING) + usual * PRELOAD : target,
        isSpring ? RIGID_FIRMNESS : 1,
      ),
    );
  }
  inline.always(push(contact, true, impulse));
  if (!colliderOf(contact) && !has(contact, State.rigid)) return false;
  const shift = sizeOf(impulse) / load<f32>(contact + Contact.mass);
  const isNoticeable =
    shift > noticeable * (has(contact, State.rigid) ? RIGID_CARE : 1) + USUAL_KICKS * kickSize(anchorOf(contact));
  if (isNoticeable && has(contact, State.rigid)) anyRigidStruck = true;
  return isNoticeable;
}

function pressAll(withColliders: bool): bool {
  let moved = false;
  anyRigidStruck = anyStacked = false;
  for (let contact = firstOf(withColliders), end = endOf(withColliders); contact < end; contact += Contact.size) {
    if (inline.always(press(contact))) moved = true;
  }
  return moved;
}

/** Runs after the links. Colliders go last: a stretched link is invisible, a particle in a wall is not. */
export function pressContacts(passes: i32): void {
  for (let pass = 0; pass < passes; pass++) {
    solveHinges(true);
    // A rigid body's corners take turns, which rocks it. It gets a second round, and more when it is struck.
    for (let round = 1; ; round++) {
      pressAll(false);
      if (anyRigidStruck) scatterRigids();
      if (round >= (anyRigidStruck ? MOST_RIGID_ROUNDS : anyStacked ? 2 : 1)) break;
    }
    pressPairs(false);
  }
  for (let round = 0, moved = true; moved && round < MOST_ROUNDS; round++) {
    moved = solveHinges(true);
    if (pressAll(true)) moved = true;
    if (pressPairs(true)) moved = true;
    scatterRigids();
  }
}

function relaxAll(withColliders: bool): void {
  for (let contact = firstOf(withColliders), end = endOf(withColliders); contact < end; contact += Contact.size) {
    if (!has(contact, State.live | State.pressed)) continue;
    const isPressed = load<f32>(contact + Contact.impulse) > 0;
    mark(contact, State.pressed, isPressed);
    if (!isPressed) continue;
    const leaving = load<f32>(contact + Contact.rebound);
    // A touch no harder than gravity makes has no speed to take back, and at a seam its normal may be askew.
    const isFinal =
      has(contact, State.solved) ||
      (!has(contact, State.rigid) &&
        load<f32>(contact + Contact.gap) > 0 &&
        load<f32>(contact + Contact.impulse) <
          LIGHT_KICKS * load<f32>(contact + Contact.mass) * kickSize(anchorOf(contact)));
    if (!has(contact, State.soft | State.slider) && (leaving > 0 || !isFinal)) {
      push(contact, false, answer(contact, relativeMove(contact), leaving, 1));
    }
    store<f32>(contact + Contact.total, load<f32>(contact + Contact.total) + load<f32>(contact + Contact.impulse));
    // A bounce is no guess for the next substep.
    if (leaving > 0 && !has(contact, State.soft)) release(contact);
  }
}

/** Takes the speed of pushing out back out of the velocities, and adds bounces. */
export function relaxContacts(): void {
  solveHinges(false);
  for (let list = 0; list < 2; list++) {
    relaxAll(list > 0);
    relaxPairs(list > 0);
  }
  dissolveIslands();
}
