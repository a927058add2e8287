/** A million moving particles in 3D take about half of this. */
export const MOST_BYTES = 256_000_000;
/** Arrays and objects, one inside another. The format itself needs 6. */
export const MOST_DEPTH = 64;
