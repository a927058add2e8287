// A smooth curve through a rope's particles, for 2 or 3 floats a point.

/** How many points `smooth` writes for `count` particles. */
export const smoothedCount = (count: number, subdivisions: number): number =>
  count > 0 ? (count - 1) * subdivisions + 1 : 0;

/**
 * Writes `subdivisions` points for each segment, and then the last particle, to the start of `out`. Every particle is
 * on the curve. It is a cubic spline whose tangents are scaled by the segments' lengths, so that it does not loop at
 * the short segment that a reel or a cut leaves. It allocates nothing.
 */
export function smooth(points: Float32Array, dimension: number, subdivisions: number, out: Float32Array): void {
  const last = points.length - dimension;
  for (let start = 0; start < last; start += dimension) {
    const before = Math.max(0, start - dimension);
    const end = start + dimension;
    const after = Math.min(last, end + dimension);
    let beforeSquared = 0;
    let lengthSquared = 0;
    let afterSquared = 0;
    for (let axis = 0; axis < dimension; axis++) {
      beforeSquared += (points[start + axis] - points[before + axis]) ** 2;
      lengthSquared += (points[end + axis] - points[start + axis]) ** 2;
      afterSquared += (points[after + axis] - points[end + axis]) ** 2;
    }
    const length = Math.sqrt(lengthSquared);
    const startShare = length > 0 ? length / (length + Math.sqrt(beforeSquared)) : 0;
    const endShare = length > 0 ? length / (length + Math.sqrt(afterSquared)) : 0;
    for (let axis = 0; axis < dimension; axis++) {
      const from = points[start + axis];
      const span = points[end + axis] - from;
      const leaving = startShare * (points[end + axis] - points[before + axis]);
      const arriving = endShare * (points[after + axis] - from);
      const square = 3 * span - 2 * leaving - arriving;
      const cube = leaving + arriving - 2 * span;
      for (let i = 0; i < subdivisions; i++) {
        const t = i / subdivisions;
        out[start * subdivisions + i * dimension + axis] = from + t * (leaving + t * (square + t * cube));
      }
    }
  }
  for (let axis = 0; axis < dimension && last >= 0; axis++) out[last * subdivisions + axis] = points[last + axis];
}
