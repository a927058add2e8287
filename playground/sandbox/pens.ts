// What each drawing tool makes of a stroke. Sizes here are in dots, so that they suit a scene in any units.
import simplify from "simplify-js";
import type { Body, Particle, Vector, World } from "tautly/2d";
import { nearestOf } from "../../scenes/scene.js";
import { ring } from "../../scenes/trig.js";
import { encloses, hasInside, isRigid } from "../../src/adapters/shared/shapes.js";
import { gapBetween } from "../stage/stage.js";

export interface Sheet {
  world: World;
  /** The length of a dot: a 600th of the shorter side of what is shown. */
  dot: number;
  /** 1 or -1: the way along y that is down the screen. */
  down: number;
  /** Each call gives another colour. */
  nextColor(): string;
}

export interface Pen {
  hint: string;
  /** How a stroke is shown while it is drawn. */
  preview: "line" | "box" | "circle";
  /** What a tap stands for: a stroke, in dots from the tap. */
  tap: Vector[];
  make(sheet: Sheet, stroke: Vector[]): void;
}

const REACH = 14;
const ROPE_SPACING = 11;
const CLOTH_SPACING = 16;
const CELLS_PER_PIN = 3;
/** Cloth is hung this much narrower than it is, so that it falls in folds. */
const GATHER = 0.92;
const SMALLEST_SIDE = 16;
const AREA_PER_MASS = 2500;

const lastOf = <T>(list: T[]): T => list[list.length - 1];
const between = (a: Vector, b: Vector, share: number): Vector => ({
  x: a.x + share * (b.x - a.x),
  y: a.y + share * (b.y - a.y),
});
const turnOf = (a: Vector, b: Vector, c: Vector): number => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

/** Points along a stroke, each `spacing` from the one before. */
function evenly(stroke: Vector[], spacing: number): Vector[] {
  const points = [stroke[0]];
  for (const point of stroke) {
    while (gapBetween(lastOf(points), point) >= spacing)
      points.push(between(lastOf(points), point, spacing / gapBetween(lastOf(points), point)));
  }
  return points;
}

/** A hand overshoots when it closes a loop. This is the largest part between two crossings, or else all of it. */
function loopIn(points: Vector[]): Vector[] {
  const crosses = (a: Vector, b: Vector, c: Vector, d: Vector) =>
    turnOf(a, b, c) * turnOf(a, b, d) <= 0 && turnOf(c, d, a) * turnOf(c, d, b) < 0;
  for (let j = 3; j <= points.length; j++) {
    const isClosing = j === points.length;
    for (let i = isClosing ? 2 : 1; i < j - 1; i++) {
      if (!crosses(points[i - 1], points[i], points[j - 1], points[j % points.length])) continue;
      const [inner, outer] = [points.slice(i, j), [...points.slice(0, i), ...points.slice(j)]];
      return loopIn(areaOf(inner) > areaOf(outer) ? inner : outer);
    }
  }
  return points;
}

export const areaOf = (outline: Vector[]): number =>
  Math.abs(outline.reduce((sum, point, i) => sum + turnOf(outline[0], point, outline[(i + 1) % outline.length]), 0)) /
  2;

export const massOf = (outline: Vector[], dot: number): number => areaOf(outline) / dot ** 2 / AREA_PER_MASS;

function boxOf(stroke: Vector[], dot: number): { position: Vector; size: Vector } {
  const [from, to] = [stroke[0], lastOf(stroke)];
  const side = (axis: "x" | "y") => Math.max(SMALLEST_SIDE * dot, Math.abs(to[axis] - from[axis]));
  return { position: between(from, to, 0.5), size: { x: side("x"), y: side("y") } };
}

const shapeAt = (world: World, point: Vector): Body | undefined =>
  world.bodies.find(
    (body) => hasInside(body) && encloses(body, { x: point.x - world.origin.x, y: point.y - world.origin.y }),
  );

const rope: Pen = {
  hint: "Draw a rope. An end that touches something is tied to it, and otherwise it hangs from where you start.",
  preview: "line",
  tap: [
    { x: 0, y: 0 },
    { x: 150, y: 40 },
  ],
  make({ world, dot, nextColor }, stroke) {
    const all = evenly(stroke, ROPE_SPACING * dot);
    const isClear = (point: Vector) => {
      const hit = world.nearest(point, { reach: 3 * dot });
      return !shapeAt(world, point) && !(hit && (!hit.body || hasInside(hit.body)));
    };
    const clear = all.filter(isClear);
    if (clear.length < 2) throw new Error("start or end it in the open");
    const points = all.slice(all.indexOf(clear[0]), all.indexOf(lastOf(clear)) + 1);
    const knots = [points, [...points].reverse()].map(([end, inner]): Particle | undefined => {
      const beyond = between(inner, end, 1 + REACH / ROPE_SPACING);
      const shape = shapeAt(world, beyond);
      const hit = world.nearest(end, { reach: (REACH + 3) * dot });
      const body = shape ?? hit?.body;
      if (body && isRigid(body)) return body.pointAt(beyond);
      return shape ? nearestOf(shape, end) : hit?.particle;
    });
    const { first, last } = world.addRope({ points, radius: 2.5 * dot, mass: 0.3, userData: nextColor() });
    if (knots[0]) world.addLink(first, knots[0]);
    else first.pin();
    if (knots[1]) world.addLink(last, knots[1]);
    else if (knots[0]?.body && hasInside(knots[0].body)) last.pin();
  },
};

const cloth: Pen = {
  hint: "Drag out a sheet of cloth. It hangs by its top edge.",
  preview: "box",
  tap: [
    { x: -75, y: 0 },
    { x: 75, y: 150 },
  ],
  make({ world, dot, down, nextColor }, stroke) {
    const { position, size } = boxOf(stroke, dot);
    const [columns, rows] = [size.x, size.y].map(
      (side) => 1 + CELLS_PER_PIN * Math.ceil(side / (CELLS_PER_PIN * CLOTH_SPACING * dot)),
    );
    const sheet = world.addCloth({
      origin: { x: position.x - size.x / 2, y: position.y - (down * size.y) / 2 },
      across: { x: size.x, y: 0 },
      down: { x: 0, y: down * size.y },
      columns,
      rows,
      radius: 1.5 * dot,
      shearStiffness: 0,
      userData: nextColor(),
    });
    for (let column = 0; column < columns; column += CELLS_PER_PIN) {
      const hook = sheet.at(column, 0);
      hook.position = between({ x: position.x, y: hook.position.y }, hook.position, GATHER);
      hook.pin();
    }
  },
};

const jelly: Pen = {
  hint: "Draw a loop, and it fills with jelly.",
  preview: "line",
  tap: ring({ x: 0, y: 0 }, 40, 45),
  make({ world, dot, nextColor }, stroke) {
    const outline = loopIn(evenly(stroke, REACH * dot));
    if (areaOf(outline) < (2 * REACH * dot) ** 2) throw new Error("draw a wider loop");
    world.addSoftBody({
      outline,
      radius: 2 * dot,
      mass: massOf(outline, dot),
      softness: 0.06,
      selfCollides: true,
      userData: nextColor(),
    });
  },
};

const box: Pen = {
  hint: "Drag out a box, or tap for a small one.",
  preview: "box",
  tap: [
    { x: -25, y: -25 },
    { x: 25, y: 25 },
  ],
  make({ world, dot, nextColor }, stroke) {
    const { position, size } = boxOf(stroke, dot);
    world.addRigid({
      shape: "box",
      position,
      size,
      mass: (size.x * size.y) / dot ** 2 / AREA_PER_MASS,
      userData: nextColor(),
    });
  },
};

const ball: Pen = {
  hint: "Drag out a ball from its middle, or tap for a small one.",
  preview: "circle",
  tap: [
    { x: 0, y: 0 },
    { x: 24, y: 0 },
  ],
  make({ world, dot, nextColor }, stroke) {
    const radius = Math.max(gapBetween(stroke[0], lastOf(stroke)), (SMALLEST_SIDE * dot) / 2);
    const mass = (Math.PI * (radius / dot) ** 2) / AREA_PER_MASS;
    world.addRigid({ shape: "ball", position: stroke[0], radius, mass, restitution: 0.4, userData: nextColor() });
  },
};

const wall: Pen = {
  hint: "Draw a wall, a ramp or a bowl. It stays where it is put.",
  preview: "line",
  tap: [
    { x: -60, y: 0 },
    { x: 60, y: 0 },
  ],
  make({ world, dot }, stroke) {
    world.addCollider({ shape: "polyline", points: simplify(stroke, 1.5 * dot), radius: 5 * dot });
  },
};

export const PENS: Record<string, Pen | undefined> = { rope, cloth, jelly, box, ball, wall };

/** Makes what a pen makes, of a stroke or of a tap. */
export function drawWith(pen: Pen, sheet: Sheet, stroke: Vector[]): void {
  const { dot, down } = sheet;
  const [{ x, y }] = stroke;
  const isTap = stroke.every((point) => gapBetween(point, stroke[0]) < REACH * dot);
  pen.make(sheet, isTap ? pen.tap.map((by) => ({ x: x + dot * by.x, y: y + down * dot * by.y })) : stroke);
}

export function eraseAt({ world, dot }: Sheet, point: Vector): void {
  const reach = REACH * dot;
  const hit = world.nearest(point, { reach });
  // Only a ray finds a collider, and only from outside it.
  const colliders = ring({ x: 0, y: 0 }, 8, reach).map(
    ({ x, y }) => world.raycast({ x: point.x - x, y: point.y - y }, { x, y }, { maxDistance: 2 * reach })?.collider,
  );
  (shapeAt(world, point) ?? hit?.body ?? hit?.particle ?? colliders.find(Boolean))?.remove();
}
