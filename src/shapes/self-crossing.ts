import { lerp, type Point, readPoint } from "../math/vector.js";
import { turn } from "./outline.js";

/** Its left end, then its right. */
type Edge = readonly [number, number];

/**
 * A place where a closed 2D outline crosses or touches itself, if there is one. This is Shamos and Hoey's sweep: the
 * leftmost crossing is between edges that are neighbours on a vertical line just before it.
 */
export function findSelfCrossing(points: number[]): Point | undefined {
  const count = points.length / 2;
  const compare = (a: number, b: number): number =>
    points[2 * a] - points[2 * b] || points[2 * a + 1] - points[2 * b + 1];
  const side = ([left, right]: Edge, point: number): number => turn(points, left, right, point);
  const straddles = (edge: Edge, line: Edge): boolean => side(line, edge[0]) * side(line, edge[1]) < 0;
  const order = Array.from({ length: count }, (_, i) => i).sort(compare);
  /** The edges that the sweep line meets, lowest first. */
  const met: Edge[] = [];

  for (const [rank, point] of order.entries()) {
    let at = 0;
    for (let end = met.length; at < end; ) {
      const middle = (at + end) >> 1;
      if (side(met[middle], point) > 0) at = middle + 1;
      else end = middle;
    }
    const starting = [(point + 1) % count, (point + count - 1) % count]
      .filter((other) => compare(point, other) < 0)
      .sort((a, b) => turn(points, point, b, a))
      .map((other): Edge => [point, other]);
    const ended = met.splice(at, 2 - starting.length, ...starting);
    const above = at + starting.length;
    const touches =
      (rank > 0 && compare(order[rank - 1], point) === 0) ||
      ended.some(([, right]) => right !== point) ||
      (above < met.length && side(met[above], point) === 0);
    if (touches) return readPoint(points, point, 2);
    for (const upper of [at, above]) {
      const [edge, other] = [met[upper - 1], met[upper]];
      if (!(edge && other && straddles(edge, other) && straddles(other, edge))) continue;
      const [from, to] = edge.map((end) => side(other, end));
      return lerp(readPoint(points, edge[0], 2), readPoint(points, edge[1], 2), from / (from - to));
    }
  }
  return undefined;
}
