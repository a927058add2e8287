export { drawWorld } from "./canvas/draw-world.js";
export type { Area, CanvasViewOptions, Colors, DrawOptions, Overlay, Tool } from "./canvas/options.js";
export type { DrawingContext } from "./canvas/pen.js";
export { CanvasView } from "./canvas/view.js";
