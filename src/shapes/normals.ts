// Normals for shading.

/** Split vertices whose faces meet at more than about 57 degrees are a hard edge, and any others only a seam. */
const SMOOTH_COSINE = 0.55;
/** Each vertex is compared with at most this many others at its point, which keeps the pole of a sphere cheap. */
const MOST_COMPARED = 16;

type Floats = Float32Array | Float64Array;

/** Writes unit normals, weighted by area. `slots` says which one each corner adds to. Allocates nothing. */
export function fillNormals(
  out: Float32Array,
  points: Floats,
  triangles: Int32Array | Uint32Array,
  slots = triangles,
): Float32Array {
  out.fill(0);
  for (let at = 0; at < triangles.length; at += 3) {
    const a = 3 * triangles[at];
    const b = 3 * triangles[at + 1];
    const c = 3 * triangles[at + 2];
    const ux = points[b] - points[a];
    const uy = points[b + 1] - points[a + 1];
    const uz = points[b + 2] - points[a + 2];
    const vx = points[c] - points[a];
    const vy = points[c + 1] - points[a + 1];
    const vz = points[c + 2] - points[a + 2];
    for (let corner = at; corner < at + 3; corner++) {
      const slot = 3 * slots[corner];
      out[slot] += uy * vz - uz * vy;
      out[slot + 1] += uz * vx - ux * vz;
      out[slot + 2] += ux * vy - uy * vx;
    }
  }
  for (let at = 0; at < out.length; at += 3) {
    const length = Math.sqrt(out[at] * out[at] + out[at + 1] * out[at + 1] + out[at + 2] * out[at + 2]);
    // A shader would turn a zero normal into NaN.
    if (length > 0) for (let axis = at; axis < at + 3; axis++) out[axis] /= length;
    else out[at + 1] = 1;
  }
  return out;
}

/** For each vertex, the one whose normal it shares. Vertices with one seat are at one of the 3D `points`. */
export function shadingGroups(points: Floats, seats: Int32Array, indices: Uint32Array): Int32Array {
  const corners = indices.map((vertex) => seats[vertex]);
  const normals = fillNormals(new Float32Array(3 * seats.length), points, corners, indices);
  const groups = seats.map((_, vertex) => vertex);
  const rootOf = (vertex: number): number => {
    let root = vertex;
    for (; groups[root] !== root; root = groups[root]) groups[root] = groups[groups[root]];
    return root;
  };
  const last = new Int32Array(points.length / 3).fill(-1);
  const earlier = new Int32Array(seats.length);
  seats.forEach((seat, vertex) => {
    if (seat < 0) return;
    earlier[vertex] = last[seat];
    last[seat] = vertex;
    for (let other = earlier[vertex], left = MOST_COMPARED; other >= 0 && left > 0; other = earlier[other], left--) {
      let cosine = 0;
      for (let axis = 0; axis < 3; axis++) cosine += normals[3 * vertex + axis] * normals[3 * other + axis];
      if (cosine > SMOOTH_COSINE) groups[rootOf(vertex)] = rootOf(other);
    }
  });
  return groups.map((_, vertex) => rootOf(vertex));
}
