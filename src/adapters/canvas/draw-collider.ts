import type { Collider, Vector } from "../../2d.js";
import { vertexOf } from "../shared/shapes.js";
import type { Pen } from "./pen.js";

/** In CSS pixels. */
const OUTLINE_WIDTH = 1.5;
const TINT = 0.25;

/** As much of the solid side of a plane as covers the canvas. */
function halfPlane({ projection }: Pen, point: Vector, normal: Vector): number[] {
  const { centre, diagonal } = projection;
  const height = (centre.x - point.x) * normal.x + (centre.y - point.y) * normal.y;
  // A canvas drops a path with huge coordinates, so a far-off face is brought in to just out of sight.
  const face = -Math.max(-diagonal, Math.min(diagonal, height));
  return [
    [-diagonal, face],
    [diagonal, face],
    [diagonal, -2 * diagonal],
    [-diagonal, -2 * diagonal],
  ].flatMap(([along, out]) => [
    centre.x + out * normal.x + along * normal.y,
    centre.y + out * normal.y - along * normal.x,
  ]);
}

/** An outline, with a tint inside it unless it is a sensor or a container. */
export function drawCollider(pen: Pen, collider: Collider, color: string): void {
  const { shape, positions, edges } = collider;
  const radius = collider.radius * pen.projection.scale;
  const vertex = (i: number): Vector => vertexOf(positions, i);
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
    pen.loop(halfPlane(pen, vertex(0), { x: vertex(1).x - vertex(0).x, y: vertex(1).y - vertex(0).y }), [0, 1, 2, 3]);
  else pen.outline(positions, edges);
  if (!collider.sensor && !collider.hollow) pen.tint(color, TINT);
  pen.stroke(color, OUTLINE_WIDTH);
}
