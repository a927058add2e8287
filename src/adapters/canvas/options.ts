import type { Body, Collider, Link, Particle, Vector } from "../../2d.js";
import { checkOneOf, checkOptionNames, checkPositive, refuse } from "../shared/checks.js";

/** A rectangle in the world's units, measured like `positions`: from the world's `origin`. */
export interface Area {
  /** The corner with the lowest coordinates, in the world's units. */
  readonly min: Vector;
  /** The corner with the highest. */
  readonly max: Vector;
}

/** CSS colours. The defaults suit both light and dark pages. */
export interface Colors {
  /** Links, ropes and cloth. Default `#7c8aa5`. */
  line: string;
  /** Particles, rigid bodies and jelly. Default `#3b82f6`. */
  dot: string;
  /** Pinned particles. Default `#f43f5e`. */
  pin: string;
  /** Colliders. Default `#64748b`. */
  collider: string;
  /** The ring on a held particle, and the trail of a cut. Default `#f59e0b`. */
  pointer: string;
  /** A link at full tension. Default `#ef4444`. */
  taut: string;
  /** The overlays. Default `#10b981`. */
  debug: string;
}

const TOOLS = ["drag", "cut", "none"] as const;
const OVERLAYS = ["particles", "triangles", "velocities", "contacts", "sleep", "bounds", "names"] as const;

/** What a finger or the left button does. The right button cuts, unless the tool is `"none"`. */
export type Tool = (typeof TOOLS)[number];

/** Something to draw on top, for finding out why a scene does what it does. */
export type Overlay = (typeof OVERLAYS)[number];

export interface DrawOptions {
  /** What to show, centred and as large as fits. Default: one unit to a CSS pixel, from the canvas's corner. */
  area?: Area;
  /** Whether +y points up the screen. Default false. */
  yUp?: boolean;
  /** The colours to change. The others keep their defaults. */
  colors?: Partial<Colors>;
  /** A colour for one thing, in place of `colors.line`, `colors.dot` or `colors.collider`. Default none. */
  colorOf?: (thing: Body | Particle | Link | Collider) => string | undefined;
  /**
   * Shades links toward `colors.taut`, which they reach at this force. `true` takes the highest tension in the world.
   * Default false.
   */
  tension?: number | boolean;
  /** The overlays to draw, or `true` for all. Default none. */
  debug?: readonly Overlay[] | boolean;
}

export interface CanvasViewOptions extends DrawOptions {
  /** What a finger or the left button does. Default `"drag"`. */
  tool?: Tool;
}

/** Checked options, with their defaults. */
export interface Style extends Pick<DrawOptions, "area" | "colorOf"> {
  yUp: boolean;
  colors: Colors;
  tension: number | boolean;
  debug: readonly Overlay[];
}

export const DRAW_OPTIONS = ["area", "yUp", "colors", "colorOf", "tension", "debug"] satisfies (keyof DrawOptions)[];
const DEFAULT_COLORS: Colors = {
  line: "#7c8aa5",
  dot: "#3b82f6",
  pin: "#f43f5e",
  collider: "#64748b",
  pointer: "#f59e0b",
  taut: "#ef4444",
  debug: "#10b981",
};

export function readStyle(call: string, options: DrawOptions, names: readonly string[]): Style {
  checkOptionNames(call, options, names);
  const { colorOf, yUp = false } = options;
  if (colorOf !== undefined && typeof colorOf !== "function") refuse(`${call}: colorOf`, "a function", colorOf);
  return {
    area: readArea(call, options.area),
    yUp,
    colors: readColors(call, options.colors),
    colorOf,
    tension: readTension(call, options.tension),
    debug: readDebug(call, options.debug),
  };
}

export function readTool(tool: Tool = "drag"): Tool {
  checkOneOf("CanvasView: tool", tool, TOOLS);
  return tool;
}

export function readTension(call: string, tension: number | boolean = false): number | boolean {
  if (typeof tension !== "boolean") checkPositive(`${call}: tension`, tension);
  return tension;
}

export function readDebug(call: string, debug: DrawOptions["debug"] = false): readonly Overlay[] {
  if (typeof debug === "boolean") return debug ? [...OVERLAYS] : [];
  if (!Array.isArray(debug)) refuse(`${call}: debug`, "true, false or an array of overlays", debug);
  for (const overlay of debug) checkOneOf(`${call}: an overlay in debug`, overlay, OVERLAYS);
  return [...debug];
}

function readColors(call: string, given: Partial<Colors> = {}): Colors {
  const colors = { ...DEFAULT_COLORS };
  for (const name of Object.keys(given) as (keyof Colors)[]) {
    checkOneOf(`${call}: a name in colors`, name, Object.keys(colors));
    colors[name] = given[name] ?? colors[name];
  }
  return colors;
}

export function readArea(call: string, area: Area | undefined): Area | undefined {
  if (area === undefined) return undefined;
  const [min, max] = [area?.min, area?.max].map((corner) => Object.freeze({ x: corner?.x, y: corner?.y }));
  if (![max.x - min.x, max.y - min.y].every((size) => size > 0 && size < Infinity))
    throw new RangeError(`${call}: area must have a min below its max on both axes, got ${JSON.stringify(area)}`);
  return Object.freeze({ min, max });
}
