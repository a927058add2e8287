export { type PathFromBodyOptions, pathFromBody } from "./adapters/svg/path-from-body.js";
export { outlinesFromPath, type PathOptions, type PathOutline } from "./svg/outlines.js";
