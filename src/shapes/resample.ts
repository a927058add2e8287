// Skins with edges of about a given length.
import { type Dimension, distanceBetween, lerp, readPoint } from "../math/vector.js";
import { counting, picked } from "./indices.js";
import type { Skin } from "./skin.js";

/** In spacings. */
const LONGEST_EDGE = 1.5;

/** Halves long edges until none is left. New points come after the old. */
export function refined(skin: Skin, dimension: Dimension, spacing: number): Skin {
  const positions = [...skin.positions];
  const faces: number[] = [];
  const middles = new Map<string, number>();
  const add = (face: number[]): void => {
    const lengths = face.map((vertex, i) => distanceBetween(positions, vertex, face[(i + 1) % dimension], dimension));
    const longest = lengths.indexOf(Math.max(...lengths));
    if (lengths[longest] <= LONGEST_EDGE * spacing) return void faces.push(...face);
    const [a, b] = [face[longest], face[(longest + 1) % dimension]];
    const key = a < b ? `${a} ${b}` : `${b} ${a}`;
    const middle =
      middles.get(key) ??
      positions.push(...lerp(readPoint(positions, a, dimension), readPoint(positions, b, dimension), 0.5)) / dimension -
        1;
    middles.set(key, middle);
    for (const end of [b, a]) add(face.map((vertex) => (vertex === end ? middle : vertex)));
  };
  for (let at = 0; at < skin.faces.length; at += dimension) add([...skin.faces.slice(at, at + dimension)]);
  return { positions, faces };
}

/**
 * Keeps vertices of a 3D skin that are `spacing` apart, the outermost first so that its corners stay. Each of the rest
 * joins the nearest that it can reach along edges, and `seats` says which. The faces still close.
 */
export function coarsened({ positions, faces }: Skin, spacing: number): Skin & { seats: Int32Array } {
  const count = positions.length / 3;
  const firstCorner = new Int32Array(count).fill(-1);
  const nextAtVertex = new Int32Array(faces.length);
  for (let corner = 0; corner < faces.length; corner++) {
    nextAtVertex[corner] = firstCorner[faces[corner]];
    firstCorner[faces[corner]] = corner;
  }
  const withCentre = new Float64Array(positions.length + 3);
  withCentre.set(positions);
  for (let i = 0; i < 3 * count; i++) withCentre[3 * count + (i % 3)] += positions[i] / count;
  const outward = new Float64Array(count).map((_, vertex) => distanceBetween(withCentre, vertex, count, 3));

  const seeds = new Int32Array(count);
  const gaps = new Float64Array(count).fill(spacing);
  for (const seed of counting(count).sort((a, b) => outward[b] - outward[a] || a - b)) {
    if (gaps[seed] < spacing) continue;
    gaps[seed] = 0;
    seeds[seed] = seed;
    const reached = [seed];
    for (const vertex of reached) {
      for (let corner = firstCorner[vertex]; corner >= 0; corner = nextAtVertex[corner]) {
        const next = faces[corner % 3 === 2 ? corner - 2 : corner + 1];
        const distance = distanceBetween(positions, seed, next, 3);
        if (distance >= gaps[next]) continue;
        gaps[next] = distance;
        seeds[next] = seed;
        reached.push(next);
      }
    }
  }

  const kept = { positions: [] as number[], faces: [] as number[] };
  const indexOf = seeds.map((seed, vertex) =>
    seed === vertex ? kept.positions.push(...readPoint(positions, seed, 3)) / 3 - 1 : 0,
  );
  const seats = picked(indexOf, seeds);
  for (let at = 0; at < faces.length; at += 3) {
    const a = seats[faces[at]];
    const b = seats[faces[at + 1]];
    const c = seats[faces[at + 2]];
    if (a !== b && b !== c && c !== a) kept.faces.push(a, b, c);
  }
  return { ...kept, seats };
}
