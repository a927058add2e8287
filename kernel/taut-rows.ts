// The scratch in which taut strands are solved.
import { dot, get, getY, getZ, lengthSquared, mul, sub, subMul } from "./lanes";
import { Linear } from "./link";
import { LINK } from "./strands";

/** One row of scratch: a node, the link that leaves it, and then these. */
export const SHIFT: usize = LINK + Linear.size; // how far the solve has moved the node
export const INVERSE: usize = SHIFT + 48; // of G: xx, xy, yy, then xz, yz, zz
export const STEP: usize = INVERSE + 96; // the node's move: first without the stop, in the end with it
export const RESPONSE: usize = STEP + 48; // inverse G times q
export const PER_COMPLIANCE: usize = RESPONSE + 48;
export const EXTRA: usize = PER_COMPLIANCE + 16; // for the link that arrives: first its error, in the end its extra impulse
export const ROW: usize = EXTRA + 16;
export const DIRECTION: usize = LINK + Linear.direction;

/** The squared angle by which the steps of a node and the next one turn the link between them. */
export function swingOf(node: usize): v128 {
  const dx = sub(get(node + ROW + STEP), get(node + STEP));
  const dy = sub(getY(node + ROW + STEP), getY(node + STEP));
  const dz = sub(getZ(node + ROW + STEP), getZ(node + STEP));
  const axial = dot(dx, dy, dz, get(node + DIRECTION), getY(node + DIRECTION), getZ(node + DIRECTION));
  return mul(subMul(lengthSquared(dx, dy, dz), axial, axial), get(node + LINK + Linear.sensitivity));
}
