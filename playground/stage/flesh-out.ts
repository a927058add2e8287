// Paints behind the lines and dots of `tautly/canvas`: thick ropes, shaded cloth, solid shapes, and the walls.
import type { Body, Cloth, World } from "tautly/2d";
import { hasInside, isRigid, loopsOf } from "../../src/adapters/shared/shapes.js";
import { addDot, addLine, pixelsOf } from "./overlays.js";
import type { Pixel, Projector } from "./stage.js";

const SHADES = 8;
const OUTSIDE = "#05081599";

/** A face that has been squeezed is turned away, as in a fold, so it is darker. */
function shadeCloth(context: CanvasRenderingContext2D, { triangles }: Cloth, pixels: Pixel[]): void {
  const paths = Array.from({ length: SHADES + 1 }, () => new Path2D());
  for (let i = 0; i < triangles.length; i += 3) {
    const [a, b, c] = [pixels[triangles[i]], pixels[triangles[i + 1]], pixels[triangles[i + 2]]];
    const sides = [
      [a, b],
      [b, c],
      [c, a],
    ].map(([p, q]) => (p.x - q.x) ** 2 + (p.y - q.y) ** 2);
    const area = Math.abs((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
    // The diagonal is a cell's only side that changes. Against the middle one, a square cell gives 1.
    const openness = Math.min(1, area / (sides.sort((p, q) => p - q)[1] || 1));
    const path = paths[Math.round(SHADES * openness ** 3)];
    addLine(path, a, b);
    path.lineTo(c.x, c.y);
  }
  for (const [shade, path] of paths.entries()) {
    context.globalAlpha = 0.15 + (0.5 * shade) / SHADES;
    context.fill(path);
  }
  context.globalAlpha = 1;
}

function fillShape(context: CanvasRenderingContext2D, body: Body, project: Projector, scale: number): void {
  const [pixels, path] = [pixelsOf(body, project), new Path2D()];
  if (isRigid(body) && body.edges.length === 0)
    addDot(path, project(body.drawPosition), scale * body.particle(0).radius);
  for (const loop of loopsOf(body.edges)) {
    path.moveTo(pixels[loop[0]].x, pixels[loop[0]].y);
    for (const i of loop) path.lineTo(pixels[i].x, pixels[i].y);
  }
  context.globalAlpha = 0.65;
  context.fill(path);
  context.globalAlpha = 1;
}

function shadeOutside(context: CanvasRenderingContext2D, min: Pixel, max: Pixel): void {
  const path = new Path2D();
  path.rect(0, 0, context.canvas.width, context.canvas.height);
  path.rect(min.x, min.y, max.x - min.x, max.y - min.y);
  context.fillStyle = OUTSIDE;
  context.fill(path, "evenodd");
}

export function fleshOut(
  context: CanvasRenderingContext2D,
  world: World,
  project: Projector,
  colorOf: (body: Body) => string,
): void {
  const scale = project({ x: 1, y: 0 }).x - project({ x: 0, y: 0 }).x;
  context.save();
  context.globalCompositeOperation = "destination-over";
  context.lineCap = "round";
  for (const body of world.bodies) {
    context.fillStyle = context.strokeStyle = colorOf(body);
    if ("columns" in body) shadeCloth(context, body as Cloth, pixelsOf(body, project));
    if (hasInside(body)) fillShape(context, body, project, scale);
    if (!("first" in body)) continue;
    const [pixels, path] = [pixelsOf(body, project), new Path2D()];
    for (let i = 1; i < pixels.length; i++) addLine(path, pixels[i - 1], pixels[i]);
    context.lineWidth = Math.max(3, 2 * scale * body.particle(body.count >> 1).radius);
    context.stroke(path);
  }
  const { bounds } = world;
  if (bounds) shadeOutside(context, project(bounds.min), project(bounds.max));
  context.restore();
}
