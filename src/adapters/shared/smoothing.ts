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
  if (subdivisions === 1 || points.length <= dimension) {
    out.set(points);
    return;
  }
  const last = points.length - dimension;
  const hasZ = dimension === 3;
  const step = 1 / subdivisions;
  // The segment that is being written.
  let x = points[dimension] - points[0];
  let y = points[dimension + 1] - points[1];
  let z = hasZ ? points[5] - points[2] : 0;
  let length = Math.sqrt(x * x + y * y + z * z);
  // The tangent at its start, for each unit of length.
  let leavingX = length > 0 ? x / length : 0;
  let leavingY = length > 0 ? y / length : 0;
  let leavingZ = length > 0 ? z / length : 0;
  let to = 0;
  for (let start = 0; start < last; start += dimension) {
    const end = start + dimension;
    const after = end < last ? end + dimension : end;
    const nextX = points[after] - points[end];
    const nextY = points[after + 1] - points[end + 1];
    const nextZ = hasZ ? points[after + 2] - points[end + 2] : 0;
    const nextLength = Math.sqrt(nextX * nextX + nextY * nextY + nextZ * nextZ);
    const scale = length + nextLength > 0 ? 1 / (length + nextLength) : 0;
    const arrivingX = scale * (x + nextX);
    const arrivingY = scale * (y + nextY);
    const arrivingZ = scale * (z + nextZ);
    for (let i = 0; i < subdivisions; i++, to += dimension) {
      // Hermite's weights.
      const t = i * step;
      const along = t * t * (3 - 2 * t);
      const leaving = length * t * (1 - t) * (1 - t);
      const arriving = length * t * t * (t - 1);
      out[to] = points[start] + along * x + leaving * leavingX + arriving * arrivingX;
      out[to + 1] = points[start + 1] + along * y + leaving * leavingY + arriving * arrivingY;
      if (hasZ) out[to + 2] = points[start + 2] + along * z + leaving * leavingZ + arriving * arrivingZ;
    }
    x = nextX;
    y = nextY;
    z = nextZ;
    length = nextLength;
    leavingX = arrivingX;
    leavingY = arrivingY;
    leavingZ = arrivingZ;
  }
  for (let axis = 0; axis < dimension; axis++) out[to + axis] = points[last + axis];
}
