export { gatherWoken } from "../rigid/bodies";
export { placeMembers } from "../solids/members";
export { beginSpell, judgeIslands, measureCalm } from "./calm";
export { muteGroups } from "./groups";
export { findIslands } from "./islands";
export { park, parkingSpace, unpark } from "./parking";
export * from "./runs";
export { exposeSleepers, noteSleepers, stirBodies, stirSupported, wakeIslands } from "./waking";
