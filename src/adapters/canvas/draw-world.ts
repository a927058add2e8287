import type { Body, World } from "../../2d.js";
import { checkFlatWorld, refuse } from "../shared/checks.js";
import { hasInside } from "../shared/shapes.js";
import { contentsOf } from "./contents.js";
import { drawCollider } from "./draw-collider.js";
import { drawDots, drawLoneParticle, drawPins } from "./draw-dots.js";
import { drawOverlay } from "./draw-overlay.js";
import { drawShape } from "./draw-shape.js";
import { drawTension } from "./draw-tension.js";
import { type Area, type Colors, DRAW_OPTIONS, type DrawOptions, readStyle, type Style } from "./options.js";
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

/** Counted loops, because an iterator is an allocation until the function has been optimised. */
export function paint(pen: Pen, world: World, { colors, colorOf, tension, debug }: Style): void {
  const { bodies, colliders, links, particles } = contentsOf(world);
  pen.begin();
  for (let i = 0; i < colliders.length; i++)
    drawCollider(pen, colliders[i], colorOf?.(colliders[i]) ?? colors.collider);
  for (let i = 0; i < links.length; i++) {
    pen.link(links[i]);
    pen.stroke(colorOf?.(links[i]) ?? colors.line, LINE_WIDTH);
  }
  for (let i = 0; i < bodies.length; i++) drawBody(pen, bodies[i], colors, colorOf?.(bodies[i]));
  if (tension) drawTension(pen, bodies, links, tension, colors.taut);
  for (let i = 0; i < particles.length; i++)
    drawLoneParticle(pen, particles[i], colorOf?.(particles[i]) ?? colors.dot, colors.pin);
  for (let i = 0; i < bodies.length; i++) drawPins(pen, bodies[i], colors.pin);
  for (let i = 0; i < debug.length; i++) drawOverlay(pen, world, debug[i], colors.debug);
}

function drawBody(pen: Pen, body: Body, colors: Colors, color: string | undefined): void {
  if (hasInside(body)) {
    drawShape(pen, body, color ?? colors.dot);
    return;
  }
  pen.edges(body.positions, body.edges);
  pen.stroke(color ?? colors.line, LINE_WIDTH);
  drawDots(pen, body, color ?? colors.dot);
}
