// How far a contact's corners are along its normal, which says whether a plane still lies between its shapes.
import { add, choose, dot, firstLanes, get, HAS_Z, least, mul, secondLanes, splat, thirdLanes } from "../lanes";
import { lane0, lesser } from "../quads";
import { Shapes } from "./closest";
import { Contact, shapesOf } from "./contact";
import { quadsOf } from "./corners";

/** By lane, how far each of four quads goes along a direction. */
function heightsOf(direction: v128, a: v128, b: v128, c: v128, d: v128): v128 {
  return dot(
    firstLanes(a, b, c, d),
    secondLanes(a, b, c, d),
    thirdLanes(a, b, c, d),
    v128.shuffle<f32>(direction, direction, 0, 0, 0, 0),
    v128.shuffle<f32>(direction, direction, 1, 1, 1, 1),
    v128.shuffle<f32>(direction, direction, 2, 2, 2, 2),
  );
}

function signsOf(shapes: i32): v128 {
  return HAS_Z && shapes === Shapes.segments ? f32x4(1, 1, -1, -1) : f32x4(1, -1, -1, -1);
}

/** What the corners' quads in this column add to the `heights`. */
export function riseOf(contact: usize, column: usize): v128 {
  const quads = quadsOf(contact);
  const a = get(column + i32x4.extract_lane(quads, 0));
  const b = get(column + i32x4.extract_lane(quads, 1));
  const c = get(column + i32x4.extract_lane(quads, 2));
  const d = HAS_Z ? get(column + i32x4.extract_lane(quads, 3)) : c;
  return mul(inline.always(heightsOf(get(contact + Contact.normal), a, b, c, d)), signsOf(shapesOf(contact)));
}

/** The least height of the first shape plus that of the second. */
export function clearanceOf(heights: v128, shapes: i32): f32 {
  const pairs = least(heights, v128.shuffle<f32>(heights, heights, 1, 0, 3, 2));
  const last = f32x4.extract_lane(pairs, 2);
  if (HAS_Z && shapes === Shapes.segments) return lane0(pairs) + last;
  return lane0(heights) + lesser(last, f32x4.extract_lane(heights, 1));
}

/** The heights of the loaded corners in `AT` or `BY`, with `unused` for those that there are not. */
export function heightsIn(corners: usize, direction: v128, shapes: i32, unused: f32): v128 {
  const heights = heightsOf(direction, get(corners), get(corners + 16), get(corners + 32), get(corners + 48));
  const used = i32x4(-1, -1, shapes > Shapes.plane ? -1 : 0, shapes > Shapes.pointSegment ? -1 : 0);
  return choose(used, mul(heights, signsOf(shapes)), splat(unused));
}

/** Whether the plane that it was last given still lies between the two shapes: far quicker than finding a new one. */
export function isClear(contact: usize, offsets: usize): bool {
  const heights = add(get(contact + Contact.heights), inline.always(riseOf(contact, offsets)));
  return inline.always(clearanceOf(heights, shapesOf(contact))) > load<f32>(contact + Contact.radius);
}
