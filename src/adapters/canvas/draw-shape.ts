import type { Body } from "../../2d.js";
import { isRigid } from "../shared/shapes.js";
import type { Pen } from "./pen.js";

/** In CSS pixels. */
const OUTLINE_WIDTH = 1.5;
const TINT = 0.45;

/** A rigid body, a blob or a soft body: tinted, in an outline as thick as its skin. A ball has a spoke. */
export function drawShape(pen: Pen, body: Body, color: string): void {
  const { positions, edges } = body;
  const { radius } = body.particle(0);
  const { scale } = pen.projection;
  const isBall = isRigid(body) && edges.length === 0;
  if (isBall) {
    const { drawPosition: centre, drawRotation: angle } = body;
    pen.circle(centre, radius * scale);
    pen.line(centre, { x: centre.x + radius * Math.cos(angle), y: centre.y + radius * Math.sin(angle) });
  }
  pen.outline(positions, edges);
  pen.tint(color, TINT);
  pen.stroke(color, Math.max(OUTLINE_WIDTH, isBall ? 0 : 2 * radius * scale));
}
