import { describe, expect, test } from "vitest";
import { run } from "./support/measures.js";
import { flatSpace, inEachSpace, solidSpace } from "./support/spaces.js";
import { cross, dot, flat, lerp, minus, range, sum, vector } from "./support/vectors.js";

function cornersOf({ positions }, dimension) {
  return range(positions.length / dimension).map((i) =>
    vector([...positions.subarray(i * dimension, (i + 1) * dimension)]),
  );
}

/** Signed: positive if the edges run counterclockwise. */
function areaOf(collider) {
  const [corners, { edges }] = [cornersOf(collider, 2), collider];
  return sum(range(edges.length / 2).map((i) => cross(corners[edges[2 * i]], corners[edges[2 * i + 1]]).z)) / 2;
}

/** Signed: positive if the triangles face outward. */
function volumeOf(collider) {
  const [corners, { triangles }] = [cornersOf(collider, 3), collider];
  const corner = (i, k) => corners[triangles[3 * i + k]];
  return sum(range(triangles.length / 3).map((i) => dot(corner(i, 0), cross(corner(i, 1), corner(i, 2))))) / 6;
}

/** Each case is the options and the words that their error must have. */
function expectRefused(World, cases) {
  const world = new World();
  for (const [options, ...words] of cases) {
    for (const word of ["addCollider", ...words]) expect.soft(() => world.addCollider(options), word).toThrow(word);
  }
  expect(world.colliders).toEqual([]);
}

inEachSpace(({ World, aligned, dimension }) => {
  const quarterTurn = dimension === 2 ? Math.PI / 2 : { x: 0, y: 0, z: Math.SQRT1_2, w: Math.SQRT1_2 };
  const ball = { shape: "ball", radius: 1 };
  const stick = { shape: "capsule", from: aligned(0, 0), to: aligned(2, 0), radius: 0.25 };

  test("bad options are refused by name", () => {
    const badRotations =
      dimension === 2 ? [Number.NaN, { x: 0, y: 0, z: 0, w: 1 }] : [1, aligned(0, 1), { ...aligned(0, 0), w: 0 }];
    expectRefused(World, [
      [undefined, "an object"],
      [{}, "shape", '"ball"'],
      [{ shape: "sphere", radius: 1 }, 'got "sphere"'],
      [{ shape: "toString" }, "shape must be one of"],
      [{ shape: dimension === 2 ? "mesh" : "polygon" }, "shape must be one of"],
      [{ shape: "ball" }, "radius is required"],
      [{ ...ball, radius: 0 }, "radius", "got 0"],
      [{ ...ball, size: aligned(1, 1, 1) }, 'no option "size"'],
      [{ ...ball, position: [0, 0] }, "position"],
      [{ ...ball, stiffness: 0 }, "stiffness", "sensor"],
      [{ ...ball, stiffness: -1 }, "stiffness", "got -1"],
      [{ ...ball, oneWay: aligned(0, 0) }, "oneWay must not be zero"],
      [{ ...ball, restitution: 2 }, "restitution"],
      [{ ...ball, group: 0.5 }, "group"],
      [{ ...ball, mask: 2 ** 32 }, "mask"],
      [{ ...ball, sensor: 1 }, "sensor"],
      ...badRotations.map((rotation) => [{ ...ball, rotation }, "rotation"]),
      [{ shape: "box", size: aligned(1, 0, 1) }, "size.y", "got 0"],
      [{ shape: "plane", normal: aligned(0, 0) }, "normal must not be zero"],
      [{ shape: "plane", normal: aligned(0, 1), point: aligned(0, 0), position: aligned(0, 0) }, "only one"],
      [{ ...stick, hollow: true }, 'no option "hollow"'],
    ]);
  });

  test("a collider reads back what it was given, and is listed without the bounds", () => {
    const world = new World({ bounds: { min: aligned(-9, -9, -9), max: aligned(9, 9, 9) } });
    const userData = {};
    const made = world.addCollider({
      ...stick,
      position: aligned(1, 2, 3),
      rotation: quarterTurn,
      name: "bar",
      userData,
    });
    const floor = world.addCollider({ shape: "plane", point: aligned(0, -1), normal: aligned(0, 5), sensor: true });
    expect(made).toMatchObject({ shape: "capsule", name: "bar", radius: 0.25, sensor: false });
    expect(made.userData).toBe(userData);
    expect(made.position).toBeNear(aligned(1, 2, 3), 0);
    expect(made.rotation.w ?? made.rotation).toBeNear(quarterTurn.w ?? quarterTurn, 1e-15);
    expect(cornersOf(made, dimension)).toEqual([aligned(1, 2, 3), aligned(1, 4, 3)]);
    expect([[...made.edges], [...made.triangles]]).toEqual([[0, 1], []]);
    expect([floor.sensor, floor.edges.length]).toEqual([true, 0]);
    expect(cornersOf(floor, dimension)).toEqual([aligned(0, -1), aligned(0, 0)]);
    expect(world.colliders.map(({ shape }) => shape)).toEqual(["capsule", "plane"]);
    expect(() => Object.assign(made.position, { x: 5 })).toThrow("read-only");
  });

  test("kept positions follow moves, teleports and the origin", () => {
    const world = new World();
    const collider = world.addCollider(stick);
    const kept = { positions: collider.positions };
    collider.moveTo(aligned(5, 0), quarterTurn);
    world.step();
    expect(cornersOf(kept, dimension)[1]).toBeNear(aligned(5, 2), 1e-6);
    collider.position = aligned(1e7, 1);
    world.origin = aligned(1e7 - 0.125, 0);
    expect(cornersOf(kept, dimension)[1]).toBeNear(aligned(0.125, 3), 1e-6);
    expect(collider.positions).toBe(kept.positions);
  });

  test("a bad move changes nothing", () => {
    const collider = new World().addCollider(ball);
    expect(() => collider.moveTo(aligned(1, 1), "left")).toThrow("Collider.moveTo: rotation");
    expect(() => collider.moveTo(aligned(Number.NaN, 1))).toThrow("Collider.moveTo: position.x");
    expect(() => Object.assign(collider, { rotation: null })).toThrow("Collider.rotation");
    expect(collider.position).toBeNear(aligned(0, 0), 0);
  });

  test("a removed collider throws, and does not stand for the next one", () => {
    const world = new World();
    const old = world.addCollider({ ...ball, name: "peg" });
    void old.positions;
    old.remove();
    const next = world.addCollider(ball);
    world.step();
    expect([old.removed, next.removed, world.colliders.length]).toEqual([true, false, 1]);
    const uses = [() => old.position, () => old.edges, () => old.moveTo(aligned(1, 1)), () => old.remove()];
    for (const use of uses) expect(use).toThrow('"peg" has been removed');
    world.dispose();
    expect(next.removed).toBe(true);
  });

  test("what is made in a solid box comes out, and what is made in a hollow one stays in", () => {
    const heights = [false, true].map((hollow) => {
      const world = new World();
      world.addCollider({ shape: "box", size: aligned(4, 2, 4), hollow });
      const particle = world.addParticle({ position: aligned(0, 0.7), radius: 0.1 });
      run(world, 3);
      return particle.position.y;
    });
    expect(heights[0]).toBeNear(1.1, 0.005);
    expect(heights[1]).toBeNear(-0.9, 0.005);
  });
});

describe("2D shapes", () => {
  const { World } = flatSpace;
  const points = (...numbers) => range(numbers.length / 2).map((i) => vector(numbers.slice(2 * i, 2 * i + 2)));
  const polygon = (...numbers) => ({ shape: "polygon", outline: points(...numbers) });
  const add = (options) => new World().addCollider(options);

  test("a degenerate shape is refused with its cause", () => {
    expectRefused(World, [
      [polygon(0, 0, 1, 1), "at least 3"],
      [polygon(0, 0, 1, 1, 3, 3, 2, 2), "no area"],
      [polygon(1, 1, 1, 1, 1, 1), "no area"],
      [polygon(0, 0, 2, 2, 2, 0, 0, 2), "crosses or touches itself at (1, 1)"],
      [polygon(0, 0, 1, 1, 2, 2, 2, 0, 1, 1, 0, 2), "itself at (1, 1)"],
      [polygon(0, 0, 4, 0, 4, 4, 2, 0, 0, 4), "itself at (2, 0)"],
      [polygon(0, 0, 4, 0, 4, 4, 4, 6, 4, 3, 0, 4), "itself"],
      [{ shape: "polyline", points: points(1, 1, 1, 1) }, "no length"],
      [{ shape: "tiles", tiles: [[1, 1], [1]], tileSize: 1 }, "ragged", "row 1"],
      [{ shape: "tiles", tiles: [[0, -1]], tileSize: 1 }, "no tile is solid"],
      [{ shape: "tiles", tiles: [1, 0], tileSize: 1 }, "tiles[0]"],
      [{ shape: "tiles", tiles: [], tileSize: 1 }, "at least 1 by 1"],
      [{ shape: "tiles", tiles: [[1]], tileSize: 0 }, "tileSize"],
    ]);
  });

  test("a concave outline may have either winding and repeated points", () => {
    const outline = points(0, 0, 3, 0, 3, 0, 3, 1, 1, 1, 1, 2, 0, 2, 1e-16, 0);
    for (const wound of [outline, [...outline].reverse()]) {
      const collider = add({ shape: "polygon", outline: wound });
      expect(collider.edges.length / 2).toBe(6);
      expect(areaOf(collider)).toBeNear(4, 1e-6);
    }
  });

  test("one crossing is found among 10,000 spikes", () => {
    const outline = range(20_000).map((i) => {
      const [angle, radius] = [(i * Math.PI) / 10_000, i % 2 ? 1 : 2];
      return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
    });
    expect(areaOf(add({ shape: "polygon", outline }))).toBeWithinPercent(2 * Math.PI, 0.1);
    [outline[7000], outline[7002]] = [outline[7002], outline[7000]];
    expect(() => add({ shape: "polygon", outline })).toThrow("itself");
  });

  test("a polyline is open unless it ends where it began", () => {
    expect([...add({ shape: "polyline", points: points(0, 0, 1, 0, 1, 0, 1, 1) }).edges]).toEqual([0, 1, 1, 2]);
    expect([...add({ shape: "polyline", points: points(0, 0, 1, 0, 1, 1, 0, 0) }).edges]).toEqual([0, 1, 1, 2, 2, 0]);
  });

  test("tiles become their boundary, with holes and without seams", () => {
    const tiles = [[1, 7, 1, 0], [true, -1, 1, null], Uint8Array.of(1, 1, 1, 0), [0, 0, 0, "rock"]];
    const collider = add({ shape: "tiles", tiles, tileSize: { x: 2, y: 3 } });
    expect(collider.edges.length / 2).toBe(12);
    expect(areaOf(collider)).toBe(9 * 6);
    expect(cornersOf(collider, 2)).toContainEqual({ x: 8, y: 12 });
  });
});

describe("3D shapes", () => {
  const { World, v } = solidSpace;
  const add = (options) => new World().addCollider(options);
  const box = add({ shape: "box", size: { x: 2, y: 2, z: 2 } });
  /** A cube as an unindexed mesh: an array of triangles of vectors. */
  const cube = (half = 1, x = 0) => {
    const corners = cornersOf(box, 3).map((corner) => ({
      x: x + half * corner.x,
      y: half * corner.y,
      z: half * corner.z,
    }));
    return range(12).map((i) => range(3).map((k) => corners[box.triangles[3 * i + k]]));
  };
  const mesh = (triangles) => ({ shape: "mesh", positions: flat(triangles.flat()) });
  const insideOut = (triangles) => triangles.map((triangle) => [...triangle].reverse());

  test("a degenerate shape is refused with its cause", () => {
    const positions = [0, 0, 0, 1, 0, 0, 0, 1, 0];
    const field = {
      shape: "heightField",
      heights: [
        [0, 0],
        [0, 0],
      ],
      size: { x: 1, z: 1 },
    };
    expectRefused(World, [
      [{ shape: "hull", points: range(9).map((i) => v(i % 3, Math.floor(i / 3))) }, "no volume"],
      [{ shape: "hull", points: range(9).map((i) => v(i, i, i)) }, "no volume"],
      [{ shape: "hull", points: range(12).map(() => 1) }, "no volume"],
      [{ shape: "hull", points: [0, 0, 0, 1] }, "multiple of 3"],
      [{ shape: "mesh", positions, indices: [0, 1, 3] }, "indices[2] is out of range", "0 to 2"],
      [{ shape: "mesh", positions, indices: [0, 1, 1.5] }, "indices[2]"],
      [{ shape: "mesh", positions, indices: [0, 1] }, "multiple of 3"],
      [{ shape: "mesh", positions, indices: [0, 1, 1] }, "no area"],
      [{ shape: "mesh", positions: [] }, "no area"],
      [{ shape: "mesh", positions: [...positions, 1, 1, 1] }, "4 vertices", "indices"],
      [mesh([[v(0, 0), v(1, 1), v(3, 3)]]), "no area"],
      [
        {
          ...field,
          heights: [
            [0, 0],
            [0, 0, 0],
          ],
        },
        "ragged",
      ],
      [{ ...field, heights: [[0, 0]] }, "at least 2 by 2"],
      [
        {
          ...field,
          heights: [
            [0, 0],
            [0, Number.NaN],
          ],
        },
        "heights[1][1]",
      ],
      [{ ...field, size: { x: 1, y: 1 } }, "size.z"],
    ]);
  });

  test("a box has its 12 edges and faces outward", () => {
    expect([box.edges.length / 2, box.triangles.length / 3]).toEqual([12, 12]);
    expect(volumeOf(box)).toBeNear(8, 1e-9);
  });

  const [a, b] = cube()[0];
  const middle = lerp(a, b, 0.5);
  test.each([
    ["split seams", cube()],
    [
      "seams that differ by rounding",
      cube().map((triangle, i) => triangle.map((corner) => ({ ...corner, x: corner.x + 2e-8 * i }))),
    ],
    ["inside out", insideOut(cube())],
    ["mixed winding", cube().map((triangle, i) => (i % 3 ? triangle : [...triangle].reverse()))],
    ["doubled faces", [...cube(), ...insideOut(cube())]],
    ["triangles with no area", [...cube(), [a, a, b], [a, middle, b]]],
  ])("a mesh is mended: %s", (_, triangles) => {
    const collider = add(mesh(triangles));
    expect([collider.triangles.length / 3, collider.edges.length / 2]).toEqual([12, 12]);
    expect(volumeOf(collider)).toBeNear(8, 1e-5);
  });

  test("a sliver that closes a mesh leaves it solid", () => {
    const [[, , c], ...rest] = cube();
    const collider = add(mesh(insideOut([...rest, [a, middle, c], [middle, b, c], [a, b, middle]])));
    expect(collider.triangles.length / 3).toBe(13);
    expect(volumeOf(collider)).toBeNear(8, 1e-9);
  });

  test("an inward shell is a cavity inside another, and a mirrored part beside it", () => {
    expect(volumeOf(add(mesh([...cube(2), ...insideOut(cube())])))).toBeNear(64 - 8, 1e-9);
    expect(volumeOf(add(mesh([...cube(2), ...insideOut(cube(1, 5))])))).toBeNear(64 + 8, 1e-9);
  });

  test("an open mesh is a sheet, which holds from either side", () => {
    const square = [v(-1, 0, -1), v(1, 0, -1), v(1, 0, 1), v(-1, 0, 1)];
    for (const side of [1, -1]) {
      const world = new World({ gravity: v(0, -9.81 * side) });
      const sheet = world.addCollider({ shape: "mesh", positions: flat(square), indices: [0, 1, 2, 0, 2, 3] });
      const particle = world.addParticle({ position: v(0, side), radius: 0.1 });
      run(world, 1.5);
      expect(sheet.edges.length / 2).toBe(4);
      expect(particle.position).toBeNear(v(0, 0.1 * side), 0.005);
    }
  });

  test("the hull of a lattice, with many points in each face, is its box", () => {
    const lattice = range(1000).map((i) => v(i % 10, Math.floor(i / 10) % 10, Math.floor(i / 100)));
    for (const points of [lattice, Float32Array.from(flat(lattice))]) {
      const hull = add({ shape: "hull", points });
      expect(volumeOf(hull)).toBeWithinPercent(9 ** 3, 1e-3);
      expect(hull.triangles.length / 3).toBeLessThan(20);
    }
  });

  test("the hull of points on a sphere has them all, and none outside a face", () => {
    const points = range(300).map((i) => {
      const y = 1 - (2 * i + 1) / 300;
      return { x: Math.sqrt(1 - y * y) * Math.cos(2.4 * i), y, z: Math.sqrt(1 - y * y) * Math.sin(2.4 * i) };
    });
    const hull = add({ shape: "hull", points: [v(0, 0), ...points] });
    const corners = cornersOf(hull, 3);
    expect([corners.length, hull.triangles.length / 3]).toEqual([300, 596]);
    const anyOutside = range(596).some((i) => {
      const [p, q, r] = range(3).map((k) => corners[hull.triangles[3 * i + k]]);
      return points.some((point) => dot(minus(point, p), cross(minus(q, p), minus(r, p))) > 1e-7);
    });
    expect(anyOutside).toBe(false);
  });

  test("a height field has rows along z, and is closed below", () => {
    const field = add({
      shape: "heightField",
      heights: [
        [1, 2, 3],
        [5, 6, 7],
      ],
      size: { x: 10, z: 4 },
    });
    expect(cornersOf(field, 3)).toContainEqual({ x: 5, y: 3, z: -2 });
    // Its mean height is 4, and its bottom is at 0.
    expect(volumeOf(field)).toBeNear(10 * 4 * 4, 1e-9);
  });
});
