import type { Collider } from "../../2d.js";
import type { Pen } from "./pen.js";

/** In CSS pixels. */
const OUTLINE_WIDTH = 1.5;
const TINT = 0.25;

const CORNERS = [0, 1, 2, 3];
const quad = new Float64Array(8);
const ballRadius = new Float64Array(1);

/** As much of the solid side of a plane as covers the canvas. `positions` are its point and the tip of its normal. */
function traceHalfPlane(pen: Pen, positions: Float32Array): void {
  const { centre, diagonal } = pen.projection;
  const normalX = positions[2] - positions[0];
  const normalY = positions[3] - positions[1];
  const height = (centre.x - positions[0]) * normalX + (centre.y - positions[1]) * normalY;
  // A canvas drops a path with huge coordinates, so a far-off face is brought in to just out of sight.
  const face = -Math.max(-diagonal, Math.min(diagonal, height));
  for (let corner = 0; corner < 4; corner++) {
    const along = corner === 1 || corner === 2 ? diagonal : -diagonal;
    const out = corner < 2 ? face : -2 * diagonal;
    quad[2 * corner] = centre.x + out * normalX + along * normalY;
    quad[2 * corner + 1] = centre.y + out * normalY - along * normalX;
  }
  pen.loop(quad, CORNERS);
}

/** An outline, with a tint inside it unless it is a sensor or a container. */
export function drawCollider(pen: Pen, collider: Collider, color: string): void {
  const { shape, positions, edges } = collider;
  const radius = collider.radius * pen.projection.scale;
  if (shape === "polyline") {
    // Rounded ends make the joints.
    for (let i = 0; i < edges.length; i += 2)
      pen.capsule(positions, edges[i], edges[i + 1], Math.max(radius, OUTLINE_WIDTH / 2));
    pen.fill(color);
    return;
  }
  if (shape === "ball") {
    ballRadius[0] = radius;
    pen.circles(positions, ballRadius);
  } else if (shape === "capsule") pen.capsule(positions, 0, positions.length / 2 - 1, radius);
  else if (shape === "plane") traceHalfPlane(pen, positions);
  else pen.outline(positions, edges);
  if (!collider.sensor && !collider.hollow) pen.tint(color, TINT);
  pen.stroke(color, OUTLINE_WIDTH);
}
