// The worlds that the sandbox starts from, each with the part of it to show.
import { World } from "tautly/2d";
import { loadScene, parseScene } from "tautly/scene";
import { GRAVITY } from "../../scenes/scene.js";
import { ring } from "../../scenes/trig.js";
import { fillCanvas } from "../stage/flat-stage.js";
import { everyParticle } from "../stage/stage.js";
import { drawWith, PENS, type Pen } from "./pens.js";
import { DOTS, type Framing, sheetOf } from "./sandbox-stage.js";
import { extentOf } from "./trace-svg.js";

export interface Room {
  world: World;
  framing: Framing;
}

/** More would stall the page, which draws every one. */
const MOST_PARTICLES = 50_000;

const strokeOf = (...flat: number[]) => flat.flatMap((x, i) => (i % 2 ? [] : [{ x, y: flat[i + 1] }]));
const FURNITURE = [
  ["cloth", strokeOf(20, 40, 200, 220)],
  ["wall", strokeOf(20, 380, 130, 440, 250, 460)],
  ["jelly", ring({ x: 90, y: 305 }, 10, 62, 36)],
  ["ball", strokeOf(550, 130, 580, 130)],
  ["rope", strokeOf(390, 40, 550, 130)],
  ...[0, 1, 2].map(
    (level) => ["box", strokeOf(430 + 10 * level, 600 - 60 * level, 540 - 10 * level, 540 - 60 * level)] as const,
  ),
] as const;

export function emptyRoom(canvas: HTMLCanvasElement): Room {
  const bounds = fillCanvas({ min: { x: 0, y: 0 }, max: { x: DOTS, y: DOTS } }, canvas);
  return { world: new World({ gravity: GRAVITY, bounds }), framing: { area: bounds, yUp: false } };
}

export function furnishedRoom(canvas: HTMLCanvasElement): Room {
  const room = emptyRoom(canvas);
  for (const [pen, stroke] of FURNITURE) drawWith(PENS[pen] as Pen, sheetOf(room.world, room.framing), stroke);
  return room;
}

/** All that is in a world, with room round it to swing. */
function areaRound(world: World): Framing["area"] {
  const corners = world.colliders.flatMap(({ positions }) => strokeOf(...positions.subarray(0, 2000)));
  const points = [...Array.from(everyParticle(world), ({ drawPosition }) => drawPosition), ...corners];
  const { middle, size } = extentOf(points.length > 0 ? points : [{ x: 0, y: 0 }]);
  const reach = 1.6 * size || Math.abs(world.gravity.y) / 3 || 1;
  const [min, max] = [-reach, reach].map((by) => ({ x: middle.x + by, y: middle.y + by }));
  return { min, max };
}

export function roomFromFile(file: string | Uint8Array): Room {
  const scene = parseScene(file);
  if (scene.dimension === 3) throw new Error('it is a 3D scene, and the sandbox is 2D. Run it with "npx tautly run"');
  const { world } = loadScene(scene, World);
  const count = world.bodies.reduce((sum, body) => sum + body.count, world.particles.length);
  const given = scene.view?.area ?? world.bounds;
  const refusal = count > MOST_PARTICLES && `it has ${count} particles, and the sandbox's limit is ${MOST_PARTICLES}`;
  const isFlat = given && !(given.min.x < given.max.x && given.min.y < given.max.y);
  if (refusal || isFlat) {
    world.dispose();
    throw new Error(refusal || "view.area: min must be below max on both axes");
  }
  const { origin } = world;
  const [min, max] = given ? [given.min, given.max].map(({ x, y }) => ({ x: x - origin.x, y: y - origin.y })) : [];
  return {
    world,
    framing: { area: given ? { min, max } : areaRound(world), yUp: scene.view?.yUp ?? world.gravity.y <= 0 },
  };
}
