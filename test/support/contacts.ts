// Colliders that are the same in both dimensions, and measures of how things lie against each other.
import { drawnPoints, record, tuples } from "./measures.js";
import { cross, distance, dot, flat, highest, lerp, lowest, minus, plus, range, sum, times } from "./vectors.js";

/** The rotation that lays a collider's axes on the scene's, then turns them by `angle` from +x toward +y. */
export function tilt({ dimension }, angle = 0) {
  if (dimension === 2) return angle;
  const [y, w] = [-Math.sqrt(0.2), Math.sqrt(0.8)];
  const [sin, cos] = [Math.sin(angle / 2), Math.cos(angle / 2)];
  return { x: y * sin, y: y * cos, z: w * sin, w: w * cos };
}

/** Like the space's `v`, for axes that are turned by `angle`. */
export function tilted({ v }, angle) {
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  return (x, y, z = 0) => v(x * cos - y * sin, x * sin + y * cos, z);
}

/** The corners of a box about the y axis, in order round it in 2D. */
function corners({ aligned, dimension }, width, bottom, top) {
  const half = width / 2;
  const face = (z) => [
    aligned(-half, bottom, z),
    aligned(half, bottom, z),
    aligned(half, top, z),
    aligned(-half, top, z),
  ];
  return dimension === 2 ? face(0) : [...face(-half), ...face(half)];
}

const BOX_INDICES = [
  [0, 3, 2, 1],
  [4, 5, 6, 7],
  [0, 1, 5, 4],
  [3, 7, 6, 2],
  [0, 4, 7, 3],
  [1, 2, 6, 5],
].flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);

/** The options of each shape that can be a box about the y axis with corners of its own. */
export function cornered(space, width, bottom, top) {
  const points = corners(space, width, bottom, top);
  if (space.dimension === 2) return { polygon: { shape: "polygon", outline: points } };
  return {
    hull: { shape: "hull", points },
    "closed mesh": { shape: "mesh", positions: flat(points), indices: BOX_INDICES },
  };
}

/** The options of each shape that can have a flat top at y = 0. `offset` is where its position has to be for that. */
function slabs(space, width, thickness, pieces) {
  const { aligned, dimension } = space;
  const seams = range(pieces + 1).map((i) => width * (i / pieces - 0.5));
  const shared = {
    plane: { shape: "plane" },
    box: { shape: "box", size: aligned(width, thickness, width), offset: [0, -thickness / 2] },
    ...cornered(space, width, -thickness, 0),
  };
  if (dimension === 2)
    return {
      ...shared,
      polyline: { shape: "polyline", points: seams.map((x) => aligned(x, 0)) },
      tiles: {
        shape: "tiles",
        tiles: [range(pieces).fill(1)],
        tileSize: aligned(width / pieces, thickness),
        offset: [-width / 2, -thickness],
      },
    };
  return {
    ...shared,
    "open mesh": {
      shape: "mesh",
      positions: seams.flatMap((x) => [x, 0, -width / 2, x, 0, width / 2]),
      indices: range(pieces).flatMap((i) => [0, 1, 2, 2, 1, 3].map((corner) => 2 * i + corner)),
    },
    "height field": {
      shape: "heightField",
      heights: range(3).map(() => seams.map(() => 0)),
      size: { x: width, z: width },
    },
  };
}

export const slabShapes = (space) => Object.keys(slabs(space, 1, 1, 1));

/**
 * A floor or wall whose face goes through `at` and looks along `tilted(space, angle)(0, 1)`. A shape that is made of
 * pieces has `pieces` of them along its width, so by default there is a seam at `at`.
 */
export function addSlab(space, world, name, options = {}) {
  const { at = space.v(0, 0), angle = 0, width = 100, thickness = 0.01, pieces = 4, ...material } = options;
  const { offset = [0, 0], ...shape } = slabs(space, width, thickness, pieces)[name];
  const local = tilted(space, angle);
  const pose =
    name === "plane"
      ? { point: at, normal: local(0, 1) }
      : { position: plus(at, local(...offset)), rotation: tilt(space, angle) };
  return world.addCollider({ ...shape, ...pose, ...material });
}

/** A disc in 2D; in 3D, a bar across the scene's plane. */
export function addPeg({ v, dimension }, world, position, radius, material = {}) {
  const shape = dimension === 2 ? { shape: "ball" } : { shape: "capsule", from: v(0, 0, -5), to: v(0, 0, 5) };
  return world.addCollider({ ...shape, position, radius, ...material });
}

/** A box on the scene's axes, between two corners in its plane. */
export function addBlock(space, world, [left, bottom], [right, top], material = {}) {
  return world.addCollider({
    shape: "box",
    position: space.v((left + right) / 2, (bottom + top) / 2),
    size: space.aligned(right - left, top - bottom, 10),
    rotation: tilt(space),
    ...material,
  });
}

/** Points from each corner to the next, about `spacing` apart. */
export function pathThrough(turns, spacing) {
  const legs = turns.slice(1).flatMap((to, leg) => {
    const count = Math.round(distance(turns[leg], to) / spacing);
    return range(count).map((i) => lerp(turns[leg], to, (i + 1) / count));
  });
  return [turns[0], ...legs];
}

/** Numbers from -1 to 1, the same on every run. */
export function scatter(seed = 1) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 31 - 1;
  };
}

/** From the change in speed between the two halves of this time, so that a steady speed does not count. */
export function acceleration(world, seconds, measure) {
  const start = measure();
  const [middle, end] = range(2).map(() => record(world, seconds / 2, measure).at(-1));
  return (end - 2 * middle + start) / (seconds / 2) ** 2;
}

/** The furthest that any coordinate of these bodies strays from where it is now, over this time. */
export function wander(world, seconds, bodies) {
  const starts = bodies.map(({ positions }) => positions.slice());
  const strayed = ({ positions }, body) =>
    positions.reduce((most, value, i) => Math.max(most, Math.abs(value - starts[body][i])), 0);
  return highest(record(world, seconds, () => highest(bodies.map(strayed))));
}

/** The greatest height at which a body's links pass the scene's `x`, or -Infinity if none does. */
export function heightOver({ xOf }, body, x) {
  const points = drawnPoints(body);
  return highest(
    tuples(body.edges, 2).flatMap(([a, b]) => {
      const share = (x - xOf(points[a])) / (xOf(points[b]) - xOf(points[a]));
      return share >= 0 && share <= 1 ? [lerp(points[a], points[b], share).y] : [];
    }),
  );
}

/** How far along the way from `from` to `to` a triangle is met, or `undefined` if it is not. */
function meeting(from, to, [a, b, c]) {
  const normal = cross(minus(b, a), minus(c, a));
  const share = dot(normal, minus(a, from)) / dot(normal, minus(to, from));
  if (!(share >= 0 && share <= 1)) return undefined;
  const point = lerp(from, to, share);
  const isInside = (start, end) => dot(cross(minus(end, start), minus(point, start)), normal) >= 0;
  return isInside(a, b) && isInside(b, c) && isInside(c, a) ? share : undefined;
}

/** The greatest height of a 3D cloth's faces straight above or below a point, or -Infinity if there is none. */
export function sheetHeightOver(cloth, point) {
  const points = drawnPoints(cloth);
  const [from, to] = [-100, 100].map((y) => ({ x: point.x, y, z: point.z }));
  const faces = tuples(cloth.triangles, 3).map((face) => face.map((i) => points[i]));
  return highest(faces.map((face) => 200 * (meeting(from, to, face) ?? -Infinity) - 100));
}

/** How many times a link of one 3D cloth goes through a face of another, or of itself. */
export function piercings(cloth, other = cloth) {
  const [ends, points] = [drawnPoints(cloth), drawnPoints(other)];
  const links = tuples(cloth.edges, 2);
  const longest = highest(links.map(([a, b]) => distance(ends[a], ends[b])));
  let count = 0;
  for (const face of tuples(other.triangles, 3)) {
    const triangle = face.map((i) => points[i]);
    const [{ x, y, z }] = triangle;
    const reach = longest + highest(triangle.map((corner) => distance(corner, triangle[0])));
    for (const link of links) {
      const from = ends[link[0]];
      if (Math.abs(from.x - x) > reach || Math.abs(from.y - y) > reach || Math.abs(from.z - z) > reach) continue;
      if (cloth === other && link.some((end) => face.includes(end))) continue;
      if (meeting(from, ends[link[1]], triangle) !== undefined) count++;
    }
  }
  return count;
}

/** How many times a 2D rope crosses itself. */
export function selfCrossings(rope) {
  const points = drawnPoints(rope);
  const side = (segment, point) => cross(minus(points[segment + 1], points[segment]), minus(point, points[segment])).z;
  const straddles = (a, b) => side(a, points[b]) * side(a, points[b + 1]) < 0;
  const earlier = (a) => range(Math.max(0, a - 1));
  return sum(range(rope.count - 1).map((a) => earlier(a).filter((b) => straddles(a, b) && straddles(b, a)).length));
}

/** Each particle of these bodies as `{ centre, radius }`. A body's particles all have its first one's radius. */
export function ballsOf(bodies) {
  return bodies.flatMap((body) => {
    const { radius } = body.particle(0);
    return drawnPoints(body).map((centre) => ({ centre, radius }));
  });
}

/** The depth of each overlap between two balls, as a share of the smaller one's diameter. */
export function overlaps(balls) {
  const rising = balls
    .map(({ centre: { x, y, z = 0 }, radius }) => ({ x, y, z, radius }))
    .sort((a, b) => a.y - a.radius - (b.y - b.radius));
  const depths = [];
  for (const [i, a] of rising.entries()) {
    for (let j = i + 1; j < rising.length && rising[j].y - rising[j].radius < a.y + a.radius; j++) {
      const b = rising[j];
      const depth = a.radius + b.radius - Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2);
      if (depth > 0) depths.push(depth / (2 * Math.min(a.radius, b.radius)));
    }
  }
  return depths;
}

/** The least height of any of these particles above a plane through `point`. */
export const clearance = (particles, normal, point = times(normal, 0)) =>
  lowest(particles.map(({ position }) => dot(minus(position, point), normal)));
