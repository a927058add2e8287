// Blobs and soft bodies from outlines.
import type { Vector2 } from "../math/vector.js";
import { isOnOneLine, withoutRepeats } from "../shapes/outline.js";
import { findSelfCrossing } from "../shapes/self-crossing.js";
import { type Skin, volumeWithin } from "../shapes/skin.js";
import { Body } from "./body.js";
import * as check from "./check.js";
import type { Context } from "./context.js";
import { buildSkin, SKIN, volumeOf } from "./jelly.js";
import type { BlobOptions } from "./jelly-options.js";
import { MOST_POINTS } from "./limits.js";

/** A closed skin that keeps its area. */
export class Blob extends Body<Vector2> {
  /** Within its particles' centres; negative while it is inside out, and 0 once it is cut. */
  get area(): number {
    return volumeOf(this, "Blob.area");
  }
}

/** A loop of points in the order given, with its edges wound counterclockwise. */
function outline(value: unknown, where: string): Skin {
  const { points } = withoutRepeats(check.vectors(3, MOST_POINTS)(value, where, 2));
  if (isOnOneLine(points)) throw new RangeError(`${where} has no area: its points are on one line. Move them apart`);
  const crossing = findSelfCrossing(points);
  if (crossing) {
    throw new RangeError(
      `${where} crosses or touches itself at (${crossing.join(", ")}). Reorder its points, or split it there`,
    );
  }
  const faces = points.map((_, i) => ((i + 1) >> 1) % (points.length / 2));
  return { positions: points, faces: volumeWithin(points, faces, 2) < 0 ? faces.reverse() : faces };
}

const BLOB = { outline, ...SKIN };

export function buildBlob(context: Context<Vector2>, input: BlobOptions): Blob {
  const options = check.readOptions("addBlob", input, 2, BLOB, ["outline"]);
  return new Blob(context, buildSkin(context.sim, "addBlob", options.outline, options), options);
}
