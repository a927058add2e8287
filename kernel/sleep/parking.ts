// A sleeper's contacts are taken out of the solver's lists, and put back as they were, so a pile wakes under load.
import { keyOf } from "../collision/candidates";
import { Contact, colliderOf, counterOf, endOf, firstOf, has, State } from "../collision/contact";
import { bump, hasRoom, isKnown, remember, runOut } from "../collision/known";
import {
  cacheApart,
  endOfPairs,
  firstPairs,
  freeLane,
  Pair,
  pairKey,
  particleAt,
  strideOfPairs,
} from "../collision/pair-rows";
import { aimPairs } from "../collision/pairs";
import { Law } from "../collision/response";
import { pairRowCount } from "../collision/zones";
import {
  BodyContacts,
  ColliderContacts,
  Full,
  ParkedContacts,
  ParkedPairs,
  Search,
  Slumber,
} from "../generated/layout";
import { intAt, QUAD } from "../state";
import { cornersOf, isDormant } from "./sleepers";

/** A parked pair has one word for each register of a row of footings. */
const PARKED_PAIR: usize = (Pair.earlier + 16) / 4;

export type Visit = (corners: usize, collider: usize, isPressed: bool) => void;

function endOfParkedContacts(): usize {
  return ParkedContacts.words() + Contact.size * intAt(Slumber.parkedContacts(), 0);
}

function endOfParkedPairs(): usize {
  return ParkedPairs.words() + PARKED_PAIR * intAt(Slumber.parkedPairs(), 0);
}

function cornersOfLane(lane: usize): usize {
  return cornersOf(particleAt(lane + Pair.a), particleAt(lane + Pair.b), 0);
}

function cornersOfParked(pair: usize): usize {
  return cornersOf(particleAt(pair + Pair.a / 4), particleAt(pair + Pair.b / 4), 0);
}

function colliderOfParked(pair: usize): usize {
  return load<usize>(pair + Pair.b / 4) ? 0 : load<usize>(pair + Pair.collider / 4);
}

export function visitLive(visit: Visit): void {
  for (let list = 0; list < 2; list++) {
    for (let contact = firstOf(list > 0), end = endOf(list > 0); contact < end; contact += Contact.size)
      visit(contact, colliderOf(contact), has(contact, State.pressed));
    for (let row = firstPairs(list > 0), end = endOfPairs(list > 0); row < end; row += strideOfPairs(list > 0)) {
      for (let lane = row; lane < row + 16 && load<usize>(lane + Pair.a); lane += 4)
        visit(cornersOfLane(lane), list ? load<usize>(lane + Pair.collider) : 0, load<f32>(lane + Law.impulse) > 0);
    }
  }
}

export function visitParked(visit: Visit): void {
  for (let contact = ParkedContacts.words(), end = endOfParkedContacts(); contact < end; contact += Contact.size)
    visit(contact, colliderOf(contact), true);
  for (let pair = ParkedPairs.words(), end = endOfParkedPairs(); pair < end; pair += PARKED_PAIR)
    visit(cornersOfParked(pair), colliderOfParked(pair), true);
}

/** The rows that `park` may need in one of its two tables. */
export function parkingSpace(forPairs: bool): usize {
  const pairs = intAt(Slumber.parkedPairs(), 0) + 4 * (pairRowCount() + intAt(Search.footingRows(), 0));
  const contacts = intAt(Slumber.parkedContacts(), 0) + intAt(counterOf(false), 0) + intAt(counterOf(true), 0);
  return (forPairs ? PARKED_PAIR * pairs : Contact.size * contacts) / QUAD + 1;
}

/** This leaves holes among the pairs, and old keys in `known`: prune before either is used. */
export function park(): void {
  for (let list = 0; list < 2; list++) {
    const end = endOf(list > 0);
    store<usize>(counterOf(list > 0), 0);
    for (let contact = firstOf(list > 0); contact < end; contact += Contact.size) {
      const leaves = isDormant(contact);
      memory.copy(leaves ? endOfParkedContacts() : endOf(list > 0), contact, Contact.size);
      bump(leaves ? Slumber.parkedContacts() : counterOf(list > 0), 1);
    }
    const stride = strideOfPairs(list > 0);
    for (let row = firstPairs(list > 0); row < endOfPairs(list > 0); row += stride) {
      for (let lane = row; lane < row + 16 && load<usize>(lane + Pair.a); lane += 4) {
        if (!isDormant(cornersOfLane(lane))) continue;
        const pair = endOfParkedPairs();
        for (let at: usize = 0; at < stride; at += 16) store<i32>(pair + at / 4, load<i32>(lane + at));
        bump(Slumber.parkedPairs(), 1);
        store<usize>(lane + Pair.a, 0);
      }
    }
  }
}

/** Each of these two returns false if there is no room. */
function restoreContact(contact: usize): bool {
  const withCollider = colliderOf(contact) !== 0;
  if (isKnown(keyOf(contact)) && !has(contact, State.slider)) return true;
  if (endOf(withCollider) + Contact.size > (withCollider ? ColliderContacts.end() : BodyContacts.end())) {
    runOut(withCollider ? Full.colliderContacts : Full.bodyContacts);
    return false;
  }
  // It was to be checked again in the next step.
  if (has(contact, State.exit | State.sensor)) store<usize>(Search.anySuspect(), 1);
  memory.copy(endOf(withCollider), contact, Contact.size);
  bump(counterOf(withCollider), 1);
  remember(keyOf(contact));
  return true;
}

function restorePair(pair: usize, isMidway: bool): bool {
  const a = particleAt(pair + Pair.a / 4);
  const b = particleAt(pair + Pair.b / 4);
  const key = pairKey(a, b, colliderOfParked(pair));
  if (isKnown(key)) return true;
  const lane = freeLane(a, b);
  if (!lane) {
    runOut(b ? Full.pairs : Full.footings);
    return false;
  }
  for (let at: usize = 0; at < strideOfPairs(!b); at += 16) store<i32>(lane + at, load<i32>(pair + at / 4));
  remember(key);
  if (!isMidway) return true;
  cacheApart(lane);
  aimPairs(!b, lane & ~15, (lane & ~15) + 1);
  return true;
}

/** Puts back the contacts of what has woken. Returns the `Full` bits: if there are any, make room and call it again. */
export function unpark(isMidway: bool): usize {
  store<usize>(Search.full(), 0);
  let end = endOfParkedContacts();
  store<usize>(Slumber.parkedContacts(), 0);
  for (let contact = ParkedContacts.words(); contact < end; contact += Contact.size) {
    if (!isDormant(contact) && hasRoom() && restoreContact(contact)) continue;
    if (endOfParkedContacts() < contact) memory.copy(endOfParkedContacts(), contact, Contact.size);
    bump(Slumber.parkedContacts(), 1);
  }
  end = endOfParkedPairs();
  store<usize>(Slumber.parkedPairs(), 0);
  for (let pair = ParkedPairs.words(); pair < end; pair += PARKED_PAIR) {
    if (!isDormant(cornersOfParked(pair)) && hasRoom() && restorePair(pair, isMidway)) continue;
    if (endOfParkedPairs() < pair) memory.copy(endOfParkedPairs(), pair, PARKED_PAIR);
    bump(Slumber.parkedPairs(), 1);
  }
  return intAt(Search.full(), 0);
}
