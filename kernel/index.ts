// The kernels. Each loops over the rows `from` to `to - 1` of one table, and none allocates.
import { turnBetween } from "./angles";

export * from "./air/index";
export { systemSpace } from "./assembly";
export { brace } from "./collision/bracing";
export { prune, rememberAll } from "./collision/candidates";
export { aimColliders, buildCollider, landColliders, plantColliders, poseCollider } from "./collision/colliders";
export {
  beginContactStep,
  beginContacts,
  endContactStep,
  pressContacts,
  relaxContacts,
  warmContacts,
} from "./collision/contacts";
export { useSubstep } from "./collision/corners";
export { solveIslands } from "./collision/islands";
export { measureItems, plantItems } from "./collision/items";
export { castRay } from "./collision/rays";
export { ageColliders, findContacts } from "./collision/search";
export { plantQueryTree, seekNearest, sift } from "./collision/sieve";
export { steadySpace } from "./collision/steady-rows";
export { listTouches } from "./collision/touches";
export { drawZones, fillZones, zoningSpace } from "./collision/zones";
export { pullGrabs } from "./forces";
export { applyDrives, beginSettle, drawParticles, endSettle } from "./particles";
export { planElements, planSpace } from "./plan";
export { finishRigids, gatherRigids, lendInertia, mendRigids } from "./rigid/bodies";
export { beginHinges } from "./rigid/hinges";
export { runTask, useThreads } from "./sharing";
export * from "./sheets/index";
export * from "./sleep/index";
export * from "./solids/index";
export { calmPiles } from "./solids/piles";
export { prepareGroups, solveGroups } from "./solve";
export { isSound } from "./soundness";

export const dataEnd: usize = __data_end;

/** JavaScript's own `exp` and `atan2` differ between engines; these give the same bits everywhere. */
export function exp(x: f64): f64 {
  return Math.exp(x);
}

export function atan2(y: f64, x: f64): f64 {
  return Math.atan2(y, x);
}

/** The turn between two arms, each given as four doubles at the start of `scratch`. */
export function turnOfArms(scratch: usize): f64 {
  return turnBetween(scratch, scratch + 32, scratch + 64);
}
