import type { Body, MeshBody, Particle, Vector, World } from "../../2d.js";
import { vertexOf } from "../shared/shapes.js";
import type { Overlay } from "./options.js";
import type { Pen } from "./pen.js";

/** In CSS pixels. */
const WIDTH = 1;
const CONTACT_RADIUS = 4;
const NORMAL_LENGTH = 20;
/** How far the cross on a sleeping particle sticks out, along each axis. */
const SLEEP_MARK = 3;
/** A velocity is drawn as the way that its particle would go in this many seconds. */
const VELOCITY_SECONDS = 0.1;

const plus = (point: Vector, { x, y }: Vector, times: number): Vector => ({
  x: point.x + times * x,
  y: point.y + times * y,
});

function visitParticles(world: World, visit: (particle: Particle, centre: Vector) => void): void {
  for (const particle of world.particles) visit(particle, particle.drawPosition);
  for (const body of world.bodies)
    for (let i = 0; i < body.count; i++) visit(body.particle(i), vertexOf(body.positions, i));
}

const hasTriangles = (body: Body): body is MeshBody => "triangles" in body;

const PAINTERS: Record<Overlay, (pen: Pen, world: World, color: string) => void> = {
  particles(pen, world) {
    visitParticles(world, ({ radius }, centre) => pen.circle(centre, Math.max(WIDTH, radius * pen.projection.scale)));
  },
  triangles(pen, world) {
    for (const { positions, triangles } of world.bodies.filter(hasTriangles))
      for (let i = 0; i < triangles.length; i += 3)
        pen.loop(positions, [triangles[i], triangles[i + 1], triangles[i + 2]]);
  },
  velocities(pen, world) {
    visitParticles(world, ({ velocity }, centre) => pen.line(centre, plus(centre, velocity, VELOCITY_SECONDS)));
  },
  contacts(pen, { touches, origin }) {
    for (const { point, normal } of touches) {
      const place = plus(point, origin, -1);
      pen.circle(place, CONTACT_RADIUS);
      pen.line(place, plus(place, normal, NORMAL_LENGTH / pen.projection.scale));
    }
  },
  sleep(pen, world) {
    visitParticles(world, ({ asleep, radius }, centre) => {
      if (!asleep) return;
      const unit = radius * Math.SQRT1_2 + SLEEP_MARK / pen.projection.scale;
      for (const y of [-1, 1]) pen.line(plus(centre, { x: 1, y }, -unit), plus(centre, { x: 1, y }, unit));
    });
  },
  bounds(pen, { bounds, origin }) {
    if (!bounds) return;
    const [min, max] = [bounds.min, bounds.max].map((corner) => plus(corner, origin, -1));
    pen.loop([min.x, min.y, max.x, min.y, max.x, max.y, min.x, max.y], [0, 1, 2, 3]);
  },
  names(pen, world, color) {
    for (const thing of [...world.colliders, ...world.bodies])
      if (thing.name) pen.label(thing.name, vertexOf(thing.positions, 0), color);
    for (const particle of world.particles) if (particle.name) pen.label(particle.name, particle.drawPosition, color);
  },
};

export function drawOverlay(pen: Pen, world: World, overlay: Overlay, color: string): void {
  PAINTERS[overlay](pen, world, color);
  pen.stroke(color, WIDTH);
}
