import { describe, expect, test } from "vitest";
import { drawnPoints, furthestApart, G, particlesOf, positionsOf, run, stateOf, topSpeed } from "./support/measures.js";
import { addCurtain, addHangingRope, addPendulum, addPin, weightless } from "./support/scenes.js";
import { inEachSpace } from "./support/spaces.js";
import { distance, flat, highest, range, sum } from "./support/vectors.js";

const uneven = range(100).map((i) => [0.002, 0.031, 0.0167, 0.07, 0.009, 0.0004, 0.024][i % 7] * (1 + (i % 3)));

/** Two seconds, as frames. */
const FEEDS = [
  ...[30, 60, 144, 240].map((rate) => [`${rate} Hz`, range(2 * rate).map(() => 1 / rate)]),
  ["uneven", uneven.map((seconds) => (2 * seconds) / sum(uneven))],
];

/** Both callbacks are given the real time at the end of the frame. Returns the steps run. */
function feed(world, frames, { before = (_time) => {}, after = (_time) => {} } = {}) {
  let time = 0;
  let steps = 0;
  for (const seconds of frames) {
    time += seconds;
    before(time);
    steps += world.advance(seconds);
    after(time);
  }
  return steps;
}

inEachSpace((space) => {
  const { World, v, xOf } = space;

  function busyWorld() {
    const world = new World();
    addHangingRope(space, world, { to: v(2, 0) }).last.mass = 5;
    addCurtain(space, world, { velocity: v(1, 0, 1) });
    return world;
  }

  describe.each(FEEDS)("two seconds fed as %s frames", (_, frames) => {
    test("give the same state as 120 steps", () => {
      const [fed, stepped] = [busyWorld(), busyWorld()];
      expect(feed(fed, frames)).toBe(120);
      run(stepped, 2);
      expect(stateOf(fed)).toEqual(stateOf(stepped));
      expect(fed.time).toBeNear(2, 1e-9);
    });

    test("draw steady motion as steady, one step behind", () => {
      const world = weightless(space);
      const body = world.addParticles({ positions: flat([v(0, 0)]), velocity: v(3, 1) });
      const after = (time) => {
        const drawnTime = Math.max(0, time - world.timeStep);
        expect(drawnPoints(body)[0]).toBeNear(v(3 * drawnTime, drawnTime), 1e-4);
        expect(body.particle(0).drawPosition).toBeNear(v(3 * drawnTime, drawnTime), 1e-4);
      };
      feed(world, frames, { after });
    });

    test("give the same speed from a force that is applied each frame", () => {
      const world = weightless(space);
      const particle = world.addParticle({ mass: 2 });
      feed(world, frames, { before: () => particle.applyForce(v(6, 2)) });
      expect(particle.velocity).toBeWithinPercent(v(6, 2), 0.01);
      expect(particle.position).toBeWithinPercent(v(6, 2), 0.01);
    });

    test("draw a moved pin where it was put, and its links unstretched", () => {
      const world = new World();
      const rope = addHangingRope(space, world, { drag: 0 });
      const path = (time) => v(2 - 2 * Math.cos(2 * time), 0.25 * (1 - Math.cos(3 * time)));
      const after = (time) => {
        const points = drawnPoints(rope);
        expect(points[0]).toBeNear(path(time), 1e-5);
        expect(highest(points.slice(1).map((point, i) => distance(point, points[i])))).toBeWithinPercent(0.1, 1);
      };
      feed(world, frames, { before: (time) => rope.first.moveTo(path(time)), after });
    });

    test("move a pin, a grab and a reel at the same steady speed", () => {
      const world = new World();
      const pin = addPin(world, v(0, 5));
      const held = world.addParticle({ position: v(0, 9) });
      const grab = world.grab(v(0, 9), { reach: 1 });
      const rope = addHangingRope(space, world, { to: v(0, -4), drag: 0 });
      const before = (time) => {
        pin.moveTo(v(time, 5));
        grab.moveTo(v(time, 9));
        rope.length = 4 - time;
      };
      feed(world, frames, { before });
      expect(pin.velocity).toBeWithinPercent(v(1, 0), 0.1);
      expect(held.velocity).toBeWithinPercent(v(1, 0), 1);
      expect(rope.last.velocity).toBeWithinPercent(v(0, 1), 1);
    });
  });

  describe("odd frames", () => {
    test("one of 1,800 s runs only a few steps, leaves no debt, and resting cloth stays put", () => {
      const world = new World();
      const particles = particlesOf(addCurtain(space, world));
      run(world, 5);
      const before = positionsOf(particles);
      expect(world.advance(1800)).toBe(15);
      expect(world.advance(1 / 60)).toBe(1);
      expect(furthestApart(positionsOf(particles), before)).toBeLessThan(1e-4);
      expect(topSpeed(particles)).toBeLessThan(1e-3);
    });

    test("one of 0 s changes nothing", () => {
      const [world, twin] = [busyWorld(), busyWorld()];
      for (const each of [world, twin]) each.advance(0.11);
      const drawn = drawnPoints(world.bodies[0]);
      expect(world.advance(0)).toBe(0);
      expect(drawnPoints(world.bodies[0])).toEqual(drawn);
      for (const each of [world, twin]) each.advance(0.11);
      expect(stateOf(world)).toEqual(stateOf(twin));
    });

    test("one that is shorter than a step still delivers its force", () => {
      const world = weightless(space);
      const particle = world.addParticle();
      particle.applyForce(v(1000, 0));
      expect(world.advance(0.001)).toBe(0);
      world.advance(0.1);
      expect(particle.velocity).toBeWithinPercent(v(1, 0), 0.01);
    });
  });

  test("previousPosition is that of the step before", () => {
    const world = new World();
    const particle = world.addParticle({ velocity: v(2, 0) });
    run(world, 0.5);
    const before = particle.position;
    world.step();
    expect(particle.previousPosition).toBeNear(before, 1e-9);
  });

  describe.each([
    ["timeStep", 1 / 240],
    ["timeStep", 1 / 20],
    ["substeps", 2],
    ["substeps", 30],
  ])("changing %s to %d on the way", (setting, value) => {
    test("keeps velocities, drag and tensions", () => {
      const world = new World();
      const thrown = world.addParticle({ velocity: v(3, 0) });
      const slowed = world.addParticle({ velocity: v(3, 0), drag: 1, gravityScale: 0 });
      const { link } = addPendulum(space, world, { position: v(0, -1), mass: 10 });
      run(world, 1);
      world[setting] = value;
      expect(world[setting]).toBe(value);
      expect(link.tension).toBeWithinPercent(10 * G, 0.5);
      world.step();
      expect(link.tension).toBeWithinPercent(10 * G, 0.5);
      run(world, 1 - world.timeStep);
      expect(world.time).toBeNear(2, 1e-9);
      expect(thrown.position).toBeWithinPercent(v(6, -2 * G), 0.01);
      expect(xOf(slowed.velocity)).toBeWithinPercent(3 * Math.exp(-2), 0.1);
    });

    test("does not disturb what hangs still", () => {
      const world = new World();
      const rope = addHangingRope(space, world, { from: v(-1, 0), to: v(-1, -2) });
      rope.last.mass = 50;
      const particles = [rope, addCurtain(space, world)].flatMap(particlesOf);
      run(world, 2);
      world[setting] = value;
      world.step();
      expect(topSpeed(particles)).toBeLessThan(0.01);
    });
  });
});
