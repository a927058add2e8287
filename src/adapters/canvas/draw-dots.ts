// Particles as dots, with a ring round each that is held still.
import type { Body, Particle } from "../../2d.js";
import { hasInside } from "../shared/shapes.js";
import type { Pen } from "./pen.js";

/** In CSS pixels. */
const SMALLEST_DOT = 1.5;
const PIN_RING_GAP = 3.5;
const PIN_RING_WIDTH = 2;

/** Kept for each body, since asking it for its particles in every frame would take longer than drawing them. */
interface Dots {
  version: number;
  particles: Particle[];
  radii: Float32Array;
}

const known = new WeakMap<Body, Dots>();

function dotsOf(body: Body): Dots {
  const dots = known.get(body);
  return dots?.version === body.version && dots.particles.length === body.count ? dots : findDots(body);
}

function findDots(body: Body): Dots {
  const particles = Array.from({ length: body.count }, (_, i) => body.particle(i));
  const dots = { version: body.version, particles, radii: new Float32Array(body.count) };
  known.set(body, dots);
  return dots;
}

const radiusOf = (pen: Pen, particle: Particle): number =>
  Math.max(SMALLEST_DOT, particle.radius * pen.projection.scale);

export function drawDots(pen: Pen, body: Body, color: string): void {
  const { particles, radii } = dotsOf(body);
  for (let i = 0; i < particles.length; i++) radii[i] = radiusOf(pen, particles[i]);
  pen.circles(body.positions, radii);
  pen.fill(color);
}

export function drawPins(pen: Pen, body: Body, color: string): void {
  const { particles, radii } = dotsOf(body);
  // An immovable shape would be all rings.
  const isShape = hasInside(body);
  for (let i = 0; i < particles.length; i++) {
    const isHeld = isShape ? particles[i].pinned : particles[i].inverseMass === 0;
    radii[i] = isHeld ? radiusOf(pen, particles[i]) + PIN_RING_GAP : 0;
  }
  pen.circles(body.positions, radii);
  pen.stroke(color, PIN_RING_WIDTH);
}

export function drawLoneParticle(pen: Pen, particle: Particle, color: string, pinColor: string): void {
  const { drawPosition } = particle;
  pen.circle(drawPosition, radiusOf(pen, particle));
  pen.fill(color);
  if (particle.inverseMass > 0) return;
  pen.circle(drawPosition, radiusOf(pen, particle) + PIN_RING_GAP);
  pen.stroke(pinColor, PIN_RING_WIDTH);
}
