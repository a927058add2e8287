// A grid with one diagonal in each cell. The diagonals alternate, so the cloth favours no direction, and they are
// the edges of its triangles.
import type { Dimension, Point } from "../math/vector.js";
import type { LinkFamily, Shape } from "./shape.js";
import { inSpace, type RestMesh } from "./welded-mesh.js";

export interface Grid {
  columns: number;
  rows: number;
}

const hasDiagonals = (column: number, row: number): boolean => (column + row) % 2 === 0;

/** Links along each line that runs in one direction through the chosen particles. */
function lines({ columns, rows }: Grid, stepAcross: number, stepDown: number, chosen: typeof hasDiagonals): LinkFamily {
  const inside = (column: number, row: number): boolean => column >= 0 && column < columns && row >= 0 && row < rows;
  const pairs: number[] = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      if (inside(column - stepAcross, row - stepDown) || !chosen(column, row)) continue;
      for (let c = column, r = row; inside(c + stepAcross, r + stepDown); c += stepAcross, r += stepDown) {
        pairs.push(r * columns + c, (r + stepDown) * columns + c + stepAcross);
      }
    }
  }
  return { pairs };
}

/** Its families are the links across, the links down and, if asked for, the two sets of diagonals. */
export function clothShape(origin: Point, across: Point, down: Point, grid: Grid, withDiagonals: boolean): Shape {
  const { columns, rows } = grid;
  const positions = new Float64Array(columns * rows * origin.length);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      for (let axis = 0; axis < origin.length; axis++) {
        positions[at++] = origin[axis] + across[axis] * (column / (columns - 1)) + down[axis] * (row / (rows - 1));
      }
    }
  }
  const families = [lines(grid, 1, 0, () => true), lines(grid, 0, 1, () => true)];
  if (withDiagonals) families.push(lines(grid, 1, 1, hasDiagonals), lines(grid, -1, 1, hasDiagonals));
  return { positions, families };
}

/** Returns what makes the grid's mesh, which most cloths never need. */
export function gridMesh(origin: Point, across: Point, down: Point, grid: Grid): () => RestMesh {
  return () => {
    const { positions, families } = clothShape(origin, across, down, grid, false);
    return {
      points: inSpace(positions, origin.length as Dimension),
      seats: new Int32Array(grid.columns * grid.rows).map((_, seat) => seat),
      indices: wholeTriangles(grid, new Uint32Array(families.flatMap(({ pairs }) => Array.from(pairs))), false),
    };
  };
}

/** The links that start at one particle, as bits. */
const RIGHT = 1;
const DOWN = 2;
const DIAGONAL_RIGHT = 4;
const DIAGONAL_LEFT = 8;

/** The triangles, all wound one way, that have not lost a link. `pairs` are those left of `clothShape`'s. */
export function wholeTriangles({ columns, rows }: Grid, pairs: Uint32Array, withDiagonals: boolean): Uint32Array {
  const leaving = new Uint8Array(columns * rows).fill(withDiagonals ? 0 : DIAGONAL_RIGHT | DIAGONAL_LEFT);
  for (let i = 0; i < pairs.length; i += 2) {
    const sideways = (pairs[i + 1] % columns) - (pairs[i] % columns);
    const isLevel = pairs[i + 1] - pairs[i] === sideways;
    leaving[pairs[i]] |= isLevel ? RIGHT : sideways === 0 ? DOWN : sideways > 0 ? DIAGONAL_RIGHT : DIAGONAL_LEFT;
  }
  const triangles = new Uint32Array(6 * (columns - 1) * (rows - 1));
  let length = 0;
  const addIf = (isWhole: number, a: number, b: number, c: number): void => {
    if (!isWhole) return;
    triangles[length++] = a;
    triangles[length++] = b;
    triangles[length++] = c;
  };
  for (let row = 0; row + 1 < rows; row++) {
    for (let column = 0; column + 1 < columns; column++) {
      const topLeft = row * columns + column;
      const bottomLeft = topLeft + columns;
      const top = leaving[topLeft] & RIGHT;
      const bottom = leaving[bottomLeft] & RIGHT;
      const left = leaving[topLeft] & DOWN;
      const right = leaving[topLeft + 1] & DOWN;
      if (hasDiagonals(column, row)) {
        const diagonal = leaving[topLeft] & DIAGONAL_RIGHT;
        addIf(diagonal && left && bottom, bottomLeft, bottomLeft + 1, topLeft);
        addIf(diagonal && top && right, topLeft + 1, topLeft, bottomLeft + 1);
      } else {
        const diagonal = leaving[topLeft + 1] & DIAGONAL_LEFT;
        addIf(diagonal && top && left, topLeft, bottomLeft, topLeft + 1);
        addIf(diagonal && bottom && right, bottomLeft + 1, topLeft + 1, bottomLeft);
      }
    }
  }
  return length === triangles.length ? triangles : triangles.slice(0, length);
}
