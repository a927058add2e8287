// Particles as dots, with a ring round each that is held still.
import type { Body, Particle } from "../../2d.js";
import { hasInside } from "../shared/shapes.js";
import type { Pen } from "./pen.js";

/** In CSS pixels. */
const SMALLEST_DOT = 1.5;
const PIN_RING_GAP = 3.5;
const PIN_RING_WIDTH = 2;

/** Room for the largest body yet. */
let radii = new Float32Array(1);
let inverseMasses = new Float32Array(1);
const centre = new Float32Array(2);

/** From the world's units to pixels. */
function scaleRadii({ projection: { scale } }: Pen, count: number): void {
  for (let i = 0; i < count; i++) radii[i] = Math.max(SMALLEST_DOT, radii[i] * scale);
}

function readRadii(pen: Pen, body: Body): void {
  const { count } = body;
  if (radii.length < count) {
    radii = new Float32Array(count);
    inverseMasses = new Float32Array(count);
  }
  body.readRadii(radii);
  scaleRadii(pen, count);
}

export function drawDots(pen: Pen, body: Body, color: string): void {
  readRadii(pen, body);
  pen.circles(body.positions, radii);
  pen.fill(color);
}

export function drawPins(pen: Pen, body: Body, color: string): void {
  const { count } = body;
  readRadii(pen, body);
  body.readInverseMasses(inverseMasses);
  // An immovable shape would be all rings.
  const isShape = hasInside(body);
  for (let i = 0; i < count; i++) {
    const isHeld = inverseMasses[i] === 0 && (!isShape || body.particle(i).pinned);
    radii[i] = isHeld ? radii[i] + PIN_RING_GAP : 0;
  }
  pen.circles(body.positions, radii);
  pen.stroke(color, PIN_RING_WIDTH);
}

export function drawLoneParticle(pen: Pen, particle: Particle, color: string, pinColor: string): void {
  particle.readDrawPosition(centre);
  radii[0] = particle.radius;
  scaleRadii(pen, 1);
  pen.circles(centre, radii);
  pen.fill(color);
  if (particle.inverseMass > 0) return;
  radii[0] += PIN_RING_GAP;
  pen.circles(centre, radii);
  pen.stroke(pinColor, PIN_RING_WIDTH);
}
