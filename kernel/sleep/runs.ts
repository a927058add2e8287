// The passes over particles, for those among the rows `from` to `to - 1` that are awake.
import { planCourses as planAll, spendCourses as spendAll, watchCourses as watchAll } from "../collision/courses";
import { isFlagged } from "../collision/materials";
import { attract as attractAll, dampTowardFlow as dampAll, sumFlow as sumAll } from "../forces";
import { ParticleFlag, Runs, Slumber } from "../generated/layout";
import { beginStep as beginAll, endStep as endAll, integrate as integrateAll } from "../particles";
import { intAt } from "../state";
import { anyAsleep, isAwake, yields } from "./sleepers";

/** Returns one past the last run. Free rows and sleeping pins do no harm in a run of all that is awake. */
export function listRuns(onlyWaking: bool, particleEnd: usize): usize {
  let run: usize = 0;
  let isOpen = false;
  for (let particle: usize = 1; particle < particleEnd; particle++) {
    if (onlyWaking ? isFlagged(particle, ParticleFlag.waking) : isAwake(particle)) {
      if (!isOpen) store<usize>(Runs.from() + 4 * ++run, particle);
      store<usize>(Runs.to() + 4 * run, particle + 1);
      isOpen = true;
    } else if (isOpen && (onlyWaking || yields(particle))) isOpen = false;
  }
  store<usize>(Slumber.runEnd(), run + 1);
  return run + 1;
}

/** The first run that ends after `from`. While nothing sleeps there is one run, and the table is not kept. */
function firstRun(from: usize): usize {
  let run: usize = 1;
  for (let above = anyAsleep() ? intAt(Slumber.runEnd(), 0) : run; run < above; ) {
    const middle = (run + above) >> 1;
    if (intAt(Runs.to(), middle) <= from) run = middle + 1;
    else above = middle;
  }
  return run;
}

function beginsBefore(run: usize, to: usize): bool {
  return anyAsleep() ? run < intAt(Slumber.runEnd(), 0) && intAt(Runs.from(), run) < to : run === 1;
}

function low(run: usize, from: usize): usize {
  return anyAsleep() ? max(from, intAt(Runs.from(), run)) : from;
}

function high(run: usize, to: usize): usize {
  return anyAsleep() ? min(to, intAt(Runs.to(), run)) : to;
}

function overRuns(pass: (from: usize, to: usize) => void, from: usize, to: usize): void {
  for (let run = firstRun(from); beginsBefore(run, to); run++) pass(low(run, from), high(run, to));
}

export function beginStep(from: usize, to: usize): void {
  overRuns(beginAll, from, to);
}

export function sumFlow(from: usize, to: usize): void {
  overRuns(sumAll, from, to);
}

export function dampTowardFlow(from: usize, to: usize): void {
  overRuns(dampAll, from, to);
}

export function integrate(from: usize, to: usize): void {
  overRuns(integrateAll, from, to);
}

export function spendCourses(from: usize, to: usize): void {
  overRuns(spendAll, from, to);
}

export function endStep(from: usize, to: usize): void {
  overRuns(endAll, from, to);
}

export function attract(attractor: usize, halves: i32, from: usize, to: usize): void {
  for (let run = firstRun(from); beginsBefore(run, to); run++)
    attractAll(attractor, halves, low(run, from), high(run, to));
}

export function planCourses(everything: bool, from: usize, to: usize): usize {
  let strayed: usize = 0;
  for (let run = firstRun(from); beginsBefore(run, to); run++)
    strayed += planAll(everything, low(run, from), high(run, to));
  return strayed;
}

export function watchCourses(from: usize, to: usize): bool {
  let anyStrayed = false;
  for (let run = firstRun(from); beginsBefore(run, to); run++)
    if (watchAll(low(run, from), high(run, to))) anyStrayed = true;
  return anyStrayed;
}
