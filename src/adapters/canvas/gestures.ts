// What one pointer does between going down and coming up. Points are drawn positions, without the world's origin.
import type { Vector, World } from "../../2d.js";
import { inWorld, type PointHands } from "../shared/hands.js";
import type { Pen } from "./pen.js";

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

export function startDrag(hands: PointHands, id: number, start: Vector, reach: number): Gesture {
  let hand = start;
  let hasHeld = hands.press(id, start, reach);
  return {
    moveTo(point) {
      hand = point;
      // A moving thing is easy to miss, so an empty hand takes the first one that it meets.
      if (!hasHeld) hasHeld = hands.press(id, point, reach);
      hands.move(id, point);
    },
    draw(pen, color) {
      const grab = hands.grabOf(id);
      if (!grab) return;
      const { drawPosition, radius } = grab.particle;
      pen.line(drawPosition, hand);
      pen.circle(drawPosition, radius * pen.projection.scale + HOLD_RING_GAP);
      pen.stroke(color, HOLD_WIDTH);
    },
    end: () => hands.release(id),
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
