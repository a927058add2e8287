// Elements that turn themselves right side out one by one can leave a body wound twice around a point, and it stays
// so. A body with elements inside out is therefore also drawn toward its whole rest shape for a moment (shape
// matching: Müller and others, 2005).

import { Bodies, Particles, Settings, Solids, Spots } from "../generated/layout";
import { add, addMul, div, get, mul, set, splat, sub, TINY } from "../lanes";
import { addToMove } from "../particles";
import { cross, lane0, lesser, swing } from "../quads";
import {
  doubleAt,
  floatAt,
  intAt,
  QUAD,
  quadLengthSquared,
  scaled,
  spareInAllLanes,
  substeps,
  withoutSpare,
} from "../state";
import { allX, allY, allZ, dampWobble, endOf, listOf, sumOf, weightOf } from "./members";
import { fastestRecoil } from "./recoil";

/** Seconds for which the pull outlasts its cause. */
const LINGER: f32 = 0.2;
/** The share of the way home that a step's pull would cover in one step, and the damping with it, per step. */
const PULL: f32 = 0.5;
const DAMPING: f32 = 1;
const TURNS = 24;
/** A body is wrecked with this share of it inside out, or with the distortion of being pressed to half its height. */
const TANGLED: f32 = 0.003;
const CRUSHED: f32 = 2;

/** Improves the rotation that best fits the matrix with these columns (Müller, Bender and others, 2016). */
function fitTurn(turn: v128, x: v128, y: v128, z: v128): v128 {
  const sizes = f32x4.sqrt(sumOf(addMul(addMul(mul(x, x), y, y), z, z)));
  const rate = div(splat(0.25), add(sizes, splat(TINY)));
  for (let i = 0; i < TURNS; i++) {
    const torque = add(
      add(torqueOf(turn, f32x4(1, 0, 0, 0), x), torqueOf(turn, f32x4(0, 1, 0, 0), y)),
      torqueOf(turn, f32x4(0, 0, 1, 0), z),
    );
    const half = mul(torque, rate);
    const change = addMul(cross(half, turn), half, spareInAllLanes(turn));
    turn = add(turn, f32x4.replace_lane(change, 3, -lane0(sumOf(mul(half, turn)))));
    const squares = mul(turn, turn);
    turn = div(turn, f32x4.sqrt(add(sumOf(squares), spareInAllLanes(squares))));
  }
  return turn;
}

function torqueOf(turn: v128, axis: v128, column: v128): v128 {
  return cross(add(axis, swing(turn, axis)), column);
}

/** Returns whether the body is being pulled, and damped, in this step. */
export function untangle(solid: usize): bool {
  const timeStep = <f32>load<f64>(Settings.timeStep());
  const isWrecked = floatAt(Solids.inverted(), solid) > TANGLED || floatAt(Solids.distortion(), solid) > CRUSHED;
  const left = isWrecked ? LINGER : floatAt(Solids.untangling(), solid) - timeStep;
  store<f32>(Solids.untangling() + 4 * solid, max<f32>(0, left));
  if (left <= 0) return false;
  const first = listOf(Bodies.particles(), solid);
  const end = endOf(first);
  const usualMass = <f32>doubleAt(Bodies.particleMass(), intAt(Solids.body(), solid));
  const perSize: f32 = 1 / floatAt(Solids.size(), solid);
  let centre = splat(0);
  let homeCentre = splat(0);
  let total = splat(0);
  for (let member = first; member < end; member += 4) {
    const weight = weightOf(load<usize>(member), usualMass);
    centre = addMul(centre, weight, get(Spots.base() + QUAD * load<usize>(member)));
    homeCentre = addMul(homeCentre, weight, get(Spots.home() + QUAD * load<usize>(member)));
    total = add(total, weight);
  }
  centre = div(centre, total);
  homeCentre = div(homeCentre, total);

  let x = splat(0);
  let y = x;
  let z = x;
  for (let member = first; member < end; member += 4) {
    const at = QUAD * load<usize>(member);
    const home = scaled(sub(get(Spots.home() + at), homeCentre), perSize * perSize);
    const lever = mul(sub(get(Spots.base() + at), centre), weightOf(load<usize>(member), usualMass));
    x = addMul(x, lever, allX(home));
    y = addMul(y, lever, allY(home));
    z = addMul(z, lever, allZ(home));
  }
  const turn = fitTurn(get(Solids.turn() + QUAD * solid), x, y, z);
  set(Solids.turn() + QUAD * solid, turn);

  // The first round finds how far it has to go.
  let squares: f32 = TINY;
  for (let round = 0; round < 2; round++) {
    const share = lesser(PULL / <f32>substeps(), fastestRecoil(solid) / sqrt<f32>(squares));
    for (let member = first; member < end; member += 4) {
      const particle = load<usize>(member);
      if (floatAt(Particles.inverseInertia(), particle) === 0) continue;
      const home = sub(get(Spots.home() + QUAD * particle), homeCentre);
      const toGoal = sub(add(home, swing(turn, home)), sub(get(Spots.base() + QUAD * particle), centre));
      if (round > 0) addToMove(particle, withoutSpare(scaled(toGoal, share)));
      else squares += quadLengthSquared(scaled(toGoal, perSize)) * lane0(weightOf(particle, usualMass));
    }
  }
  dampWobble(solid, DAMPING / timeStep);
  return true;
}

/** For a body that dents, the rest shape is the last one that was not tangled. */
export function moveHome(solid: usize): void {
  for (let member = listOf(Bodies.particles(), solid), end = endOf(member); member < end; member += 4)
    set(Spots.home() + QUAD * load<usize>(member), get(Spots.base() + QUAD * load<usize>(member)));
  set(Solids.turn() + QUAD * solid, f32x4(0, 0, 0, 1));
}
