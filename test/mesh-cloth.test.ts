import { describe, expect, test } from "vitest";
import { World as World3 } from "../src/3d.js";
import { G, particlesOf, record, run, topSpeed, tuples } from "./support/measures.js";
import { cubeMesh, squareMesh, unindexed } from "./support/meshes.js";
import { inEachSpace } from "./support/spaces.js";
import { highest, range, sum } from "./support/vectors.js";

const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));
const level = (u, w) => ({ x: u, y: 0, z: w });

/** By Heron's formula, which needs no dimension. */
function areaOf(corners) {
  const [a, b, c] = corners.map((corner, i) => distance(corner, corners[(i + 1) % 3]));
  return Math.sqrt(Math.max(0, (a + b + c) * (b + c - a) * (a + c - b) * (a + b - c))) / 4;
}

/** The number of connected parts that have any link. */
function partsOf(body) {
  const roots = range(body.count);
  const rootOf = (i) => (roots[i] === i ? i : rootOf(roots[i]));
  for (const [a, b] of tuples(body.edges, 2)) roots[rootOf(a)] = rootOf(b);
  return new Set([...body.edges].map(rootOf)).size;
}

inEachSpace((space) => {
  const { World, v, dimension } = space;
  const upright = (u, w) => v(u, -w);
  const pointsOf = ({ positions }) => tuples(positions, dimension);

  function addSquare(world, n, style, options, at = upright) {
    const { uvs, ...mesh } = squareMesh(n, at, style);
    return { cloth: world.addCloth({ ...mesh, ...options }), uvs, ...mesh };
  }

  /** Every triangle is there, with its own UVs and about its own shape, and its edges are the links. */
  function expectWhole({ cloth, indices, uvs }) {
    const { mesh } = cloth;
    expect(cloth.mass).toBeNear(1, 1e-9);
    expect([...mesh.indices].map((vertex) => mesh.sources[vertex])).toEqual(indices);
    const [drawn, own] = [pointsOf(mesh), pointsOf(cloth)];
    expect([...mesh.indices].map((i) => drawn[i])).toEqual([...cloth.triangles].map((i) => own[i]));
    const key = (a, b) => `${Math.min(a, b)} ${Math.max(a, b)}`;
    const sides = tuples(cloth.triangles, 3).flatMap(([a, b, c]) => [key(a, b), key(b, c), key(c, a)]);
    expect(
      tuples(cloth.edges, 2)
        .map(([a, b]) => key(a, b))
        .sort(),
    ).toEqual([...new Set(sides)].sort());
    const stretches = tuples(mesh.indices, 2).flatMap((_, i) => {
      const [a, b] = mesh.indices.subarray(3 * i, 3 * i + 2);
      return b === undefined ? [] : distance(drawn[a], drawn[b]) / distance(uvs[mesh.sources[a]], uvs[mesh.sources[b]]);
    });
    expect(highest(stretches)).toBeLessThan(1.5);
  }

  test("an unindexed mesh welds in input order, with mass by area, and is drawn as it was given", () => {
    const corners = [v(0, 0), v(1, 0), v(0, 2), v(0, 2), v(1, 0), v(4, 0)];
    const positions = corners.flatMap(Object.values);
    const cloth = new World().addCloth({ positions, mass: 12 });
    expect(particlesOf(cloth).map(({ position }) => ({ ...position }))).toEqual([0, 1, 2, 5].map((i) => corners[i]));
    // The triangles have areas of 1 and 3.
    for (const [i, mass] of [1, 4, 4, 3].entries()) expect(cloth.particle(i).mass).toBeNear(mass, 1e-9);
    expect([...cloth.triangles]).toEqual([0, 1, 2, 2, 1, 3]);
    expect(cloth.mesh.positions).toEqual(new Float32Array(positions));
    expect([...cloth.mesh.indices]).toEqual(range(6));
    expect(cloth.particleOf(3)).toBe(cloth.particle(2));
  });

  test.each([[[1, 2]], [[false, true, true, false]], [new Uint8Array([0, 1, 1, 0])]])("pinned may be %j", (pinned) => {
    const { cloth } = addSquare(new World(), 2, "quads", { pinned });
    expect(particlesOf(cloth).map(({ inverseMass }) => inverseMass === 0)).toEqual([false, true, true, false]);
  });

  test.each([
    [{ indices: [0, 1, 4] }, /addCloth: indices\[2\] must be a whole number from 0 to 3, got 4/],
    [{ indices: undefined }, /addCloth: positions has 4 vertices.*Give indices/],
    [{ indices: [0, 1, 1] }, /addCloth: no triangle has any area/],
    [{ pinned: [4] }, /addCloth: pinned\[0\] must be a whole number from 0 to 3, got 4/],
    [{ pinned: [true] }, /addCloth: pinned must be one flag for each of the 4 vertices/],
    [{ columns: 3 }, /addCloth: there is no option "columns"/],
  ])("%j is refused", (options, message) => {
    const world = new World();
    expect(() => addSquare(world, 2, "quads", options)).toThrow(message);
    expect(world.bodies).toEqual([]);
  });

  test("doubled, collapsed and sliver triangles, a fin and an unused vertex do no harm", () => {
    const world = new World();
    const { positions, indices } = squareMesh(4, upright);
    positions.push(...[v(1 / 6, 0), v(0.5, -0.5, 0.3), v(9, 9)].flatMap(Object.values));
    indices.push(1, 4, 0, 2, 2, 3, 0, 16, 1, 5, 6, 17);
    const cloth = world.addCloth({ positions, indices, pinned: [0, 3] });
    expect([cloth.count, cloth.triangles.length / 3, cloth.mesh.indices.length / 3]).toEqual([18, 20, 22]);
    run(world, 20);
    expect(topSpeed(particlesOf(cloth))).toBeLessThan(0.01);
    expect(cloth.particle(12).position.y).toBeWithinPercent(-1, 2);
  });

  describe.each(["quads", "even", "rough"])("a mesh of %s triangles", (style) => {
    test("swings from two corners within the strain of A8", () => {
      const world = new World();
      const at = (u, w) => (dimension === 3 ? v(2 * u, 0, 2 * w) : v(2 * u, -2 * w));
      const n = 40;
      const { cloth } = addSquare(world, n, style, { pinned: [0, n - 1], selfCollides: false }, at);
      const threads = tuples(cloth.edges, 2).filter(([a, b]) => style !== "quads" || Math.abs(a - b) !== n - 1);
      const lengths = (points) => threads.map(([a, b]) => distance(points[a], points[b]));
      const rests = lengths(pointsOf(cloth));
      const frames = record(world, 1.5, () =>
        lengths(pointsOf(cloth)).map((length, i) => Math.abs(length / rests[i] - 1)),
      );
      expect(highest(frames.map((strains) => sum(strains) / strains.length))).toBeLessThan(0.005);
      expect(highest(frames.map(highest))).toBeLessThan(0.05);
    });

    test("hangs from the pins that it has now", () => {
      const world = new World();
      const { cloth } = addSquare(world, 10, style, { pinned: [0, 9], drag: 3 });
      run(world, 0.2);
      cloth.particle(9).unpin();
      run(world, 5);
      expect(cloth.particle(99).position.y).toBeLessThan(-1.35);
      cloth.particle(0).unpin();
      run(world, 1);
      expect(cloth.particle(0).position.y).toBeLessThan(-2);
    });

    test("comes to rest", () => {
      const world = new World();
      const { cloth } = addSquare(world, 10, style, { pinned: [0, 9], velocity: v(1, 0, 1) });
      run(world, 60);
      expect(topSpeed(particlesOf(cloth))).toBeLessThan(style === "rough" ? 0.005 : 0.001);
    });

    test.each([
      ["in one stroke", 1, -0.42],
      ["in many strokes", 50, -0.47],
      ["just under its pins", 1, -0.02],
    ])("cut across %s, it falls with nothing lost", (_, strokes, y) => {
      const world = new World();
      const square = addSquare(world, 10, style, { pinned: range(10), drag: 0 });
      const { cloth } = square;
      const { version } = cloth;
      const xAt = (i) => -0.1 + (1.2 * i) / strokes;
      for (const i of range(strokes)) space.cut(world, [xAt(i), y], [xAt(i + 1), y]);
      expect(cloth.version).toBeGreaterThan(version);
      expect(partsOf(cloth)).toBe(y < -0.1 ? 2 : 1);
      run(world, 0.5);
      expectWhole(square);
      for (const i of range(10)) expect(cloth.particle(90 + i).position.y).toBeWithinPercent(-1 - G / 8, 2);
      expect(cloth.particle(0).position).toBeNear(v(0, 0), 1e-9);
    });

    test("holds its own weight, and tears under a load with nothing lost", () => {
      const world = new World();
      const square = addSquare(world, 10, style, { pinned: range(10), breakForce: 8 });
      const { cloth } = square;
      run(world, 0.5);
      expect(cloth.count).toBe(100);
      const pulled = range(10).map((i) => cloth.particle(90 + i));
      const events = record(world, 1, () => {
        for (const particle of pulled) if (particle.position.y > -1.3) particle.applyForce(v(0, -10));
        return world.events;
      }).flat();
      expect(events[0]).toMatchObject({ type: "broken", body: cloth });
      expect(highest(pulled.map(({ position }) => position.y))).toBeLessThan(-1.3);
      expect(world.events).toEqual([]);
      expectWhole(square);
    });
  });

  test("removing a particle takes its triangles, and the rest can still be cut", () => {
    const world = new World();
    const { cloth } = addSquare(world, 6, "quads", { pinned: range(6) });
    const { mesh } = cloth;
    cloth.particle(8).remove();
    space.cut(world, [-1, -0.65], [2, -0.65]);
    run(world, 0.3);
    expect(partsOf(cloth)).toBe(2);
    const points = pointsOf(mesh);
    const area = sum(tuples(mesh.indices, 3).map((corners) => areaOf(corners.map((i) => points[i]))));
    expect(area).toBeWithinPercent(44 / 50, 2);
    cloth.remove();
    expect(() => mesh.positions).toThrow(/removed/);
  });

  describe.each(["mesh", "grid"])("a fine mesh that a %s carries", (kind) => {
    function addCarrier(world, options) {
      const cloth =
        kind === "mesh"
          ? addSquare(world, 6, "rough", options).cloth
          : world.addCloth({ origin: v(0, 0), across: v(1, 0), down: v(0, -1), columns: 6, rows: 6, ...options });
      const { uvs: _, ...fine } = squareMesh(21, (u, w) => v(1.1 * u - 0.05, -w, 0.05 * Math.sin(9 * u)));
      return { cloth, fine };
    }

    test("turns with it, in arrays that stay live", () => {
      const world = new World({ gravity: v(0, 0) });
      const { cloth, fine } = addCarrier(world, { drag: 0 });
      const turned = (point) => [2 - point[1], point[0], ...point.slice(2)];
      const { positions } = cloth.carry(fine);
      pointsOf(cloth).forEach((point, i) => {
        const [x, y, z] = turned(point);
        cloth.particle(i).position = { x, y, z };
      });
      world.step();
      for (const carried of [{ positions }, cloth.carry(fine)])
        expect(highest(pointsOf(carried).map((point, i) => distance(point, turned(pointsOf(fine)[i]))))).toBeLessThan(
          1e-4,
        );
    });

    test("has no triangle stretched over a cut", () => {
      const world = new World();
      const { cloth, fine } = addCarrier(world);
      const carried = cloth.carry(fine);
      for (const i of range(6)) cloth.particle(i).pin();
      space.cut(world, [-1, -0.52], [2, -0.52]);
      run(world, 1);
      const points = pointsOf(carried);
      const sides = tuples(carried.indices, 3).flatMap(([a, b, c]) =>
        [b, c].map((i) => distance(points[a], points[i])),
      );
      expect(points[440][1]).toBeLessThan(-4);
      expect(highest(sides)).toBeLessThan(0.1);
      if (kind === "mesh") expect([...carried.indices].map((i) => carried.sources[i])).toEqual(fine.indices);
    });
  });
});

describe("in 3D", () => {
  test.each([
    ["24 vertices", cubeMesh()],
    ["no indices", unindexed(cubeMesh())],
  ])("C5: a cube with %s is 8 particles, and keeps its vertices, hard edges and volume", (_, cube) => {
    const world = new World3();
    world.addCollider({ shape: "plane", point: { x: 0, y: -1.2, z: 0 }, normal: { x: 0, y: 1, z: 0 } });
    const cloth = world.addCloth({ ...cube, shearStiffness: Infinity });
    const { positions, normals, indices, sources } = cloth.mesh;
    run(world, 2);
    expect(cloth.count).toBe(8);
    expect([...sources]).toEqual(range(cube.positions.length / 3));
    expect([...indices]).toEqual(cube.indices ?? range(36));
    const [given, drawn] = [cube.positions, positions].map((flat) => tuples(flat, 3));
    for (const [i, point] of drawn.entries())
      expect(distance(point, drawn[0])).toBeNear(distance(given[i], given[0]), 0.01);
    for (const normal of tuples(normals, 3)) expect(highest(normal.map(Math.abs))).toBeNear(1, 0.01);
  });

  /** A tube of radius 0.5 about y, whose first and last columns are a seam. */
  const tube = (n) =>
    squareMesh(n, (u, w) => ({ x: Math.cos(2 * Math.PI * u) / 2, y: w, z: Math.sin(2 * Math.PI * u) / 2 }));

  test("a seam does not show in the normals, and a curved mesh rests in its own shape", () => {
    const world = new World3({ gravity: { x: 0, y: 0, z: 0 } });
    const { positions, indices } = tube(13);
    const cloth = world.addCloth({ positions, indices, bendStiffness: 1 });
    const [own, drawn] = [cloth.normals, cloth.mesh.normals];
    run(world, 1);
    expect(cloth.count).toBe(12 * 13);
    expect(distance([...cloth.mesh.positions], positions)).toBeLessThan(1e-3);
    expect(distance([...own.slice(3 * 72, 3 * 73)], [1, 0, 0])).toBeLessThan(1e-3);
    for (const vertex of [78, 90]) expect(distance(tuples(drawn, 3)[vertex], [1, 0, 0])).toBeLessThan(1e-3);
  });

  test.each(["even", "rough"])(
    "a pin does not pull a curved mesh of %s triangles, with a hole, out of shape",
    (style) => {
      const world = new World3({ gravity: { x: 0, y: 0, z: 0 } });
      const dome = (u, w) => ({ x: u, y: 2 * (u - 0.5) ** 2 + 2 * (w - 0.5) ** 2, z: w });
      const { positions, indices, uvs } = squareMesh(16, dome, style);
      const isClear = (vertex) => distance(uvs[vertex], [0.5, 0.5]) > 0.15;
      const kept = tuples(indices, 3).filter((corners) => corners.every(isClear));
      const cloth = world.addCloth({ positions, indices: kept.flat(), pinned: [0, 7] });
      const rest = [...cloth.positions];
      run(world, 0.5);
      expect(distance([...cloth.positions], rest)).toBeLessThan(1e-3);
    },
  );

  test("a grid's normals stay live", () => {
    const world = new World3();
    const cloth = world.addCloth({
      origin: level(0, 0),
      across: level(1, 0),
      down: level(0, 1),
      rows: 4,
      columns: 4,
      drag: 5,
    });
    for (const i of range(4)) cloth.at(i, 0).pin();
    const { normals } = cloth;
    expect([...normals.slice(-3)]).toEqual([0, 1, 0]);
    run(world, 6);
    expect(distance([...normals.slice(-3)], [0, 0, 1])).toBeLessThan(0.01);
  });

  test.each([
    ["quads", 8, 1],
    ["quads", 14, 1],
    ["even", 12, 1],
    ["quads", 8, 64],
  ])("a clamped sheet of %s, %i a side and %i across, sags as a beam does", (style, n, size) => {
    // Light gravity keeps the sag small at a stiffness that the hinges can reach.
    const [gravity, bendStiffness] = [0.002 * size, 0.005 * size ** 2];
    const world = new World3({ gravity: { x: 0, y: -gravity, z: 0 }, substeps: 4 });
    const { positions, indices } = squareMesh(n, (u, w) => level(size * u, size * w), style);
    const cloth = world.addCloth({
      positions,
      indices,
      pinned: range(2 * n),
      bendStiffness,
      drag: 0.5,
      damping: 0,
      selfCollides: false,
    });
    run(world, 30);
    // The clamp acts halfway between the two pinned rows. Free sides curl, which makes a plate softer than a beam.
    const length = size * (1 - 0.5 / (n - 1));
    const sag = ((gravity / size ** 2) * length ** 4) / (8 * bendStiffness);
    expect(-cloth.particle(n * n - n / 2).position.y).toBeWithinPercent(sag, 13);
  });

  test.each(["quads", "even", "rough"])("a sheet of %s triangles drapes over a ball", (style) => {
    const world = new World3();
    world.addCollider({ shape: "ball", position: { x: 1, y: -0.45, z: 1 }, radius: 0.4, friction: 2 });
    const { positions, indices } = squareMesh(20, (u, w) => level(2 * u, 2 * w), style);
    const cloth = world.addCloth({ positions, indices, drag: 2 });
    run(world, 2.5);
    const points = tuples(cloth.positions, 3);
    expect(highest(points.map(([, y]) => y))).toBeNear(-0.03, 0.03);
    // A mesh that locked would bend one way only, and leave two sides of its border level with the top.
    const border = points.filter((_, i) => [i % 20, Math.floor(i / 20)].some((k) => k === 0 || k === 19));
    expect(highest(border.map(([, y]) => y))).toBeLessThan(-0.35);
  });
});

test("a tube of quads, whose threads are rings, hangs from two vertices within the strain of A8", () => {
  const n = 37;
  const around = (u, w) => ({ x: 2 * w, y: 0.3 * Math.cos(2 * Math.PI * u), z: 0.3 * Math.sin(2 * Math.PI * u) });
  const { positions, indices } = squareMesh(n, around);
  const world = new World3();
  const cloth = world.addCloth({ positions, indices, pinned: [0, n * (n - 1)], selfCollides: false });
  const lengths = (pairs, points = tuples(cloth.positions, 3)) => pairs.map(([a, b]) => distance(points[a], points[b]));
  const spans = lengths(tuples(cloth.edges, 2));
  const threads = tuples(cloth.edges, 2).filter((_, i) => spans[i] < 0.06);
  const rests = lengths(threads);
  const frames = record(world, 1, () => lengths(threads).map((length, i) => Math.abs(length / rests[i] - 1)));
  expect(highest(frames.map((strains) => sum(strains) / strains.length))).toBeLessThan(0.005);
  expect(highest(frames.map(highest))).toBeLessThan(0.05);
});
