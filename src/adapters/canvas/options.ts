import type { Body, Collider, Link, Particle, Vector } from "../../2d.js";

/** A rectangle in the world's units, measured like `positions`: from the world's `origin`. */
export interface Area {
  readonly min: Vector;
  readonly max: Vector;
}

/** CSS colours. The defaults suit both light and dark pages. */
export interface Colors {
  line: string;
  dot: string;
  pin: string;
  collider: string;
  /** The ring on a held particle, and the trail of a cut. */
  pointer: string;
}

const TOOLS = ["drag", "cut", "none"] as const;

/** What a finger or the left button does. The right button cuts, unless the tool is `"none"`. */
export type Tool = (typeof TOOLS)[number];

export interface CanvasViewOptions {
  /** What to show, centred and as large as fits. Default: one unit to a CSS pixel, from the canvas's corner. */
  area?: Area;
  /** Whether +y points up the screen. Default false. */
  yUp?: boolean;
  /** Default `"drag"`. */
  tool?: Tool;
  colors?: Partial<Colors>;
  /** A colour for one thing, in place of `colors.line`, `colors.dot` or `colors.collider`. */
  colorOf?: (thing: Body | Particle | Link | Collider) => string | undefined;
}

const OPTION_NAMES = ["area", "yUp", "tool", "colors", "colorOf"] satisfies (keyof CanvasViewOptions)[];
const DEFAULT_COLORS: Colors = {
  line: "#7c8aa5",
  dot: "#3b82f6",
  pin: "#f43f5e",
  collider: "#64748b",
  pointer: "#f59e0b",
};

function checkOneOf(where: string, value: string, allowed: readonly string[]): void {
  if (!allowed.includes(value))
    throw new TypeError(`CanvasView: ${where} must be one of ${allowed.join(", ")}, got ${JSON.stringify(value)}`);
}

export function checkOptionNames(options: CanvasViewOptions): void {
  for (const name of Object.keys(options)) checkOneOf("an option", name, OPTION_NAMES);
}

export function readTool(tool: Tool = "drag"): Tool {
  checkOneOf("tool", tool, TOOLS);
  return tool;
}

export function readColors(given: Partial<Colors> = {}): Colors {
  const colors = { ...DEFAULT_COLORS };
  for (const name of Object.keys(given) as (keyof Colors)[]) {
    checkOneOf("a name in colors", name, Object.keys(colors));
    colors[name] = given[name] ?? colors[name];
  }
  return colors;
}

export function readArea(area: Area | undefined): Area | undefined {
  if (area === undefined) return undefined;
  const [min, max] = [area?.min, area?.max].map((corner) => Object.freeze({ x: corner?.x, y: corner?.y }));
  if (![max.x - min.x, max.y - min.y].every((size) => size > 0 && size < Infinity))
    throw new RangeError(`CanvasView: area must have a min below its max on both axes, got ${JSON.stringify(area)}`);
  return Object.freeze({ min, max });
}
