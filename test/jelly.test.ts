import { describe, expect, test } from "vitest";
import { World } from "../src/2d.js";
import { World as World3 } from "../src/3d.js";
import {
  angularMomentum,
  centreOfMass,
  furthestApart,
  gap,
  isFiniteEverywhere,
  meanVelocity,
  particlesOf,
  positionsOf,
  record,
  run,
  topSpeed,
} from "./support/measures.js";
import { addBlock, ballMesh, contentOf, ring, spanOf, windingAround } from "./support/solids.js";
import { inEachSpace } from "./support/spaces.js";
import { highest, lowest, range, times, vector } from "./support/vectors.js";

/** Metres, a toy in metres, and pixels. */
const SCALES = [
  { size: 1, gravity: 9.81 },
  { size: 0.2, gravity: 9.81 },
  { size: 100, gravity: 980 },
];

function pointsInsideOthers(bodies, dimension) {
  let count = 0;
  for (const body of bodies) {
    const centre = centreOfMass(particlesOf(body));
    const reach = highest(positionsOf(particlesOf(body)).map((point) => furthestApart([point], [centre])));
    const faces = dimension === 2 ? body.edges : body.triangles;
    for (const { positions } of bodies.filter((other) => other !== body)) {
      for (let at = 0; at < positions.length; at += dimension) {
        if (Math.hypot(positions[at] - centre.x, positions[at + 1] - centre.y) > reach) continue;
        count += windingAround([...positions.subarray(at, at + dimension)], body.positions, faces);
      }
    }
  }
  return count;
}

/** Returns a measure of how far the distances within a body have changed, as a share of its size. */
function watchShape(body, size) {
  const particles = particlesOf(body);
  const gaps = () => particles.flatMap((a, i) => [1, 2, 7].map((n) => gap(a, particles[(i + n) % particles.length])));
  const rests = gaps();
  return () => highest(gaps().map((length, i) => Math.abs(length - rests[i]))) / size;
}

inEachSpace(({ World, dimension, aligned, cut }) => {
  function onFloor(gravity = 9.81) {
    const world = new World({ gravity: aligned(0, -gravity) });
    world.addCollider({ shape: "plane", normal: aligned(0, 1) });
    return world;
  }
  const round = (size, height) =>
    dimension === 2 ? { outline: ring(16, size / 2, 0, height) } : ballMesh(3, size / 2, [0, height, 0]);
  const addSkin = (world, options) => (dimension === 2 ? world.addBlob(options) : world.addBalloon(options));
  const addSoft = (world, options) => world.addSoftBody(options);

  describe.each([
    { kind: "skin", add: addSkin },
    { kind: "soft body", add: addSoft },
  ])("a round $kind", ({ add }) => {
    test.each(SCALES)("C1: recovers from a wall at 50 sizes a second, at size $size", ({ size, gravity }) => {
      const world = onFloor(gravity);
      world.addCollider({ shape: "plane", point: aligned(2 * size, 0), normal: aligned(-1, 0) });
      const body = add(world, { ...round(size, size), velocity: aligned(50 * Math.max(size, 1), 0) });
      const content = contentOf(body);
      run(world, 2);
      expect(contentOf(body)).toBeWithinPercent(content, 5);
      expect(centreOfMass(particlesOf(body)).x).toBeLessThan(2 * size);
    });

    test.each(SCALES)("C1: recovers from being turned inside out, at size $size", ({ size, gravity }) => {
      const world = onFloor(gravity);
      const body = add(world, round(size, 0.6 * size));
      const [content, change] = [contentOf(body), watchShape(body, size)];
      for (const particle of particlesOf(body)) particle.position = { ...particle.position, x: -particle.position.x };
      expect(contentOf(body)).toBeWithinPercent(-content, 0.001);
      run(world, 2);
      expect(contentOf(body)).toBeWithinPercent(content, 5);
      expect(change()).toBeLessThan(0.3);
    });

    test("wobbles when it lands, then comes to rest", () => {
      const world = onFloor();
      const body = add(world, round(1, 1.5));
      const heights = record(world, 1.5, () => spanOf(body, "y"));
      expect(highest(heights) - lowest(heights)).toBeGreaterThan(0.15);
      run(world, 8);
      expect(topSpeed(particlesOf(body))).toBeLessThan(0.02);
    });

    test("rolls on, and never speeds up by itself", () => {
      const world = onFloor();
      const body = add(world, { ...round(1, 0.52), velocity: aligned(4, 0) });
      const speeds = record(world, 4, () => meanVelocity(particlesOf(body)).x);
      expect(speeds[239]).toBeLessThan(speeds[119]);
      expect(speeds[119]).toBeGreaterThan(0.5);
    });

    test("keeps its momentum and its spin in flight", () => {
      const world = new World({ gravity: aligned(0, 0) });
      const particles = particlesOf(add(world, round(1, 0)));
      for (const each of particles) each.velocity = aligned(1 - 3 * each.position.y, 3 * each.position.x);
      const [velocity, spin] = [meanVelocity(particles), angularMomentum(particles)];
      run(world, 3);
      expect(meanVelocity(particles)).toBeNear(velocity, 1e-3);
      expect(angularMomentum(particles)).toBeWithinPercent(spin, 3);
    });

    test("moves alike in any units of length and mass, and far out", () => {
      const [near, far] = [1, 64].map((size) => {
        const world = new World({ gravity: aligned(0, -9.81 * size) });
        const body = add(world, { ...round(size, 0), mass: size ** 3 });
        body.translate(aligned(size > 1 ? 1e6 : 0, 0));
        body.particle(0).pin();
        run(world, 0.5);
        body.translate(aligned(size > 1 ? -1e6 : 0, 0));
        return positionsOf(particlesOf(body)).map((point) => times(point, 1 / size));
      });
      expect(furthestApart(near, far)).toBeLessThan(0.005);
    });

    test("loses particles, and is removed, without disturbing what takes their place", () => {
      const world = new World({ gravity: aligned(0, 0) });
      const body = add(world, round(1, 0));
      world.step();
      body.particle(0).remove();
      const bystander = world.addParticle({ position: aligned(5, 5) });
      run(world, 0.2);
      expect([contentOf(body), isFiniteEverywhere(world)]).toEqual([0, true]);
      while (body.count > 0) body.particle(0).remove();
      world.step();
      body.remove();
      const next = add(world, round(2, 0));
      const change = watchShape(next, 2);
      run(world, 0.2);
      expect(change()).toBeLessThan(1e-4);
      expect(bystander.position).toEqual(aligned(5, 5));
    });
  });

  test("a skin holds the multiple of its content that pressure asks for", () => {
    const world = new World({ gravity: aligned(0, 0) });
    const body = addSkin(world, { ...round(1, 0), pressure: 1.5 });
    const content = contentOf(body);
    run(world, 2);
    expect(contentOf(body)).toBeWithinPercent(1.5 * content, 0.5);
  });

  test("a cut skin loses its air and falls flat", () => {
    const world = onFloor();
    const body = addSkin(world, round(1, 0.55));
    run(world, 0.5);
    expect(cut(world, [-2, 0.4], [2, 0.4]).length).toBeGreaterThan(1);
    expect(contentOf(body)).toBe(0);
    run(world, 3);
    expect(spanOf(body, "y")).toBeLessThan(0.5);
  });

  function sagOf(options) {
    const world = onFloor();
    const particles = particlesOf(addBlock(world, dimension, { bottom: 0.02, radius: 0.02, ...options }));
    const before = centreOfMass(particles).y;
    run(world, 2.5);
    return before - centreOfMass(particles).y;
  }

  test("a soft body sags alike at any resolution, and more when it is softer", () => {
    const [coarse, ...finer] = (dimension === 2 ? [4, 10, 24] : [2, 4, 7]).map((cuts) => sagOf({ cuts }));
    expect(coarse).toBeGreaterThan(0.02);
    for (const sag of finer) expect(sag).toBeWithinPercent(coarse, 10);
    expect(sagOf({ softness: 0.01 })).toBeLessThan(coarse / 4);
    expect(sagOf({ softness: 1 })).toBeGreaterThan(2 * coarse);
  });

  test.each([
    { yieldStrain: undefined, pressedTo: 0.1, isDented: false },
    { yieldStrain: 0.15, pressedTo: 0.6, isDented: true },
    { yieldStrain: 0.15, pressedTo: 0.98, isDented: false },
  ])("pressed to $pressedTo with a yieldStrain of $yieldStrain", ({ yieldStrain, pressedTo, isDented }) => {
    const world = onFloor(0);
    const body = addBlock(world, dimension, { bottom: 0.02, yieldStrain });
    const change = watchShape(body, 1);
    const press = world.addCollider({ shape: "plane", point: aligned(0, 1.1), normal: aligned(0, -1) });
    run(world, 1, (time) => press.moveTo(aligned(0, 1.1 + time * (pressedTo - 1.1))));
    press.remove();
    run(world, 3);
    if (isDented) expect(change()).toBeGreaterThan(0.15);
    else expect(change()).toBeLessThan(0.03);
    expect(contentOf(body)).toBeWithinPercent(1, 0.5);
  });

  describe.each(SCALES)("a soft body of size $size leaps less than its height", ({ size, gravity }) => {
    function expectCalmRecovery(crush) {
      const world = onFloor(gravity);
      const body = addBlock(world, dimension, { size, bottom: 0.03 * size });
      const particles = particlesOf(body);
      crush(world, particles);
      expect(highest(record(world, 1.5, () => lowest(particles.map(({ position }) => position.y))))).toBeLessThan(size);
      expect(contentOf(body)).toBeWithinPercent(size ** dimension, 5);
    }

    test.each([0.7, 0.5, 0.2])("when a press that held it at %d of that is taken away", (share) => {
      expectCalmRecovery((world) => {
        const press = world.addCollider({ shape: "plane", point: aligned(0, 1.1 * size), normal: aligned(0, -1) });
        run(world, 0.5, (time) => press.moveTo(aligned(0, size * (1.1 + 2 * time * (share - 1.1)))));
        press.remove();
      });
    });

    test.each([0.5, 0.1, 0])("when its particles are put at %d of their heights", (share) => {
      expectCalmRecovery((_, particles) => {
        for (const each of particles) each.position = { ...each.position, y: 0.03 * size + share * each.position.y };
      });
    });
  });

  test("a soft body whose particles are all put at one point gets its shape back", () => {
    const world = new World({ gravity: aligned(0, 0) });
    const body = addBlock(world, dimension, {});
    const change = watchShape(body, 1);
    for (const particle of particlesOf(body)) particle.position = vector(range(dimension));
    run(world, 2);
    expect(change()).toBeLessThan(0.02);
  });

  test.each(SCALES)("C2: three stacked soft bodies stand and squash, at size $size", ({ size, gravity }) => {
    const world = onFloor(gravity);
    const bodies = range(3).map((i) => addBlock(world, dimension, { size, cuts: 3, bottom: (0.03 + 1.06 * i) * size }));
    run(world, 4);
    for (const body of bodies) expect(contentOf(body)).toBeWithinPercent(size ** dimension, 0.5);
    expect(spanOf(bodies[0], "y")).toBeLessThan(0.93 * size);
    expect(centreOfMass(particlesOf(bodies[2])).y).toBeGreaterThan(2 * size);
    expect(pointsInsideOthers(bodies, dimension)).toBe(0);
  });
});

test.each([
  { count: 100, size: 1, gravity: 9.81 },
  { count: 30, size: 50, gravity: 980 },
  { count: 30, size: 0.2, gravity: 9.81 },
])("C2: $count blobs of size $size in a box squash, keep their areas and come to rest", ({ count, size, gravity }) => {
  const bounds = { min: { x: 0, y: 0 }, max: { x: 10 * size, y: 30 * size } };
  const world = new World({ gravity: { x: 0, y: -gravity }, bounds });
  const blobs = range(count).map((i) => {
    const row = Math.floor(i / 10);
    return world.addBlob({
      outline: ring(16, 0.4 * size, (0.6 + 0.95 * (i % 10) + (row % 2) / 4) * size, (0.5 + 0.9 * row) * size),
    });
  });
  const { area } = blobs[0];
  run(world, 5);
  for (const blob of blobs) expect(blob.area).toBeWithinPercent(area, 0.5);
  expect(lowest(blobs.map((blob) => spanOf(blob, "y")))).toBeLessThan(0.7 * size);
  expect(pointsInsideOthers(blobs, 2)).toBe(0);
  run(world, 4);
  expect(topSpeed(blobs.flatMap(particlesOf))).toBeLessThan(0.05 * size);
});

test("C2: three balloons in a tube squash and keep their volumes", () => {
  const world = new World3({ bounds: { min: { x: -0.65, y: 0, z: -0.65 }, max: { x: 0.65, y: 9, z: 0.65 } } });
  const balloons = range(3).map((i) => world.addBalloon(ballMesh(4, 0.5, [0.01 * i, 0.55 + 1.1 * i, 0])));
  const { volume } = balloons[0];
  run(world, 4);
  for (const balloon of balloons) expect(balloon.volume).toBeWithinPercent(volume, 0.5);
  expect(spanOf(balloons[0], "y")).toBeLessThan(0.9);
  expect(pointsInsideOthers(balloons, 3)).toBe(0);
});
