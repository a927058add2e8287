import type { Vector2 } from "../math/vector.js";
import { insideTest } from "../shapes/inside.js";
import { isOnOneLine } from "../shapes/outline.js";
import { findSelfCrossing } from "../shapes/self-crossing.js";
import { loopFaces, volumeWithin } from "../shapes/skin.js";
import * as check from "../world/check.js";
import { MOST_POINTS } from "../world/limits.js";
import { lengthOf, sample, subpathsOf } from "./loops.js";

export interface PathOptions {
  /** The longest gap between points, in the path's units. Default a 48th of its longest subpath. */
  spacing?: number;
  /** As in SVG. Default `"nonzero"`. */
  fillRule?: "nonzero" | "evenodd";
}

export interface PathOutline {
  outline: Vector2[];
  holes: Vector2[][];
}

const CALL = "outlinesFromPath";
const DEFAULT_POINTS = 48;
const OPTIONS = {
  spacing: check.positive,
  fillRule: (value: unknown, where: string) =>
    value === "nonzero" || value === "evenodd" ? value : check.refuse(where, '"nonzero" or "evenodd"', value),
};

function readSubpaths(pathData: unknown): ReturnType<typeof subpathsOf> {
  const text = check.text(pathData, `${CALL}: pathData`, 2);
  try {
    return subpathsOf(text);
  } catch (cause) {
    throw new SyntaxError(`${CALL}: pathData must be the d attribute of a path. ${(cause as Error).message}`, {
      cause,
    });
  }
}

function loopOf(positions: number[]) {
  const crossing = findSelfCrossing(positions);
  if (crossing) {
    throw new RangeError(
      `${CALL}: the path crosses or touches itself at (${crossing.join(", ")}). Merge its overlaps in an editor, or try a smaller spacing`,
    );
  }
  const faces = loopFaces(positions);
  const points = Array.from({ length: positions.length / 2 }, (_, i) => ({
    x: positions[2 * i],
    y: positions[2 * i + 1],
  }));
  return { points, area: volumeWithin(positions, faces, 2), holds: insideTest({ positions, faces }, 2) };
}

/** The filled parts of an SVG path, in its own coordinates, largest first. Each can be spread into `addSoftBody`. */
export function outlinesFromPath(pathData: string, options: PathOptions = {}): PathOutline[] {
  const subpaths = readSubpaths(pathData);
  const longest = subpaths.reduce((most, parts) => Math.max(most, lengthOf(parts)), 0);
  const { spacing = longest / DEFAULT_POINTS, fillRule } = check.readOptions(CALL, options, 2, OPTIONS);
  if (longest / spacing > MOST_POINTS) check.refuse(`${CALL}: spacing`, `at least ${longest / MOST_POINTS}`, spacing);
  const loops = subpaths
    .map((parts) => sample(parts, spacing))
    .filter((positions) => positions.length >= 6 && !isOnOneLine(positions))
    .map(loopOf)
    .sort((a, b) => Math.abs(b.area) - Math.abs(a.area));

  const isFilled = (winding: number): boolean => (fillRule === "evenodd" ? winding % 2 : winding) !== 0;
  const found: PathOutline[] = [];
  /** For each loop so far: the winding number just inside it, and the last outline that was begun around there. */
  const regions: { winding: number; owner?: PathOutline }[] = [];
  for (const { points, area } of loops) {
    let around: (typeof regions)[number] = { winding: 0 };
    regions.forEach((region, other) => {
      const within = points.map(({ x, y }) => loops[other].holds([x, y]));
      const crossing = points[within.indexOf(!within[0])];
      if (crossing) {
        throw new RangeError(
          `${CALL}: two subpaths cross near (${crossing.x}, ${crossing.y}). Merge them in an editor, or try a smaller spacing`,
        );
      }
      if (within[0]) around = region;
    });
    const region = { ...around, winding: around.winding + Math.sign(area) };
    if (!isFilled(region.winding)) region.owner?.holes.push(points);
    else if (!isFilled(around.winding)) region.owner = found[found.push({ outline: points, holes: [] }) - 1];
    regions.push(region);
  }
  return found;
}
