export { outlinesFromPath, type PathOptions, type PathOutline } from "./adapters/svg/outlines.js";
