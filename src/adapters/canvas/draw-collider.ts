import type { Collider, Vector } from "../../2d.js";
import type { Pen } from "./pen.js";

/** In CSS pixels. */
const OUTLINE_WIDTH = 1.5;
const TINT = 0.25;

/** Follows edges from end to start until each comes back round. A tile grid has many such loops. */
function loopsOf(edges: ArrayLike<number>): number[][] {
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

/** As much of the solid side of a plane as covers the canvas. */
function halfPlane({ projection }: Pen, point: Vector, normal: Vector): Vector[] {
  const { centre, diagonal } = projection;
  const height = (centre.x - point.x) * normal.x + (centre.y - point.y) * normal.y;
  // A canvas drops a path with huge coordinates, so a far-off face is brought in to just out of sight.
  const face = -Math.max(-diagonal, Math.min(diagonal, height));
  return [
    [-diagonal, face],
    [diagonal, face],
    [diagonal, -2 * diagonal],
    [-diagonal, -2 * diagonal],
  ].map(([along, out]) => ({
    x: centre.x + out * normal.x + along * normal.y,
    y: centre.y + out * normal.y - along * normal.x,
  }));
}

/** An outline, with a tint inside it unless it is a sensor. */
export function drawCollider(pen: Pen, collider: Collider, color: string): void {
  const { shape, positions, edges } = collider;
  const radius = collider.radius * pen.projection.scale;
  const vertex = (i: number): Vector => ({ x: positions[2 * i], y: positions[2 * i + 1] });
  if (shape === "polyline") {
    // Rounded ends make the joints.
    for (let i = 0; i < edges.length; i += 2)
      pen.capsule(vertex(edges[i]), vertex(edges[i + 1]), Math.max(radius, OUTLINE_WIDTH / 2));
    pen.fill(color);
    return;
  }
  if (shape === "ball") pen.circle(vertex(0), radius);
  else if (shape === "capsule") pen.capsule(vertex(0), vertex(positions.length / 2 - 1), radius);
  else if (shape === "plane")
    pen.loop(halfPlane(pen, vertex(0), { x: vertex(1).x - vertex(0).x, y: vertex(1).y - vertex(0).y }));
  else for (const loop of loopsOf(edges)) pen.loop(loop.map(vertex));
  if (!collider.sensor) pen.tint(color, TINT);
  pen.stroke(color, OUTLINE_WIDTH);
}
