// The scratch in which taut strands are solved.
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
