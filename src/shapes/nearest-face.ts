// The triangle that is nearest to a point, by a tree of boxes. All points are 3D.
import { gap, nextCorner } from "./triangles.js";

export class NearestFace {
  /** From the last `measure`: the share of each corner in the nearest point, and in the foot on the triangle's plane. */
  readonly nearest = new Float64Array(3);
  readonly foot = new Float64Array(3);
  /** Low and high corners. Node `n` has the children `2n` and `2n + 1`, each with half of its `faces`. */
  private readonly boxes: Float64Array;

  /** `faces` are the triangles to search, and all have some area. */
  constructor(
    private readonly points: Float64Array,
    private readonly corners: Int32Array,
    private readonly faces: Int32Array,
  ) {
    this.boxes = new Float64Array(24 * faces.length);
    this.plant(1, 0, faces.length);
  }

  /** `guess` is any face: a near one makes the search shorter. */
  find(point: ArrayLike<number>, guess = this.faces[0]): number {
    let best = guess;
    let least = this.measure(point, guess);
    const visit = (node: number, from: number, to: number, squared: number): void => {
      if (squared >= least) return;
      if (to - from === 1) {
        const found = this.measure(point, this.faces[from]);
        if (found < least) best = this.faces[from];
        least = Math.min(least, found);
        return;
      }
      const middle = (from + to) >> 1;
      const left = this.toBox(point, 2 * node);
      const right = this.toBox(point, 2 * node + 1);
      if (left <= right) visit(2 * node, from, middle, left);
      visit(2 * node + 1, middle, to, right);
      if (left > right) visit(2 * node, from, middle, left);
    };
    visit(1, 0, this.faces.length, 0);
    return best;
  }

  /** The squared distance to a face. */
  measure(point: ArrayLike<number>, face: number): number {
    const { points, corners, nearest, foot } = this;
    let least = Infinity;
    let height = 0;
    for (let i = 0; i < 3; i++) {
      const j = nextCorner(i);
      const k = nextCorner(j);
      const a = corners[3 * face + i];
      // The products of the edge e, the way f to the third corner, and the way p to the point.
      let [ee, ef, ff, ep, fp, pp] = [0, 0, 0, 0, 0, 0];
      for (let axis = 0; axis < 3; axis++) {
        const e = gap(points, a, corners[3 * face + j], axis);
        const f = gap(points, a, corners[3 * face + k], axis);
        const p = point[axis] - points[3 * a + axis];
        ee += e * e;
        ef += e * f;
        ff += f * f;
        ep += e * p;
        fp += f * p;
        pp += p * p;
      }
      foot[k] = (ee * fp - ef * ep) / (ee * ff - ef * ef);
      height = pp - (ep * ep) / ee - foot[k] * (fp - (ef * ep) / ee);
      const share = Math.min(1, Math.max(0, ep / ee));
      const squared = pp - share * (2 * ep - share * ee);
      if (squared >= least) continue;
      least = squared;
      nearest[i] = 1 - share;
      nearest[j] = share;
      nearest[k] = 0;
    }
    if (Math.min(foot[0], foot[1], foot[2]) < 0) return least;
    nearest.set(foot);
    return height;
  }

  private toBox(point: ArrayLike<number>, node: number): number {
    let squared = 0;
    for (let axis = 0, at = 6 * node; axis < 3; axis++, at++) {
      const outside = Math.max(0, this.boxes[at] - point[axis], point[axis] - this.boxes[at + 3]);
      squared += outside * outside;
    }
    return squared;
  }

  private plant(node: number, from: number, to: number): void {
    const { points, corners, faces, boxes } = this;
    let longest = 0;
    for (let axis = 0, at = 6 * node; axis < 3; axis++, at++) {
      let low = Infinity;
      let high = -Infinity;
      for (let i = from; i < to; i++) {
        for (let corner = 3 * faces[i]; corner < 3 * faces[i] + 3; corner++) {
          const coordinate = points[3 * corners[corner] + axis];
          if (coordinate < low) low = coordinate;
          if (coordinate > high) high = coordinate;
        }
      }
      boxes[at] = low;
      boxes[at + 3] = high;
      if (high - low > boxes[6 * node + longest + 3] - boxes[6 * node + longest]) longest = axis;
    }
    if (to - from < 2) return;
    if (to - from > 2) faces.subarray(from, to).sort((a, b) => gap(points, corners[3 * b], corners[3 * a], longest));
    this.plant(2 * node, from, (from + to) >> 1);
    this.plant(2 * node + 1, (from + to) >> 1, to);
  }
}
