export { outlinesFromPath, type PathOptions, type PathOutline } from "./adapters/svg/outlines.js";
export { type PathFromBodyOptions, pathFromBody } from "./adapters/svg/path-from-body.js";
