// The passes over particles, for those among the rows `from` to `to - 1` that are awake.
import { presentSubstep, useSubstep } from "../collision/corners";
import { anyStrays, mendCourses, planCourses as planAll, spendCourses as spendAll } from "../collision/courses";
import { isFlagged } from "../collision/materials";
import { attract as attractAll, dampTowardFlow as dampAll, sumFlow as sumAll } from "../forces";
import { ParticleFlag, Runs, Slumber } from "../generated/layout";
import { beginStep as beginAll, endStep as endAll, integrate as integrateAll } from "../particles";
import { share, threads } from "../sharing";
import { intAt } from "../state";
import { anyAsleep, awakeAmong, isAwake, yields } from "./sleepers";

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

type Pass = (from: usize, to: usize) => void;

function passRuns(pass: usize, from: usize, to: usize): usize {
  for (let run = firstRun(from); beginsBefore(run, to); run++) changetype<Pass>(pass)(low(run, from), high(run, to));
  return 0;
}

/** `cost` is in nanoseconds a particle. */
function shareRuns(
  task: (argument: usize, from: usize, to: usize) => usize,
  argument: usize,
  cost: f32,
  from: usize,
  to: usize,
): usize {
  return share(task, argument, from, to, cost * awakeAmong(from, to));
}

function overRuns(pass: Pass, cost: f32, from: usize, to: usize): void {
  // A world of one rope would feel a second indirect call.
  if (threads > 1) shareRuns(passRuns, changetype<usize>(pass), cost, from, to);
  else passRuns(changetype<usize>(pass), from, to);
}

export function beginStep(from: usize, to: usize): void {
  overRuns(beginAll, 4, from, to);
}

/** The order of a sum changes its bits, so this is not shared. */
export function sumFlow(from: usize, to: usize): void {
  overRuns(sumAll, 0, from, to);
}

export function dampTowardFlow(from: usize, to: usize): void {
  overRuns(dampAll, 3, from, to);
}

export function integrate(from: usize, to: usize): void {
  overRuns(integrateAll, 2, from, to);
}

export function spendCourses(from: usize, to: usize): void {
  overRuns(spendAll, 2, from, to);
}

export function endStep(from: usize, to: usize): void {
  overRuns(endAll, 4, from, to);
}

function attractRuns(attractorAndHalves: usize, from: usize, to: usize): usize {
  for (let run = firstRun(from); beginsBefore(run, to); run++)
    attractAll(attractorAndHalves >> 2, <i32>(attractorAndHalves & 3), low(run, from), high(run, to));
  return 0;
}

export function attract(attractor: usize, halves: usize, from: usize, to: usize): void {
  shareRuns(attractRuns, 4 * attractor + halves, 8, from, to);
}

function planRuns(anew: usize, from: usize, to: usize): usize {
  let strayed: usize = 0;
  for (let run = firstRun(from); beginsBefore(run, to); run++) strayed += planAll(anew, low(run, from), high(run, to));
  return strayed;
}

export function planCourses(anew: usize, from: usize, to: usize): usize {
  return shareRuns(planRuns, anew, 8, from, to);
}

function anyRunStrays(from: usize, to: usize): bool {
  for (let run = firstRun(from); beginsBefore(run, to); run++)
    if (anyStrays(low(run, from), high(run, to))) return true;
  return false;
}

function watchRuns(substep: usize, from: usize, to: usize): usize {
  useSubstep(<i32>substep);
  return <usize>anyRunStrays(from, to);
}

function mendRuns(substep: usize, from: usize, to: usize): usize {
  useSubstep(<i32>substep);
  return passRuns(changetype<usize>(mendCourses), from, to);
}

/** Gives a new course to each particle that has left its own, and returns whether any has. */
export function watchCourses(from: usize, to: usize): bool {
  if (threads > 1 ? !shareRuns(watchRuns, presentSubstep, 1.5, from, to) : !anyRunStrays(from, to)) return false;
  shareRuns(mendRuns, presentSubstep, 2, from, to);
  return true;
}
