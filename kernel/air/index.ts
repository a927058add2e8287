export { aimTargets, carryAir, holdToTargets } from "./targets";
export { blow } from "./wind";
