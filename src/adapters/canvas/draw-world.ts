import type { Body, Particle, Vector, World } from "../../2d.js";
import { hasInside, vertexOf } from "../shared/shapes.js";
import { drawCollider } from "./draw-collider.js";
import { drawShape } from "./draw-shape.js";
import type { CanvasViewOptions, Colors } from "./options.js";
import type { Pen } from "./pen.js";

/** In CSS pixels. */
const LINE_WIDTH = 1.5;
const SMALLEST_DOT = 1.5;
const PIN_RING_GAP = 3.5;
const PIN_RING_WIDTH = 2;

interface Dot {
  particle: Particle;
  centre: Vector;
}

function dotsOf(body: Body): Dot[] {
  const { positions } = body;
  return Array.from({ length: body.count }, (_, i) => ({
    particle: body.particle(i),
    centre: vertexOf(positions, i),
  }));
}

export function drawWorld(pen: Pen, world: World, colors: Colors, colorOf: CanvasViewOptions["colorOf"]): void {
  const pins: Dot[] = [];
  const radiusOf = (particle: Particle): number => Math.max(SMALLEST_DOT, particle.radius * pen.projection.scale);
  const drawDots = (dots: Dot[], color = colors.dot): void => {
    for (const dot of dots) {
      pen.circle(dot.centre, radiusOf(dot.particle));
      if (dot.particle.inverseMass === 0) pins.push(dot);
    }
    pen.fill(color);
  };

  for (const collider of world.colliders) drawCollider(pen, collider, colorOf?.(collider) ?? colors.collider);
  for (const link of world.links) {
    pen.line(link.a.drawPosition, link.b.drawPosition);
    pen.stroke(colorOf?.(link) ?? colors.line, LINE_WIDTH);
  }
  for (const body of world.bodies) {
    const { edges } = body;
    const dots = dotsOf(body);
    const color = colorOf?.(body);
    if (hasInside(body)) {
      drawShape(pen, body, color ?? colors.dot);
      for (const dot of dots) if (dot.particle.pinned) pins.push(dot);
      continue;
    }
    for (let i = 0; i < edges.length; i += 2) pen.line(dots[edges[i]].centre, dots[edges[i + 1]].centre);
    pen.stroke(color ?? colors.line, LINE_WIDTH);
    drawDots(dots, color);
  }
  for (const particle of world.particles) drawDots([{ particle, centre: particle.drawPosition }], colorOf?.(particle));
  for (const { particle, centre } of pins) pen.circle(centre, radiusOf(particle) + PIN_RING_GAP);
  pen.stroke(colors.pin, PIN_RING_WIDTH);
}
