// What can be drawn over a scene. They go through a projector, so that they serve 2D and 3D alike.
import type { AnyWorld, Pixel, Projector } from "./stage.js";

export type Overlay = keyof typeof PAINTERS;
type Body = AnyWorld["bodies"][number];
type Painter = (context: CanvasRenderingContext2D, world: AnyWorld, project: Projector) => void;

const SHADES = 12;
/** In CSS pixels. */
const NORMAL_LENGTH = 11;
/** In the world's units: short enough for perspective not to bend it. */
const NUDGE = 0.01;

export function pixelsOf({ positions, count }: Body, project: Projector): Pixel[] {
  const size = positions.length / count;
  return Array.from({ length: count }, (_, i) =>
    project({ x: positions[size * i], y: positions[size * i + 1], z: size === 3 ? positions[3 * i + 2] : 0 }),
  );
}

export function addLine(path: CanvasPath, from: Pixel, to: Pixel): void {
  path.moveTo(from.x, from.y);
  path.lineTo(to.x, to.y);
}

export function addDot(path: CanvasPath, { x, y }: Pixel, radius: number): void {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
}

/** From blue when slack to red at the highest tension there is. */
const tension: Painter = (context, world, project) => {
  const links = world.links.map(({ a, b, tension }) => ({
    from: project(a.drawPosition),
    to: project(b.drawPosition),
    tension,
  }));
  for (const body of world.bodies) {
    const [pixels, { edges }] = [pixelsOf(body, project), body];
    for (const [i, tension] of body.tensions.entries())
      links.push({ from: pixels[edges[2 * i]], to: pixels[edges[2 * i + 1]], tension });
  }
  const highest = links.reduce((most, { tension }) => Math.max(most, tension), 0) || 1;
  const paths = Array.from({ length: SHADES + 1 }, () => new Path2D());
  // The root spreads the colours, since a few links by the pins bear far more than the rest.
  for (const { from, to, tension } of links)
    addLine(paths[Math.round(SHADES * Math.sqrt(Math.max(0, tension) / highest))], from, to);
  for (const [shade, path] of paths.entries()) {
    context.strokeStyle = `hsl(${230 * (1 - shade / SHADES)} 95% 58%)`;
    context.lineWidth = 1.5 + (4 * shade) / SHADES;
    context.stroke(path);
  }
};

const contacts: Painter = (context, world, project) => {
  const [dots, normals] = [new Path2D(), new Path2D()];
  for (const { point, normal } of world.touches) {
    const [p, n] = [point, normal].map((vector) => ({ z: 0, ...vector }));
    const from = project(p);
    const to = project({ x: p.x + NUDGE * n.x, y: p.y + NUDGE * n.y, z: p.z + NUDGE * n.z });
    const scale = NORMAL_LENGTH / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
    addDot(dots, from, 2.5);
    addLine(normals, from, { x: from.x + scale * (to.x - from.x), y: from.y + scale * (to.y - from.y) });
  }
  context.fillStyle = context.strokeStyle = "#fff";
  context.lineWidth = 1;
  context.stroke(normals);
  context.fill(dots);
};

/** Greys the outline of each sleeper, and writes a z on it. */
const sleep: Painter = (context, world, project) => {
  const outlines = new Path2D();
  const middles = world.particles
    .filter(({ asleep, inverseMass }) => asleep && inverseMass > 0)
    .map(({ drawPosition }) => project(drawPosition));
  for (const body of world.bodies.filter(({ asleep }) => asleep)) {
    const [pixels, { edges }] = [pixelsOf(body, project), body];
    for (let i = 0; i < edges.length; i += 2) addLine(outlines, pixels[edges[i]], pixels[edges[i + 1]]);
    const mean = (axis: "x" | "y") => pixels.reduce((sum, pixel) => sum + pixel[axis], 0) / pixels.length;
    middles.push({ x: mean("x"), y: mean("y") });
  }
  Object.assign(context, { strokeStyle: "#56618a", lineWidth: 3, fillStyle: "#fff" });
  context.stroke(outlines);
  Object.assign(context, {
    font: "italic bold 14px system-ui",
    textAlign: "center",
    textBaseline: "middle",
    strokeStyle: "#0b1020",
  });
  for (const { x, y } of middles) {
    context.strokeText("z", x, y);
    context.fillText("z", x, y);
  }
};

const PAINTERS = { tension, contacts, sleep };

export const drawOverlay = (overlay: Overlay, ...args: Parameters<Painter>): void => PAINTERS[overlay](...args);
