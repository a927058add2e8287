import type { Body, Vector } from "tautly/2d";
import { massOf, type Sheet } from "./pens.js";
import { extentOf, TOO_FINE, type Traced } from "./trace-svg.js";

/** In dots: the longer side of a picture of one part, and of several, whose parts are smaller. */
const [SIZE_OF_ONE, SIZE_OF_SEVERAL] = [190, 300];
const MOST_PARTS = 40;

/** Makes a jelly of each part, or of none. The picture is put as near to `at` as fits between `min` and `max`. */
export function addPicture(
  { world, dot, down, nextColor }: Sheet,
  parts: Traced[],
  at: Vector,
  [min, max]: Vector[],
): void {
  if (parts.length > MOST_PARTS)
    throw new Error(`it has ${parts.length} separate parts, and the limit is ${MOST_PARTS}`);
  const { middle, size } = extentOf(parts.flatMap(({ outline }) => outline));
  const side = dot * (parts.length > 1 ? SIZE_OF_SEVERAL : SIZE_OF_ONE);
  const within = (axis: "x" | "y") => Math.max(min[axis] + 0.55 * side, Math.min(max[axis] - 0.55 * side, at[axis]));
  const place = (loop: Vector[]) =>
    loop.map(({ x, y }) => ({
      x: within("x") + (side * (x - middle.x)) / size,
      y: within("y") + (down * side * (y - middle.y)) / size,
    }));
  const made: Body[] = [];
  try {
    for (const part of parts) {
      const [outline, holes] = [place(part.outline), part.holes.map(place)];
      const look = { radius: 1.5 * dot, userData: part.color ?? nextColor() };
      made.push(
        world.addSoftBody({
          outline,
          holes,
          spacing: 20 * dot,
          softness: 0.02,
          selfCollides: true,
          mass: massOf(outline, dot),
          ...look,
        }),
      );
    }
  } catch (cause) {
    for (const body of made) body.remove();
    throw new Error(TOO_FINE, { cause });
  }
}
