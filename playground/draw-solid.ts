// Paints a 3D world's cloths and ball colliders on a 2D canvas, from the back to the front.
import type { Cloth, Collider, Vector, World } from "../src/3d.js";
import type { Camera, Spot } from "./camera.js";

/** A unit vector toward the light. */
const LIGHT = { x: -0.36, y: 0.8, z: 0.48 };
/** The brightness of a face that is edge on to the light. */
const AMBIENT = 0.4;
const FLOOR_RADIUS = 1.6;
const FLOOR_COLOR = "#1b2544";
const SHADOW_COLOR = "#121a33";
const CIRCLE_POINTS = 64;
/** Cloth is checked in squares of this many cells, the darker ones by this much. */
const CHECK_CELLS = 4;
const CHECK_SHADE = 0.8;

interface Patch {
  depth: number;
  paint(): void;
}

const pointsOf = (flat: Float32Array): Vector[] =>
  Array.from({ length: flat.length / 3 }, (_, i) => ({ x: flat[3 * i], y: flat[3 * i + 1], z: flat[3 * i + 2] }));

const onFloor = ({ x, z }: Vector): Vector => ({ x, y: 0, z });

const circleOnFloor = ({ x, z }: Vector, radius: number): Vector[] =>
  Array.from({ length: CIRCLE_POINTS }, (_, i) => {
    const angle = (2 * Math.PI * i) / CIRCLE_POINTS;
    return { x: x + radius * Math.cos(angle), y: 0, z: z + radius * Math.sin(angle) };
  });

/** `color` is `#rrggbb`. */
function shaded(color: string, brightness: number): string {
  const channels = [1, 3, 5].map((at) => Math.round(brightness * Number.parseInt(color.slice(at, at + 2), 16)));
  return `rgb(${channels.join(" ")})`;
}

/** The brightness at each point, from the faces around it. Both sides are lit alike. */
function lightOn(points: Vector[], triangles: Uint32Array): number[] {
  const normals = points.map(() => ({ x: 0, y: 0, z: 0 }));
  for (let at = 0; at < triangles.length; at += 3) {
    const face = triangles.subarray(at, at + 3);
    const [a, b, c] = Array.from(face, (i) => points[i]);
    const [u, v] = [b, c].map(({ x, y, z }) => ({ x: x - a.x, y: y - a.y, z: z - a.z }));
    for (const i of face) {
      normals[i].x += u.y * v.z - u.z * v.y;
      normals[i].y += u.z * v.x - u.x * v.z;
      normals[i].z += u.x * v.y - u.y * v.x;
    }
  }
  return normals.map(({ x, y, z }) => {
    const facing = Math.abs(x * LIGHT.x + y * LIGHT.y + z * LIGHT.z) / Math.hypot(x, y, z) || 0;
    return AMBIENT + (1 - AMBIENT) * facing;
  });
}

function paintPolygon(context: CanvasRenderingContext2D, corners: Spot[], color: string): void {
  context.beginPath();
  for (const { x, y } of corners) context.lineTo(x, y);
  context.closePath();
  context.fillStyle = context.strokeStyle = color;
  context.fill();
  // The outline covers the hairline that smoothing leaves between two faces.
  context.stroke();
}

/** Paints its shadow, and returns its faces. */
function clothPatches(context: CanvasRenderingContext2D, camera: Camera, cloth: Cloth): Patch[] {
  const { triangles, columns } = cloth;
  const points = pointsOf(cloth.positions);
  const spots = points.map((point) => camera.project(point));
  const light = lightOn(points, triangles);
  const shadows = points.map((point) => camera.project(onFloor(point)));
  return Array.from({ length: triangles.length / 3 }, (_, face) => {
    const indices = [...triangles.subarray(3 * face, 3 * face + 3)];
    const pick = <T>(list: T[]): T[] => indices.map((i) => list[i]);
    paintPolygon(context, pick(shadows), SHADOW_COLOR);
    const column = Math.min(...indices.map((i) => i % columns));
    const row = Math.floor(Math.min(...indices) / columns);
    const isDark = (Math.floor(column / CHECK_CELLS) + Math.floor(row / CHECK_CELLS)) % 2 === 1;
    const brightness = pick(light).reduce((sum, value) => sum + value) / 3;
    const color = shaded(cloth.userData as string, brightness * (isDark ? CHECK_SHADE : 1));
    const corners = pick(spots);
    const depth = (corners[0].depth + corners[1].depth + corners[2].depth) / 3;
    return { depth, paint: () => paintPolygon(context, corners, color) };
  });
}

/** Paints its shadow, and returns its disc. */
function ballPatch(context: CanvasRenderingContext2D, camera: Camera, ball: Collider): Patch {
  const shadow = circleOnFloor(ball.position, ball.radius).map((point) => camera.project(point));
  paintPolygon(context, shadow, SHADOW_COLOR);
  const { x, y, depth, scale } = camera.project(ball.position);
  const radius = scale * ball.radius;
  const paint = (): void => {
    const gradient = context.createRadialGradient(x - 0.35 * radius, y - 0.5 * radius, 0, x, y, 1.1 * radius);
    gradient.addColorStop(0, ball.userData as string);
    gradient.addColorStop(1, shaded(ball.userData as string, AMBIENT));
    context.fillStyle = gradient;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  };
  return { depth, paint };
}

export function drawSolid(context: CanvasRenderingContext2D, camera: Camera, world: World): void {
  context.lineWidth = 0.7;
  context.lineJoin = "bevel";
  const floor = circleOnFloor({ x: 0, y: 0, z: 0 }, FLOOR_RADIUS).map((point) => camera.project(point));
  paintPolygon(context, floor, FLOOR_COLOR);
  const balls = world.colliders.filter(({ shape }) => shape === "ball");
  const cloths = world.bodies.filter((body): body is Cloth => "triangles" in body);
  const patches = [
    ...balls.map((ball) => ballPatch(context, camera, ball)),
    ...cloths.flatMap((cloth) => clothPatches(context, camera, cloth)),
  ];
  for (const { paint } of patches.sort((a, b) => b.depth - a.depth)) paint();
}
