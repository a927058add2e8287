import type { World } from "../../2d.js";
import { checkFlatWorld, refuse } from "../shared/checks.js";
import { hasInside } from "../shared/shapes.js";
import { drawCollider } from "./draw-collider.js";
import { drawDots, drawLoneParticle, drawPins } from "./draw-dots.js";
import { drawOverlay } from "./draw-overlay.js";
import { drawShape } from "./draw-shape.js";
import { drawTension } from "./draw-tension.js";
import { type Area, DRAW_OPTIONS, type DrawOptions, readStyle, type Style } from "./options.js";
import { type DrawingContext, Pen } from "./pen.js";
import { Projection } from "./projection.js";

/** In CSS pixels. */
const LINE_WIDTH = 1.5;

/**
 * Draws a 2D world on a context of yours, under its present transform, without clearing it. It needs no page, so it
 * also works in a worker and in Node.
 */
export function drawWorld(context: DrawingContext, world: World, options: DrawOptions = {}): void {
  if (!context?.beginPath) refuse("drawWorld: context", `what a canvas's getContext("2d") returns`, context);
  checkFlatWorld("drawWorld", world);
  const style = readStyle("drawWorld", options, DRAW_OPTIONS);
  context.save();
  try {
    paint(new Pen(context, new Projection(screenOf(context), style)), world, style);
  } finally {
    context.restore();
  }
}

/** The box round the canvas, in the context's present coordinates. */
function screenOf(context: DrawingContext): Area {
  const { a, b, c, d, e, f } = context.getTransform();
  const [halfWidth, halfHeight] = [context.canvas.width / 2, context.canvas.height / 2];
  const determinant = a * d - b * c;
  const x = (d * (halfWidth - e) - c * (halfHeight - f)) / determinant;
  const y = (a * (halfHeight - f) - b * (halfWidth - e)) / determinant;
  const across = (Math.abs(d) * halfWidth + Math.abs(c) * halfHeight) / Math.abs(determinant);
  const down = (Math.abs(b) * halfWidth + Math.abs(a) * halfHeight) / Math.abs(determinant);
  return { min: { x: x - across, y: y - down }, max: { x: x + across, y: y + down } };
}

export function paint(pen: Pen, world: World, { colors, colorOf, tension, debug }: Style): void {
  const { bodies, links } = world;
  for (const collider of world.colliders) drawCollider(pen, collider, colorOf?.(collider) ?? colors.collider);
  for (const link of links) {
    pen.line(link.a.drawPosition, link.b.drawPosition);
    pen.stroke(colorOf?.(link) ?? colors.line, LINE_WIDTH);
  }
  for (const body of bodies) {
    const color = colorOf?.(body);
    if (hasInside(body)) {
      drawShape(pen, body, color ?? colors.dot);
      continue;
    }
    pen.edges(body.positions, body.edges);
    pen.stroke(color ?? colors.line, LINE_WIDTH);
    drawDots(pen, body, color ?? colors.dot);
  }
  if (tension) drawTension(pen, bodies, links, tension, colors.taut);
  for (const particle of world.particles)
    drawLoneParticle(pen, particle, colorOf?.(particle) ?? colors.dot, colors.pin);
  for (const body of bodies) drawPins(pen, body, colors.pin);
  for (const overlay of debug) drawOverlay(pen, world, overlay, colors.debug);
}
