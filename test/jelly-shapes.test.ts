import { describe, expect, test } from "vitest";
import { World } from "../src/2d.js";
import { World as World3 } from "../src/3d.js";
import { outlinesFromPath } from "../src/svg.js";
import { particlesOf, positionsOf, run, tuples } from "./support/measures.js";
import { unindexed } from "./support/meshes.js";
import { ballMesh, boxMesh, polygon, ring, windingAround } from "./support/solids.js";
import { distance, highest, lowest, range, sum, vector } from "./support/vectors.js";

const WEIGHTLESS = { gravity: { x: 0, y: 0, z: 0 } };

const areaOf = (points) => Math.abs(sum(points.map((a, i) => a.x * points.at(i - 1).y - a.y * points.at(i - 1).x))) / 2;

function areaOfTriangles(body) {
  const points = positionsOf(particlesOf(body));
  return sum(tuples(body.triangles, 3).map((corners) => areaOf([...corners].map((corner) => points[corner]))));
}

describe.each(["addBlob", "addSoftBody"])("%s", (call) => {
  const letter = polygon(0, 0, 90, 0, 90, 90, 60, 90, 60, 30, 30, 30, 30, 90, 0, 90).map(({ x, y }) => ({
    x: x + 3200,
    y: y + 2464,
  }));

  test.each([
    { winding: "counterclockwise", points: letter },
    { winding: "clockwise", points: [...letter].reverse() },
  ])("C6: a concave $winding outline with a repeated end keeps its place and shape", ({ points }) => {
    const world = new World(WEIGHTLESS);
    const body = world[call]({ outline: [...points, points[0]] });
    if (call === "addBlob") expect(body.count).toBe(8);
    run(world, 1);
    for (const [i, point] of points.entries()) expect(body.particle(i).position).toBeNear(point, 0.01);
    expect(body.area).toBeWithinPercent(6300, 0.01);
    expect(areaOfTriangles(body)).toBeWithinPercent(6300, 0.01);
  });

  test.each([
    [{ outline: polygon(0, 0, 2, 2, 2, 0, 0, 2) }, /outline crosses or touches itself at \(1, 1\)/],
    [{ outline: polygon(0, 0, 1, 1, 2, 2) }, /outline has no area/],
    [{ outline: ring(8, 1), softness: 0 }, /softness must be a number from 0.001 to 1, got 0/],
    [{}, /outline is required/],
  ])("refuses bad input, and changes nothing (%#)", (options, message) => {
    const world = new World();
    expect(() => world[call](options)).toThrow(message);
    expect(world.bodies).toEqual([]);
  });
});

test.each([
  [{ holes: [ring(8, 0.2, 3, 0)] }, /holes\[0\] starts outside the outline/],
  [{ holes: [ring(8, 0.5), ring(8, 0.2)] }, /holes\[1\] starts inside holes\[0\]/],
  [{ holes: [ring(8, 0.4, -0.9, 0.05)] }, /a hole crosses or touches the outline/],
  [{ spacing: 1e-5 }, /spacing must be larger/],
])("addSoftBody refuses holes and spacings that cannot be (%#)", (options, message) => {
  expect(() => new World().addSoftBody({ outline: ring(12, 1), ...options })).toThrow(message);
});

describe.each(["addBalloon", "addSoftBody"])("%s", (call) => {
  const cube = boxMesh(1, 2, [5, 6, 7]);

  test.each([
    { form: "24 vertices", mesh: cube },
    { form: "no indices", mesh: unindexed(cube) },
    { form: "the other winding", mesh: { ...cube, indices: [...cube.indices].reverse() } },
  ])("C5: a cube with $form is 8 particles, and is drawn as it was given", ({ mesh }) => {
    const world = new World3(WEIGHTLESS);
    const body = world[call]({ ...mesh, velocity: { x: 1, y: 0, z: 0 } });
    expect([body.count, body.triangles.length, body.edges.length]).toEqual([8, 36, 36]);
    expect(body.particle(0).position).toEqual(vector(mesh.positions.slice(0, 3)));
    run(world, 1);
    expect(body.volume).toBeWithinPercent(8, 0.01);
    expect([...body.mesh.indices]).toEqual(mesh.indices ?? range(36));
    expect([...body.mesh.positions]).toEqual(
      mesh.positions.map((value, i) => expect.closeTo(value + +(i % 3 === 0), 3)),
    );
  });

  test.each([
    [{ ...cube, indices: cube.indices.slice(3) }, /the mesh is open: an edge at \(.*\) has only one triangle/],
    [{ positions: [] }, /the mesh encloses no volume/],
    [{ ...cube, indices: [0, 1, 99] }, /indices\[2\] must be a whole number from 0 to 23, got 99/],
  ])("refuses a bad mesh, and changes nothing (%#)", (options, message) => {
    const world = new World3();
    expect(() => world[call](options)).toThrow(message);
    expect(world.bodies).toEqual([]);
  });
});

test("a spacing gives a plain cube more particles, after its own", () => {
  const cube = boxMesh(1, 1);
  const body = new World3().addSoftBody({ ...cube, spacing: 0.25 });
  expect(body.count).toBeGreaterThan(100);
  expect(body.volume).toBeWithinPercent(1, 1e-6);
  expect([...body.mesh.positions]).toEqual(cube.positions);
});

test("a dense mesh is carried by a few of its vertices", () => {
  const world = new World3();
  world.addCollider({ shape: "plane", normal: { x: 0, y: 1, z: 0 } });
  const ball = ballMesh(41, 0.5, [0, 0.6, 0]);
  const body = world.addSoftBody(ball);
  expect(body.count).toBeLessThan(1000);
  expect(highest(ball.positions.map((value, i) => Math.abs(value - body.mesh.positions[i])))).toBeLessThan(1e-4);
  expect(distance(body.particleOf(0).position, vector(ball.positions.slice(0, 3)))).toBeLessThan(0.1);
  run(world, 1.5);
  const heights = body.mesh.positions.filter((_, i) => i % 3 === 1);
  expect(lowest(heights)).toBeNear(0, 0.05);
  expect(highest(heights)).toBeNear(0.9, 0.1);
});

describe("outlinesFromPath", () => {
  const circle = (radius, sweep) =>
    `M${50 - radius} 50a${radius} ${radius} 0 1${sweep}${2 * radius} 0 ${radius} ${radius} 0 1${sweep}-${2 * radius} 0z`;

  test("C6: arcs with a hole make a soft body that keeps the hole", () => {
    const [shape, ...others] = outlinesFromPath(circle(40, 1) + circle(20, 0), { spacing: 5 });
    expect([others.length, shape.holes.length]).toEqual([0, 1]);
    for (const [i, point] of shape.outline.entries()) {
      expect(distance(point, { x: 50, y: 50 })).toBeNear(40, 1e-6);
      expect(distance(point, shape.outline.at(i - 1))).toBeLessThanOrEqual(5);
    }
    const world = new World({ gravity: { x: 0, y: 980 }, bounds: { min: { x: -99, y: 0 }, max: { x: 199, y: 92 } } });
    const body = world.addSoftBody(shape);
    run(world, 2);
    expect(body.area).toBeWithinPercent(Math.PI * (40 ** 2 - 20 ** 2), 0.5);
    expect(areaOfTriangles(body)).toBeWithinPercent(body.area, 0.01);
    expect([55, 85].map((y) => windingAround([50, y], body.positions, body.edges))).toEqual([0, 1]);
  });

  test("the fill rule decides what is a hole, and an island in a hole is a shape of its own", () => {
    const holes = (path, fillRule) => outlinesFromPath(path, { fillRule }).map((shape) => shape.holes.length);
    const alike = circle(40, 1) + circle(30, 1) + circle(10, 1);
    expect(holes(alike)).toEqual([0]);
    expect(holes(alike, "evenodd")).toEqual([1, 0]);
    expect(holes(circle(10, 1) + circle(30, 0) + circle(40, 1))).toEqual([1, 0]);
  });

  test("corners are kept, open subpaths are closed, and relative moves start from the right place", () => {
    const corners = (path) =>
      outlinesFromPath(path, { spacing: 1 }).map(({ outline }) => [outline[0], areaOf(outline)]);
    expect(corners("m1 1h3v3h-3zm10 0l2 0 0 2m5 0h1v1z")).toEqual([
      [{ x: 1, y: 1 }, expect.closeTo(9)],
      [{ x: 11, y: 1 }, expect.closeTo(2)],
      [{ x: 18, y: 3 }, expect.closeTo(0.5)],
    ]);
  });

  test.each([
    ["M0 0L3 3V0L0 2z", /the path crosses or touches itself/],
    ["M0 0h4v4h-4zM2 2h4v4h-4z", /two subpaths cross/],
    ["<svg>", /must be the d attribute of a path. "<" is out of place/],
    ["M0 0L1", /must be the d attribute of a path/],
  ])("refuses %s", (path, message) => {
    expect(() => outlinesFromPath(path)).toThrow(message);
  });
});
