import { get, set, splat, sub } from "../lanes";
import { inner, sizeOf, unit } from "../quads";
import { scaled } from "../state";
import { AT, FACE, facing, isOnFace, normal, Shapes, weightedAt, weights } from "./closest";
import { Contact, has, State, shapesOf } from "./contact";

/** The cosine of the bend below which a seam is taken for part of the face beside it. */
const FLAT: f32 = 0.9995;
/**
 * A rigid body's rounded rim would shed what stands flush with it. So within the first of these cosines of a face's
 * normal the face is taken to go on, and beyond the second the contact is left to the next face.
 */
const OVER: f32 = 0.9;
const BESIDE: f32 = 0.42;
/** Radians. */
const LEAST_CROSSING: f32 = 0.02;

/** Whether a collider's face owns the vertex or edge that is closest. If not, this contact would only be a bump. */
function ownsClosest(contact: usize): bool {
  const used = i32x4.bitmask(f32x4.ne(weights, splat(0))) >> 1;
  // The sets of one or two corners, from 1 to 6, each have their bit's place in one digit here.
  const place = (0x4523100 >> (4 * used)) & 15;
  return has(contact, 1 << (State.ownedShift + place));
}

/** After `findClosest`. Where rigid edges are nearly parallel, the closest point jumps about, and their ends do its job. */
function doCross(): bool {
  const sine = sizeOf(facing) / (sizeOf(sub(get(AT + 16), get(AT))) * sizeOf(sub(get(AT + 48), get(AT + 32))));
  return isOnFace && sine > LEAST_CROSSING;
}

/**
 * After `findClosest`, where the closest points are at the edge of a face: returns false if some other contact stands
 * for this one. Where it is as good as on the face, gives it the face's own plane.
 */
export function keepsAtEdge(contact: usize, radius: f32): bool {
  const isFirm = has(contact, State.rigid) && !has(contact, State.linked);
  if (shapesOf(contact) === Shapes.segments) return !isFirm || doCross();
  if (isOnFace || shapesOf(contact) !== FACE || has(contact, State.exit) || load<i32>(contact) < 0) return true;
  const isRim = load<i32>(contact + 4) > 0;
  if (isRim ? !isFirm : ownsClosest(contact)) return true;
  const cosine = inner(normal, unit(facing));
  const squareness = has(contact, State.solid) ? cosine : abs(cosine);
  if (squareness > (isRim ? OVER : FLAT)) {
    const outward = scaled(unit(facing), cosine < 0 ? -1 : 1);
    set(contact + Contact.normal, outward);
    store<f32>(contact + Contact.gap, inner(outward, weightedAt(weights, AT)) - radius);
  }
  return squareness > (isRim ? BESIDE : FLAT);
}
