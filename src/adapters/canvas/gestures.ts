// What one pointer does between going down and coming up. Points are drawn positions, without the world's origin.
import type { Grab, Vector, World } from "../../2d.js";
import type { Pen } from "./pen.js";
import { encloses, hasInside, vertexOf } from "./shapes.js";

/** In CSS pixels. */
const HOLD_RING_GAP = 8;
const HOLD_WIDTH = 1.5;
const BLADE_WIDTH = 3;
const TRAIL_POINTS = 12;

export interface Gesture {
  moveTo(point: Vector): void;
  draw(pen: Pen, color: string): void;
  end?(): void;
}

function inWorld({ origin }: World, { x, y }: Vector): Vector {
  return { x: origin.x + x, y: origin.y + y };
}

/** A press well inside a shape may be far from every particle, so it reaches as far as that shape's nearest. */
function depthAt(world: World, point: Vector): number {
  const body = world.bodies.find((each) => hasInside(each) && each.mass < Infinity && encloses(each, point));
  if (!body) return 0;
  let depth = Infinity;
  for (let i = 0; i < body.count; i++) {
    const { x, y } = vertexOf(body.positions, i);
    depth = Math.min(depth, Math.hypot(x - point.x, y - point.y));
  }
  return depth;
}

export function startDrag(world: World, start: Vector, reach: number): Gesture {
  const grabAt = (point: Vector): Grab | undefined =>
    world.grab(inWorld(world, point), { reach: reach + depthAt(world, point) });
  let hand = start;
  let grab = grabAt(start);
  return {
    moveTo(point) {
      hand = point;
      // A moving thing is easy to miss, so an empty hand takes the first one that it meets.
      grab ??= grabAt(point);
      if (grab && !grab.removed) grab.moveTo(inWorld(world, point));
    },
    draw(pen, color) {
      if (!grab || grab.removed) return;
      const { drawPosition, radius } = grab.particle;
      pen.line(drawPosition, hand);
      pen.circle(drawPosition, radius * pen.projection.scale + HOLD_RING_GAP);
      pen.stroke(color, HOLD_WIDTH);
    },
    end: () => grab?.release(),
  };
}

export function startCut(world: World, start: Vector): Gesture {
  const trail = [start];
  return {
    moveTo(point) {
      world.cut(inWorld(world, trail[trail.length - 1]), inWorld(world, point));
      if (trail.push(point) > TRAIL_POINTS) trail.shift();
    },
    draw(pen, color) {
      for (let i = 1; i < trail.length; i++) {
        pen.line(trail[i - 1], trail[i]);
        pen.stroke(color, (BLADE_WIDTH * i) / trail.length);
      }
      pen.circle(trail[trail.length - 1], BLADE_WIDTH);
      pen.fill(color);
    },
  };
}
