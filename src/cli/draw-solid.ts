// Flattens a 3D world for the pen of tautly/canvas: faces, lines and discs, from the back to the front.
import { DRAW_OPTIONS, type DrawOptions, readStyle } from "../adapters/canvas/options.js";
import { type DrawingContext, Pen } from "../adapters/canvas/pen.js";
import { Projection } from "../adapters/canvas/projection.js";
import {
  across,
  anyPerpendicular,
  cross,
  dot,
  minus,
  normalised,
  type Point,
  plus,
  readPoint,
  times,
} from "../math/vector.js";
import {
  type Body,
  type Collider,
  type MeshBody,
  type Particle,
  particlesOf,
  range,
  type Vector,
  type World,
} from "../scene/engine.js";
import type { Camera } from "./camera.js";
import { colorOf } from "./colors.js";

/** In the camera's frame. */
const LIGHT = normalised([-0.4, 0.7, 0.6]);
/** How much darker a face is when it is edge on to the light. */
const SHADE = 0.55;
/** In pixels. */
const [LINE_WIDTH, SMALLEST_DOT, PIN_GAP, SEAM] = [1.5, 1.5, 3.5, 0.7];
/** A plane is a grid of this many squares from its middle to each side. */
const SQUARES = 8;

const flat = ([x, y]: Point) => ({ x, y });

function darker(hex: string, shade: number): string {
  return `rgb(${[1, 3, 5].map((at) => Math.round((1 - shade) * Number.parseInt(hex.slice(at, at + 2), 16)))})`;
}

class Painter {
  readonly #marks: { depth: number; paint(): void }[] = [];

  constructor(
    private readonly pen: Pen,
    private readonly camera: Camera,
  ) {}

  see = (positions: ArrayLike<number>): Point[] =>
    range(positions.length / 3).map((i) => this.camera(positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]));

  seeVector = ({ x, y, z }: Vector): Point => this.camera(x, y, z);

  /** A line as thick as `radius`, with round ends: a disc, if they are in one place. */
  capsule(from: Point, to: Point, radius: number, color: string, least = LINE_WIDTH / 2): void {
    const { pen } = this;
    const pixels = Math.max(least, radius * pen.projection.scale);
    this.#add((from[2] + to[2]) / 2, () => {
      pen.capsule([from[0], from[1], to[0], to[1]], 0, 1, pixels);
      pen.fill(color);
    });
  }

  /** The faces of something stiff are large, so they go behind all that could be resting on them. */
  faces(points: Point[], triangles: Uint32Array, color: string, isStiff: boolean): void {
    const { pen } = this;
    for (let at = 0; at < triangles.length; at += 3) {
      const [a, b, c] = [0, 1, 2].map((i) => points[triangles[at + i]]);
      const shade = SHADE * (1 - Math.abs(dot(normalised(cross(minus(b, a), minus(c, a))), LIGHT) || 0));
      const isHex = /^#[\da-f]{6}$/i.test(color);
      const depth = (a[2] + b[2] + c[2]) / 3;
      this.#add(isStiff ? 0.99 * Math.min(a[2], b[2], c[2]) + 0.01 * depth : depth, () => {
        const trace = (): void => pen.loop([a[0], a[1], b[0], b[1], c[0], c[1]], [0, 1, 2]);
        const lit = isHex ? darker(color, shade) : color;
        trace();
        pen.tint(lit, 1);
        // The outline covers the hairline that smoothing leaves between two faces.
        pen.stroke(lit, SEAM);
        if (isHex) return;
        trace();
        pen.fill(`rgba(0,0,0,${shade.toFixed(2)})`);
      });
    }
  }

  edges(points: Point[], edges: Uint32Array, radius: number, color: string): void {
    for (let i = 0; i < edges.length; i += 2) this.capsule(points[edges[i]], points[edges[i + 1]], radius, color);
  }

  /** Behind everything, about where the middle of the picture meets it. */
  plane([point, tip]: Point[], color: string): void {
    const { pen } = this;
    const { centre, diagonal } = pen.projection;
    const normal = normalised(minus(tip, point));
    const level = across(this.camera(1, 0, 0), normal);
    const u = dot(level, level) > 0.1 ? normalised(level) : anyPerpendicular(normal);
    const middle = plus(point, across(minus([centre.x, centre.y, point[2]], point), normal));
    for (const [along, side] of [
      [u, cross(normal, u)],
      [cross(normal, u), u],
    ]) {
      for (let i = -SQUARES; i <= SQUARES; i++) {
        const at = plus(middle, times(side, (diagonal * i) / (2 * SQUARES)));
        pen.line(flat(plus(at, times(along, -diagonal / 2))), flat(plus(at, times(along, diagonal / 2))));
      }
    }
    pen.stroke(color, 1, 0.4);
  }

  paint(): void {
    for (const { paint } of this.#marks.sort((a, b) => a.depth - b.depth)) paint();
  }

  #add(depth: number, paint: () => void): void {
    this.#marks.push({ depth, paint });
  }
}

/** Those that face the eye, of a closed surface. */
function frontFaces(points: Point[], triangles: Uint32Array): Uint32Array {
  return triangles.filter((_, corner) => {
    const [a, b, c] = [0, 1, 2].map((i) => points[triangles[corner - (corner % 3) + i]]);
    return cross(minus(b, a), minus(c, a))[2] > 0;
  });
}

function addCollider(painter: Painter, collider: Collider, color: string): void {
  const { shape, triangles, radius } = collider;
  const points = painter.see(collider.positions);
  const isOpen = collider.sensor || collider.hollow;
  if (shape === "plane") painter.plane(points, color);
  else if (triangles.length === 0)
    painter.capsule(points[0], points[points.length - 1], radius, isOpen ? "rgba(128,128,128,0.2)" : color);
  else if (isOpen) painter.edges(points, collider.edges, 0, color);
  else
    painter.faces(points, shape === "box" || shape === "hull" ? frontFaces(points, triangles) : triangles, color, true);
}

function addBody(painter: Painter, body: Body, color: string): void {
  const { triangles } = body as Partial<MeshBody>;
  const points = painter.see(body.positions);
  const isRigid = "rotation" in body;
  if (triangles?.length) painter.faces(points, isRigid ? frontFaces(points, triangles) : triangles, color, isRigid);
  else if (body.edges.length > 0) painter.edges(points, body.edges, body.particle(0).radius, color);
  // A ball is its first particle.
  else
    for (const i of range(isRigid ? 1 : body.count))
      painter.capsule(points[i], points[i], body.particle(i).radius, color, SMALLEST_DOT);
}

export function drawSolidWorld(context: DrawingContext, world: World, camera: Camera, options: DrawOptions): void {
  const style = readStyle("tautly run", options, DRAW_OPTIONS);
  const { colors } = style;
  const screen = { min: { x: 0, y: 0 }, max: { x: context.canvas.width, y: context.canvas.height } };
  const pen = new Pen(context, new Projection(screen, style));
  pen.begin();
  const painter = new Painter(pen, camera);
  const { bodies, colliders, particles } = world;
  const spotOf = (particle: Particle): Point => painter.seeVector(particle.drawPosition);
  for (const collider of colliders) addCollider(painter, collider, colorOf(collider) ?? colors.collider);
  for (const body of bodies) addBody(painter, body, colorOf(body) ?? colors.dot);
  for (const link of world.links) painter.capsule(spotOf(link.a), spotOf(link.b), 0, colorOf(link) ?? colors.line);
  for (const particle of particles)
    painter.capsule(spotOf(particle), spotOf(particle), particle.radius, colorOf(particle) ?? colors.dot, SMALLEST_DOT);
  painter.paint();
  for (const particle of [...particles, ...bodies.flatMap(particlesOf)])
    if (particle.pinned) pen.circle(flat(spotOf(particle)), PIN_GAP + particle.radius * pen.projection.scale);
  pen.stroke(colors.pin, LINE_WIDTH);
  if (!style.debug.includes("names")) return;
  for (const particle of particles) if (particle.name) pen.label(particle.name, flat(spotOf(particle)), colors.debug);
  for (const { name, positions } of [...colliders, ...bodies])
    if (name && positions.length > 0) pen.label(name, flat(painter.see(readPoint(positions, 0, 3))[0]), colors.debug);
}
