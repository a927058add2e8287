import type { Point } from "../math/vector.js";
import { OWNS_EDGE, OWNS_VERTEX, type Surface } from "./surface.js";

/** The sines of quarter turns. */
const WAYS = [0, 1, 0, -1, 0];

/** The boundary of the solid tiles. A straight run is one segment, so there are no seams to catch on. */
export function tileSurface(tiles: readonly ArrayLike<unknown>[], [width, height]: Point): Surface {
  const rows = tiles.length;
  const columns = tiles[0].length;
  const solidAt = (x: number, y: number): number =>
    x >= 0 && x < columns && y >= 0 && y < rows && tiles[y][x] && tiles[y][x] !== -1 ? 1 : 0;
  const vertices: number[] = [];
  const pieces: number[] = [];
  /** One more than the vertex at each corner of the grid. */
  const made = new Int32Array((columns + 1) * (rows + 1));
  const vertexAt = (x: number, y: number): number => {
    made[x + y * (columns + 1)] ||= vertices.push(x * width, y * height) / 2;
    return made[x + y * (columns + 1)] - 1;
  };

  /** The tile to the left of the step from a corner along (dx, dy). */
  const leftOf = (x: number, y: number, dx: number, dy: number): number =>
    solidAt(x + ((dx - dy - 1) >> 1), y + ((dy + dx - 1) >> 1));
  const isBoundary = (x: number, y: number, dx: number, dy: number): boolean =>
    leftOf(x, y, dx, dy) > leftOf(x + dx, y + dy, -dx | 0, -dy | 0);

  for (let y = 0; y <= rows; y++) {
    for (let x = 0; x <= columns; x++) {
      // Where two tiles meet only at this corner, two runs start here, and the first owns it.
      let unowned = OWNS_VERTEX;
      for (let way = 0; way < 4; way++) {
        const dx = WAYS[way + 1];
        const dy = WAYS[way];
        if (!isBoundary(x, y, dx, dy) || isBoundary(x - dx, y - dy, dx, dy)) continue;
        let steps = 1;
        while (isBoundary(x + steps * dx, y + steps * dy, dx, dy)) steps++;
        const owns: number = leftOf(x - dx, y - dy, dx, dy) ? 0 : unowned;
        const end = vertexAt(x + steps * dx, y + steps * dy);
        pieces.push(vertexAt(x, y), end, end, OWNS_EDGE | owns);
        unowned -= owns;
      }
    }
  }
  return { form: "pieces", vertices, pieces, radius: 0, solid: true };
}
