// The passes of a substep over all contacts: begin, press, relax. Pairs take the same three.
import { ColliderFlag, Particles, Search } from "../generated/layout";
import { add, get, set, splat } from "../lanes";
import { greater, inner, lane0, sizeOf } from "../quads";
import { scatterRigids } from "../rigid/bodies";
import { stiffeningFor } from "../rigid/contacts";
import { solveHinges } from "../rigid/hinges";
import { isWorthSharing, share, threads } from "../sharing";
import { intAt, scaled } from "../state";
import { answer, answerSoftly, isRepeat, push } from "./answer";
import { busyCount, nextBusy, setBusy } from "./busy";
import { useOwnCorners } from "./closest";
import { is } from "./colliders";
import {
  Contact,
  colliderOf,
  counterOf,
  endOf,
  firstOf,
  has,
  isStacked,
  mark,
  noticeableOf,
  noticeableShift,
  relativeMove,
  State,
} from "./contact";
import { anchorOf, presentSubstep, useSubstep } from "./corners";
import { kickSize } from "./courses";
import { muteGhosts } from "./ghosts";
import { isClear, riseOf } from "./heights";
import { dissolveIslands, isOnLoadedChain, joinIsland, listIslands, touchedChain, weighChains } from "./islands";
import { linearise, suspect } from "./linear";
import { beginPairStep } from "./pair-rows";
import { beginPairs, pressPairs, relaxPairs } from "./pairs";
import { LIGHT_KICKS, RIGID_FIRMNESS, stackedTarget, usualLoad, warmShare, yields } from "./response";
import { lineariseSlider } from "./sliders";
import { aimSteady, anySteadyStack, pressSteady, relaxSteady, warmSteady } from "./steady";
import { beginSteady, dismissAll, enrol, isSteady } from "./steady-rows";

/** The most passes over the contacts with colliders, which in a wedge undo each other. */
const MOST_ROUNDS = 12;
const MOST_RIGID_ROUNDS = 4;
/** Nanoseconds to make a contact linear. */
const AIMING: f32 = 100;

let anyRigidStruck = false;
let anyStacked = false;

function isIdle(contact: usize): bool {
  return has(contact, State.networked) && !has(contact, State.live | State.pressed | State.slider);
}

export function beginContactStep(): void {
  muteGhosts();
  let stiffening: f32 = 1;
  for (let list = 0; list < 2; list++) {
    beginPairStep(list > 0);
    beginSteady(list > 0);
    for (let contact = firstOf(list > 0), end = endOf(list > 0); contact < end; contact += Contact.size) {
      if (has(contact, State.counted)) store<f32>(contact + Contact.total, 0);
      mark(contact, State.counted, false);
      if (!isIdle(contact)) setBusy(list > 0, contact, true);
      if (list === 0 && isStacked(contact)) stiffening = greater(stiffening, stiffeningFor(contact));
    }
  }
  store<f32>(Search.stackStiffening(), stiffening);
}

/** Offsets start from zero in the next step, so the heights take in this one's. */
export function endContactStep(): void {
  for (let list = 0; list < 2; list++) {
    dismissAll(list > 0);
    for (let contact = firstOf(list > 0), end = endOf(list > 0); contact < end; contact += Contact.size) {
      set(contact + Contact.heights, add(get(contact + Contact.heights), riseOf(contact, Particles.offset())));
    }
  }
}

function release(contact: usize): void {
  store<f32>(contact + Contact.impulse, 0);
  store<f32>(contact + Contact.earlier, 0);
  set(contact + Contact.friction, splat(0));
}

/** Whether a rigid body's corner was all but pushing in the last substep. It would be woken again in each. */
function isGrazing(contact: usize): bool {
  return (
    isStacked(contact) &&
    load<f32>(contact + Contact.restitution) === 0 &&
    abs(load<f32>(contact + Contact.gap)) < noticeableOf(contact)
  );
}

/** Makes it linear if it has to be. Returns the chain that it touches, if any. */
function aimContact(contact: usize): usize {
  const chain = has(contact, State.linked) && !has(contact, State.networked) ? touchedChain(contact) : 0;
  let isLive = false;
  if (has(contact, State.slider)) isLive = lineariseSlider(contact);
  else if (chain || has(contact, State.pressed) || isGrazing(contact)) isLive = linearise(contact);
  mark(contact, State.live, isLive);
  mark(contact, State.solved, false);
  if (!isLive) release(contact);
  return chain;
}

/** Leaves in `next` one more than what `aimContact` returned, or 0 if the contact is left to the calling thread. */
function aimAhead(substepAndList: usize, from: usize, to: usize): usize {
  const withColliders = (substepAndList & 1) !== 0;
  useSubstep(<i32>(substepAndList >> 1));
  useOwnCorners();
  for (
    let contact = nextBusy(withColliders, firstOf(withColliders) + Contact.size * from),
      end = firstOf(withColliders) + Contact.size * to;
    contact < end;
    contact = nextBusy(withColliders, contact + Contact.size)
  ) {
    const ahead: usize = isIdle(contact) || has(contact, State.slider) ? 0 : aimContact(contact) + 1;
    store<usize>(contact + Contact.next, ahead);
    if (ahead > 1 && has(contact, State.live)) weighChains(contact);
  }
  return 0;
}

/** Runs before the links. A contact that is not pushing waits to be woken, unless a chain may need it.
 * Returns the bytes of scratch that the islands need. */
export function beginContacts(): usize {
  for (let list = 0; list < 2; list++) {
    aimSteady(list > 0);
    const nanoseconds: f32 = threads > 1 ? AIMING * <f32>busyCount(list > 0) : 0;
    const isShared = isWorthSharing(nanoseconds);
    if (isShared) share(aimAhead, <usize>(2 * presentSubstep + list), 0, intAt(counterOf(list > 0), 0), nanoseconds);
    for (
      let contact = nextBusy(list > 0, firstOf(list > 0)), end = endOf(list > 0);
      contact < end;
      contact = nextBusy(list > 0, contact + Contact.size)
    ) {
      const ahead = isShared ? load<usize>(contact + Contact.next) : 0;
      const isBusy = ahead !== 0 || !isIdle(contact);
      setBusy(list > 0, contact, isBusy);
      if (!isBusy) continue;
      const chain = ahead ? ahead - 1 : inline.always(aimContact(contact));
      if (!has(contact, State.live)) continue;
      if (chain) joinIsland(contact, chain);
      else if (isSteady(contact)) enrol(contact);
    }
  }
  return listIslands();
}

/** Applies last substep's impulses, to all but the contacts that an island has solved. */
export function warmContacts(): void {
  for (let list = 0; list < 2; list++) {
    for (
      let contact = nextBusy(list > 0, firstOf(list > 0)), end = endOf(list > 0);
      contact < end;
      contact = nextBusy(list > 0, contact + Contact.size)
    ) {
      if (!has(contact, State.live) || has(contact, State.solved)) continue;
      const last = load<f32>(contact + Contact.impulse);
      const earlier = v128.load32_splat(contact + Contact.earlier);
      store<f32>(contact + Contact.earlier, isStacked(contact) ? lane0(usualLoad(earlier, splat(last))) : last);
      if (last === 0) continue;
      const kept = has(contact, State.linked) ? lane0(warmShare(earlier, splat(last))) : <f32>!has(contact, State.soft);
      const impulse = last * kept;
      const friction = scaled(get(contact + Contact.friction), kept);
      store<f32>(contact + Contact.impulse, impulse);
      set(contact + Contact.friction, friction);
      if (impulse === 0) continue;
      push(contact, true, add(friction, scaled(get(contact + Contact.normal), impulse)));
    }
  }
  for (let list = 0; list < 2; list++) {
    warmSteady(list > 0);
    beginPairs(list > 0);
  }
}

/** Returns whether it moved something noticeably. */
function press(contact: usize): bool {
  // Other contacts may have bent the path that its plane was made for.
  const holds =
    load<f32>(contact + Contact.impulse) > 0 && (has(contact, State.pressed | State.within) || !colliderOf(contact));
  if (has(contact, State.passing) && !holds) {
    mark(contact, State.live | State.solved, false);
    release(contact);
  }
  if (!has(contact, State.live)) {
    if (has(contact, State.slider) || !linearise(contact)) return false;
    mark(contact, State.live, true);
    setBusy(colliderOf(contact) !== 0, contact, true);
  }
  const move = inline.always(relativeMove(contact));
  const target = -load<f32>(contact + Contact.gap);
  const shortfall = target - inner(move, get(contact + Contact.normal));
  const noticeable = noticeableOf(contact);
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
    const isSpring =
      isStacked(contact) &&
      load<f32>(contact + Contact.allowance) === 0 &&
      v128.any_true(yields(splat(target), splat(noticeable), colliderOf(contact) !== 0));
    if (isSpring) anyStacked = true;
    const usual = splat(load<f32>(contact + Contact.earlier) / load<f32>(contact + Contact.mass));
    const aim = isSpring ? lane0(stackedTarget(splat(target), usual)) : target;
    impulse = answer(contact, move, aim, isSpring ? RIGID_FIRMNESS : 1);
  }
  push(contact, true, impulse);
  if (!colliderOf(contact) && !has(contact, State.rigid)) return false;
  const isNoticeable = sizeOf(impulse) > load<f32>(contact + Contact.mass) * noticeableShift(contact);
  if (isNoticeable && has(contact, State.rigid)) anyRigidStruck = true;
  return isNoticeable;
}

/** Without `wakes`, those that are only near are left alone. */
function pressAll(withColliders: bool, wakes: bool): bool {
  let moved = pressSteady(withColliders);
  anyRigidStruck = moved;
  anyStacked = anySteadyStack;
  const offsets = Particles.offset();
  for (let contact = firstOf(withColliders), end = endOf(withColliders); contact < end; contact += Contact.size) {
    if (!wakes) contact = nextBusy(withColliders, contact);
    if (contact === end || has(contact, State.muted | State.steady)) continue;
    const isFixed = !withColliders || !is(colliderOf(contact), ColliderFlag.changed);
    if (!has(contact, State.live) && isFixed && inline.always(isClear(contact, offsets))) continue;
    if (press(contact)) moved = true;
  }
  return moved;
}

/** Runs after the links. Colliders go last: a stretched link is invisible, a particle in a wall is not. */
export function pressContacts(passes: i32): void {
  // Stiffer springs need more rounds, and the ground has to take part in them.
  const stackRounds = <i32>ceil<f32>(4 * sqrt<f32>(load<f32>(Search.stackStiffening())) - 2);
  for (let pass = 0; pass < passes; pass++) {
    solveHinges(true);
    // A rigid body's corners take turns, which rocks it. It gets a second round, and more when it is struck.
    for (let round = 1; ; round++) {
      pressAll(false, round === 1 || anyRigidStruck);
      if (anyRigidStruck) scatterRigids();
      if (round >= max(anyRigidStruck ? MOST_RIGID_ROUNDS : 1, anyStacked ? stackRounds : 1)) break;
      if (stackRounds > 2 && !anyRigidStruck) pressAll(true, false);
    }
    pressPairs(false);
  }
  for (let round = 0, moved = true; moved && round < MOST_ROUNDS; round++) {
    moved = solveHinges(true);
    if (pressAll(true, true)) moved = true;
    if (pressPairs(true)) moved = true;
    scatterRigids();
  }
}

function relaxAll(withColliders: bool): void {
  for (
    let contact = nextBusy(withColliders, firstOf(withColliders)), end = endOf(withColliders);
    contact < end;
    contact = nextBusy(withColliders, contact + Contact.size)
  ) {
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
    relaxSteady(list > 0);
    relaxAll(list > 0);
    relaxPairs(list > 0);
  }
  dissolveIslands();
}
