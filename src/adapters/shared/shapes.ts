// Kinds of body, told by what they have: importing their classes would load the engine.
import type { Body, Rigid, Rope, Vector } from "../../2d.js";

export const isBody = (thing: unknown): thing is Body =>
  typeof thing === "object" && thing !== null && "particle" in thing && "edges" in thing;

export const isFlatBody = (thing: unknown): thing is Body =>
  isBody(thing) && thing.positions.length === 2 * thing.count;

export const isRope = (body: Body): body is Rope => "first" in body;

export const isRigid = (body: Body): body is Rigid => "drawRotation" in body;

/** A body's `version`, which also changes when the body is removed. */
export const versionOf = (body: Pick<Body, "removed" | "version">): number => (body.removed ? -1 : body.version);

/** A blob that was cut has no area, and is only a line. */
export const hasInside = (body: Body): boolean => isRigid(body) || ("area" in body && body.area !== 0);

export const particlesOf = <Particle>(body: { count: number; particle(index: number): Particle }): Particle[] =>
  Array.from({ length: body.count }, (_, i) => body.particle(i));

export const vertexOf = (positions: ArrayLike<number>, i: number): Vector => ({
  x: positions[2 * i],
  y: positions[2 * i + 1],
});

/** Whether a point is within an outline and outside its holes. */
export function encloses({ positions, edges }: Body, { x, y }: Vector): boolean {
  let isInside = false;
  for (let i = 0; i < edges.length; i += 2) {
    const a = vertexOf(positions, edges[i]);
    const b = vertexOf(positions, edges[i + 1]);
    if (a.y > y !== b.y > y && x < a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x)) isInside = !isInside;
  }
  return isInside;
}

/** Follows edges from end to start until each comes back round. A tile grid has many such loops. */
export function loopsOf(edges: ArrayLike<number>): number[][] {
  const leaving = new Map<number, number[]>();
  for (let i = 0; i < edges.length; i += 2) leaving.set(edges[i], [...(leaving.get(edges[i]) ?? []), edges[i + 1]]);
  const loops = [];
  for (const start of leaving.keys()) {
    const loop = [];
    for (let next = leaving.get(start)?.pop(); next !== undefined; next = leaving.get(next)?.pop()) loop.push(next);
    if (loop.length > 0) loops.push(loop);
  }
  return loops;
}
