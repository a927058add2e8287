export { Quat, Vec } from "./coupling/algebra.js";
export { Coupling } from "./coupling/coupling.js";
export { BodyState, type Host, type HostShapes, Pose, type Shape } from "./coupling/host.js";
export type { AnyWorld, CouplingOptions, TieOptions } from "./coupling/options.js";
export type { Tie } from "./coupling/tie.js";
