import { describe, expect, test } from "vitest";
import { run } from "./support/measures.js";
import { flatSpace, inEachSpace, solidSpace } from "./support/spaces.js";
import { flat, range } from "./support/vectors.js";

inEachSpace(({ World, v, aligned, dimension }) => {
  const still = () => new World({ gravity: v(0, 0) });
  const turn = (angle) => (dimension === 2 ? angle : { x: 0, y: 0, z: Math.sin(angle / 2), w: Math.cos(angle / 2) });
  /** Along x, with particles at -2, 0 and 2. */
  const addLine = (world, options = {}) =>
    world.addRope({ from: v(-2, 0), to: v(2, 0), segments: 2, radius: 0.1, ...options });

  describe("raycast", () => {
    test.each([
      ["plane", { normal: aligned(0, 1), point: aligned(0, 1) }, 4, aligned(0, 1)],
      ["ball", { radius: 1 }, 4.2, aligned(0.6, 0.8)],
      ["ball", { radius: 1, hollow: true }, 4.2, aligned(0.6, 0.8)],
      ["capsule", { from: aligned(-1, 0), to: aligned(1, 0), radius: 0.5 }, 4.5, aligned(0, 1)],
      [
        "box",
        { size: aligned(2, 2, 2), rotation: turn(Math.PI / 4) },
        5.6 - Math.SQRT2,
        aligned(Math.SQRT1_2, Math.SQRT1_2),
      ],
    ])("hits a %s", (shape, options, distance, normal) => {
      const world = still();
      const collider = world.addCollider({ shape, ...options });
      const hit = world.raycast(aligned(0.6, 5), aligned(0, -3));
      expect(hit.collider).toBe(collider);
      expect(hit.particle).toBeUndefined();
      expect(hit.distance).toBeNear(distance, 1e-5);
      expect(hit.point).toBeNear(aligned(0.6, 5 - distance), 1e-5);
      expect(hit.normal).toBeNear(normal, 1e-5);
      expect(world.raycast(aligned(0.6, 5), aligned(0, 1))).toBeUndefined();
    });

    test("hits a lone particle, and a rope between its particles", () => {
      const world = still();
      const rope = addLine(world);
      const ball = world.addParticle({ position: v(0, 3), radius: 0.5 });
      const onBall = world.raycast(v(0, 5), v(0, -1));
      expect(onBall.particle).toBe(ball);
      expect(onBall.body).toBeUndefined();
      expect(onBall.distance).toBeNear(1.5, 1e-5);
      const onRope = world.raycast(v(1.5, 5), v(0, -1));
      expect(onRope.body).toBe(rope);
      expect(onRope.particle).toBe(rope.last);
      expect(onRope.point).toBeNear(v(1.5, 0.1), 1e-5);
      expect(onRope.normal).toBeNear(v(0, 1), 1e-4);
    });

    test("takes the first thing within its distance and mask, and no sensor or bounds", () => {
      const world = new World({ bounds: { min: aligned(-20, -20, -20), max: aligned(20, 20, 20) } });
      const add = (x, options) => world.addCollider({ shape: "ball", radius: 1, position: v(x, 0), ...options });
      const [far, near] = [add(9, { group: 2 ** 31 }), add(6), add(3, { sensor: true })];
      const cast = (options) => world.raycast(v(0, 0), v(1, 0), options)?.collider;
      expect(cast()).toBe(near);
      expect(cast({ mask: 1 << 31 })).toBe(far);
      expect(cast({ maxDistance: 5.01 })).toBe(near);
      expect(cast({ maxDistance: 4.99 })).toBeUndefined();
      expect(world.raycast(v(0, 0), v(-1, 0))).toBeUndefined();
    });

    test("sees things where they are now", () => {
      const world = still();
      const collider = world.addCollider({ shape: "ball", radius: 1, position: v(5, 0) });
      const particle = world.addParticle({ position: v(3, -6), velocity: v(0, 6), radius: 0.5 });
      const distance = () => world.raycast(v(0, 0), v(1, 0))?.distance;
      expect(distance()).toBeNear(4, 1e-5);
      run(world, 1);
      expect(distance()).toBeNear(2.5, 1e-4);
      particle.position = v(2, 0);
      expect(distance()).toBeNear(1.5, 1e-5);
      particle.remove();
      collider.position = v(8, 0);
      expect(distance()).toBeNear(7, 1e-5);
      collider.moveTo(v(7, 0));
      world.step();
      expect(distance()).toBeNear(6, 1e-5);
      collider.remove();
      expect(distance()).toBeUndefined();
    });

    test("is as exact 1,000 km out", () => {
      const world = still();
      world.addCollider({ shape: "ball", radius: 0.01, position: v(1e6, 0) });
      expect(world.raycast(v(1e6 - 1, 0), v(1, 0)).distance).toBeNear(0.99, 1e-5);
    });
  });

  describe("nearest", () => {
    test("measures to the surface of a segment or a particle", () => {
      const world = still();
      const rope = addLine(world);
      const beside = world.nearest(v(1.5, 1));
      expect(beside.distance).toBeNear(0.9, 1e-6);
      expect(beside.point).toBeNear(v(1.5, 0.1), 1e-6);
      expect(beside.body).toBe(rope);
      expect(beside.particle).toBe(rope.last);
      expect(beside.segment.map((end) => end.position)).toEqual([v(0, 0), v(2, 0)]);
      const beyond = world.nearest(v(5, 4));
      expect(beyond.distance).toBeNear(4.9, 1e-6);
      expect(beyond.particle).toBe(rope.last);
      expect(beyond.segment).toBeUndefined();
      expect(world.nearest(v(1, 0)).distance).toBe(0);
      expect(world.nearest(v(1, 0)).point).toBeNear(v(1, 0), 0);
    });

    test("prefers a large ball to a nearer centre, and keeps to its reach and mask", () => {
      const world = still();
      const small = world.addParticle({ position: v(2, 0), group: 2 });
      const large = world.addParticle({ position: v(-3, 0), radius: 2, mass: 0 });
      world.addLink(small, large);
      expect(world.nearest(v(0, 0)).particle).toBe(large);
      expect(world.nearest(v(0, 0), { mask: 2 }).particle).toBe(small);
      expect(world.nearest(v(0, 0), { reach: 0.99 })).toBeUndefined();
      large.remove();
      expect(world.nearest(v(0, 0)).distance).toBeNear(2, 1e-12);
    });
  });

  describe("overlap", () => {
    test("a ball finds particles by their surface, and a rope by its segment", () => {
      const world = still();
      const rope = addLine(world, { group: 2 });
      const grains = world.addParticles({ positions: flat([v(1, 1.2), v(1, 1.4)]), radius: 0.3 });
      const find = (radius, mask) => world.overlap({ shape: "ball", position: v(1, 0.5), radius, mask });
      expect(find(0.39)).toEqual({ particles: [], bodies: [] });
      const { particles, bodies } = find(0.41);
      expect(particles.length).toBe(1);
      expect(particles[0]).toBe(grains.particle(0));
      expect([bodies.length, bodies.includes(rope), bodies.includes(grains)]).toEqual([2, true, true]);
      expect(find(9, 2).particles.length).toBe(rope.count);
    });

    test("a turned box reaches a segment with its corner, and a ball only within its radius of one", () => {
      const world = still();
      world.addRope({ from: aligned(-9, 0), to: aligned(5, 0), segments: 1, radius: 0.1 });
      const box = { shape: "box", size: aligned(2, 2, 2) };
      const countAt = (y, angle) =>
        world.overlap({ ...box, position: aligned(0, y), rotation: turn(angle) }).bodies.length;
      expect([countAt(1.51, 0), countAt(1.51, Math.PI / 4), countAt(1.52, Math.PI / 4)]).toEqual([0, 1, 0]);
      const ball = world.addParticle({ position: aligned(1.3, 1.4), radius: 0.49 });
      expect(world.overlap(box).particles.length).toBe(0);
      ball.radius = 0.51;
      expect(world.overlap(box).particles[0]).toBe(ball);
    });
  });

  test("bad input to a query is refused by name", () => {
    const world = still();
    expect(() => world.raycast(v(0, 0), v(0, 0))).toThrow("raycast: direction must not be zero");
    expect(() => world.raycast(v(0, 0), v(1, 0), { maxDistance: -1 })).toThrow("raycast: maxDistance");
    expect(() => world.nearest(v(Number.NaN, 0))).toThrow("nearest: point.x");
    expect(() => world.nearest(v(0, 0), { radius: 1 })).toThrow('no option "radius"');
    expect(() => world.overlap({ shape: "capsule" })).toThrow('overlap: shape must be one of "ball", "box"');
    expect(() => world.overlap({ shape: "box" })).toThrow("size is required");
  });
});

describe("rays against 2D shapes", () => {
  const { World, v } = flatSpace;

  test.each([
    ["polygon", { outline: [v(0, 0), v(4, 0), v(4, 3), v(2, 1), v(0, 3)] }, 1.5],
    ["polyline", { points: [v(0, 2), v(4, 2)], radius: 0.25 }, 2.25],
    [
      "tiles",
      {
        tiles: [
          [1, 1, 1],
          [1, 0, 1],
        ],
        tileSize: 2,
      },
      2,
    ],
  ])("%s", (shape, options, height) => {
    const world = new World();
    world.addCollider({ shape, ...options });
    expect(world.raycast(v(2.5, 9), v(0, -1)).point).toBeNear(v(2.5, height), 1e-5);
  });
});

describe("3D", () => {
  const { World, v, aligned } = solidSpace;
  const still = () => new World({ gravity: v(0, 0) });
  const addSheet = (world, z) =>
    world.addCloth({ origin: v(0, 0, z), across: v(2, 0), down: v(0, 2), columns: 5, rows: 5, radius: 0.01 });
  const wedge = [0, 0, -1, 4, 2, 0, 0, 0, 1];

  test.each([
    ["hull", { points: [...wedge, 0, -3, 0] }],
    ["mesh", { positions: wedge }],
    [
      "heightField",
      {
        heights: [
          [-1, 0, 1],
          [-1, 0, 1],
        ],
        size: { x: 4, z: 4 },
      },
    ],
  ])("a ray hits the slope of a %s", (shape, options) => {
    const world = still();
    world.addCollider({ shape, ...options });
    const hit = world.raycast(aligned(1, 9), aligned(0, -1));
    expect(hit.point).toBeNear(aligned(1, 0.5), 1e-5);
    expect(hit.normal).toBeNear(aligned(-1 / Math.sqrt(5), 2 / Math.sqrt(5)), 1e-5);
  });

  test("a ray hits cloth between its links", () => {
    const world = still();
    const cloth = addSheet(world, 3);
    const hit = world.raycast(v(0.6, 0.7), v(0, 0, 1));
    expect(hit.body).toBe(cloth);
    expect(hit.particle).toBe(cloth.at(1, 1));
    expect(hit.distance).toBeNear(2.99, 1e-4);
  });

  describe("grabByRay", () => {
    test("takes the cloth in front, though it passes right through a ball behind", () => {
      const world = still();
      world.addParticle({ position: v(0.6, 0.7, 5), radius: 0.5 });
      addSheet(world, 4);
      const front = addSheet(world, 3);
      expect(world.grabByRay(v(0.6, 0.7), v(0, 0, 2)).particle).toBe(front.at(1, 1));
    });

    test("takes what it hits before what it misses, and nothing behind it, pinned or out of reach", () => {
      const world = still();
      const [missed, hit, pinned] = [v(0.5, 0, 1), v(0, 0, 5), v(0, 0, 3), v(0, 0, -1)].map((position) =>
        world.addParticle({ position, radius: 0.1 }),
      );
      pinned.pin();
      const take = (reach) => world.grabByRay(v(0, 0), v(0, 0, 1), { reach })?.particle;
      expect(take(1)).toBe(hit);
      hit.remove();
      expect(take(0.41)).toBe(missed);
      expect(take(0.39)).toBeUndefined();
      expect(take()).toBeUndefined();
    });

    test("takes a rope between its particles", () => {
      const world = still();
      const rope = world.addRope({ from: v(-2, 0, 1), to: v(2, 0, 5), segments: 2 });
      expect(world.grabByRay(v(1.5, 0.3), v(0, 0, 1)).particle).toBe(rope.last);
    });

    test("moveToRay keeps the distance along the ray", () => {
      const world = still();
      const ball = world.addParticle({ position: v(0, 0, 5), radius: 0.2 });
      const grab = world.grabByRay(v(0, 0), v(0, 0, 1));
      grab.moveToRay(v(1, 0), v(0, 6, 8));
      run(world, 3);
      expect(ball.position).toBeNear(v(1, 3, 4), 1e-3);
      expect(() => grab.moveToRay(v(0, 0), v(0, 0))).toThrow("Grab.moveToRay: direction");
    });
  });

  describe("cutSwept", () => {
    const addPost = (world, x, z) => world.addRope({ from: v(x, -1, z), to: v(x, 2, z), segments: 2 });

    test("cuts what is in its path once, where it crosses", () => {
      const world = still();
      const ropes = [addPost(world, 1, 1), addPost(world, 3, 1), addPost(world, 1, 3)];
      const events = world.cutSwept(v(0, 0, 0), v(0, 0, 2), v(2, 0, 0), v(2, 0, 2));
      expect(events.length).toBe(1);
      expect(events[0].body).toBe(ropes[0]);
      expect(events[0].point).toBeNear(v(1, 0, 1), 1e-9);
      expect(world.events[0]).toBe(events[0]);
    });

    test("a blade that turns about its middle cuts only the two quarters that it sweeps", () => {
      const world = still();
      for (const [x, z] of [
        [0.5, 0],
        [-0.5, 0],
        [0, 0.5],
        [0, -0.5],
      ])
        addPost(world, x, z);
      const events = world.cutSwept(v(1, 0, -1), v(-1, 0, 1), v(1, 0, 1), v(-1, 0, -1));
      expect(events.length).toBe(2);
      expect(events[0].point).toBeNear(v(0.5, 0), 1e-9);
      expect(events[1].point).toBeNear(v(-0.5, 0), 1e-9);
    });

    test("a twisted stroke cuts at the blade's height", () => {
      const world = still();
      addPost(world, 0.5, 0.5);
      const [{ point }] = world.cutSwept(v(0, 0, 0), v(0, 0, 1), v(1, 0, 0), v(1, 1, 1));
      expect(point).toBeNear(v(0.5, 0.25, 0.5), 1e-9);
    });

    test("a stroke right through a row of particles parts the cloth on one side of it", () => {
      const world = still();
      addSheet(world, 0);
      const twin = still();
      addSheet(twin, 0);
      const through = world.cutSwept(v(-1, 1, -1), v(-1, 1, 1), v(3, 1, -1), v(3, 1, 1));
      const between = twin.cutSwept(v(-1, 1.2, -1), v(-1, 1.2, 1), v(3, 1.2, -1), v(3, 1.2, 1));
      expect(between.length).toBeGreaterThan(5);
      expect(through.length).toBe(between.length);
    });

    test("a blade that does not move, or has no length, cuts nothing", () => {
      const world = still();
      addPost(world, 0, 0);
      const ends = [v(-1, 0), v(1, 0)];
      expect(world.cutSwept(...ends, ...ends)).toEqual([]);
      expect(world.cutSwept(...range(4).map((i) => ends[i >> 1]))).toEqual([]);
      expect(() => world.cutSwept(...ends, v(0, 0))).toThrow("cutSwept: toB");
    });
  });
});
