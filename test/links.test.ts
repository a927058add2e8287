import { describe, expect, test } from "vitest";
import {
  centreOfMass,
  energy,
  everyParticle,
  G,
  gap,
  isFiniteEverywhere,
  lengthAlong,
  particlesOf,
  period,
  record,
  run,
  topSpeed,
} from "./support/measures.js";
import { addHangingRope, addPendulum, addPin, ring, weightless } from "./support/scenes.js";
import { inEachSpace } from "./support/spaces.js";
import { flat, highest, lowest, norm, range, sum } from "./support/vectors.js";

inEachSpace((space) => {
  const { World, v, xOf } = space;

  describe("springs", () => {
    test.each([0.5, 2])("a damping of %d N s/m shrinks the swing as e^(-ct/2m)", (damping) => {
      const world = weightless(space);
      const { bob } = addPendulum(
        space,
        world,
        { position: v(1.2, 0), mass: 2 },
        { length: 1, stiffness: 200, damping },
      );
      const turn = (2 * Math.PI) / Math.sqrt(100 - (damping / 4) ** 2);
      world.timeStep = turn / 40;
      run(world, 4 * turn);
      expect(xOf(bob.position) - 1).toBeWithinPercent(0.2 * Math.exp(-damping * turn), 1);
    });

    test("damping does not slow a swing or a flight", () => {
      const world = weightless(space);
      const bob = { position: v(1, 0), velocity: v(0, 1) };
      const circling = addPendulum(space, world, bob, { stiffness: 1000, damping: 60 }).bob;
      const flying = [0, 1].map((x) => world.addParticle({ position: v(x, 5), velocity: v(3, 0) }));
      world.addLink(flying[0], flying[1], { stiffness: 1000, damping: 60 });
      run(world, 5);
      expect(norm(circling.velocity)).toBeWithinPercent(1, 1);
      expect(flying[0].velocity).toBeWithinPercent(v(3, 0), 0.01);
    });

    test("two free masses swing with their reduced mass, about a centre that stays", () => {
      const world = weightless(space);
      const pair = [world.addParticle({ mass: 3 }), world.addParticle({ position: v(1.2, 0), mass: 1 })];
      world.addLink(pair[0], pair[1], { length: 1, stiffness: 75 });
      expect(period(world, 5, () => lengthAlong(pair) - 1)).toBeWithinPercent(0.628, 1);
      expect(centreOfMass(pair)).toBeNear(v(0.3, 0), 1e-5);
    });

    test.each([1e4, 1e8, 1e15])("one of %d N/m is stable, and reads its load", (stiffness) => {
      const world = new World();
      const { bob, link } = addPendulum(space, world, { position: v(0, -1) }, { stiffness, damping: 20 });
      run(world, 3);
      expect(bob.position).toBeNear(v(0, -1 - G / stiffness), 1e-5);
      expect(link.tension).toBeWithinPercent(G, 1);
    });

    test("the links of an elastic network each have its stiffness", () => {
      const world = new World();
      const positions = flat([v(0, 0), v(0, -1), v(0, -2)]);
      const network = world.addNetwork({ positions, links: [0, 1, 1, 2], stiffness: 100, drag: 8 });
      network.particle(0).pin();
      run(world, 5);
      expect(-network.particle(2).position.y - 2).toBeWithinPercent((3 * G) / 100, 1);
    });
  });

  test("a rigid link that props a weight up reads a negative tension", () => {
    const world = new World();
    const { link } = addPendulum(space, world, { position: v(0, 1), mass: 2 });
    run(world, 0.5);
    expect(link.tension).toBeWithinPercent(-2 * G, 0.5);
  });

  test.each([
    ["rigid", {}, 2],
    ["elastic", { stiffness: 100, damping: 10 }, 2 + G / 100],
  ])("a slack %s link lets its load fall freely, and then holds it", (_, options, depth) => {
    const world = new World();
    const { bob, link } = addPendulum(space, world, { position: v(0, -0.5) }, { length: 2, slack: true, ...options });
    run(world, 0.5);
    expect(bob.position.y).toBeWithinPercent(-0.5 - G / 8, 0.01);
    expect(link.tension).toBeNear(0, 1e-6);
    run(world, 5);
    expect(-bob.position.y).toBeWithinPercent(depth, 0.1);
    expect(link.tension).toBeWithinPercent(G, 0.5);
  });

  describe("stops", () => {
    test.each([
      [1, 3],
      [-1, 1],
    ])("a link is free between them: at %d m/s its load stops at %d m", (speed, stop) => {
      const world = weightless(space);
      const { bob } = addPendulum(
        space,
        world,
        { position: v(2, 0), velocity: v(speed, 0) },
        { minLength: 1, maxLength: 3 },
      );
      run(world, 0.5);
      expect(bob.position).toBeNear(v(2 + speed / 2, 0), 1e-4);
      run(world, 1.5);
      expect(bob.position).toBeNear(v(stop, 0), 0.002);
    });

    test("a spring swings no further than them", () => {
      const world = weightless(space);
      const options = { stiffness: 10, minLength: 0.9, maxLength: 1.3 };
      const { bob } = addPendulum(space, world, { position: v(1, 0), velocity: v(5, 0) }, options);
      const lengths = record(world, 2, () => norm(bob.position));
      expect(highest(lengths)).toBeWithinPercent(1.3, 0.1);
      expect(lowest(lengths)).toBeWithinPercent(0.9, 0.1);
    });
  });

  describe("a link's length", () => {
    test("can be animated, and its load moves at that speed", () => {
      const world = new World();
      const { bob, link } = addPendulum(space, world, { position: v(0, -3), mass: 5 });
      run(world, 2, (time) => {
        link.length = 3 - time;
      });
      expect(link.length).toBeNear(1, 1e-9);
      expect(bob.position).toBeNear(v(0, -1), 1e-3);
      expect(bob.velocity).toBeWithinPercent(v(0, 1), 1);
      expect(link.tension).toBeWithinPercent(5 * G, 1);
    });

    test.each([0, 1, 6])("can jump from 3 m to %d without flinging its load", (length) => {
      const world = weightless(space);
      const { bob, link } = addPendulum(space, world, { position: v(3, 0) });
      world.step();
      link.length = length;
      world.step();
      expect(bob.position).toBeNear(v(length, 0), 0.003);
      expect(norm(bob.velocity)).toBeLessThan(0.01);
    });

    test("can differ from the gap that it is made across, without flinging its load", () => {
      const world = weightless(space);
      const { bob } = addPendulum(space, world, { position: v(3, 0) }, { length: 1 });
      run(world, 0.5);
      expect(bob.position).toBeNear(v(1, 0), 0.003);
    });

    test("moves the rest point of a spring", () => {
      const world = new World();
      const { bob, link } = addPendulum(space, world, { position: v(0, -1) }, { stiffness: 100, damping: 20 });
      link.length = 2;
      run(world, 3);
      expect(-bob.position.y).toBeWithinPercent(2 + G / 100, 0.1);
    });
  });

  describe("odd shapes", () => {
    test.each([0, 1e-7])("a link of length %d holds its load at the pin", (length) => {
      const world = new World();
      const { bob, link } = addPendulum(space, world, { position: v(length, 0), velocity: v(1, 0) });
      run(world, 1);
      expect(norm(bob.position)).toBeLessThan(1e-4);
      expect(norm(bob.velocity)).toBeLessThan(0.1);
      expect(Math.abs(link.tension)).toBeLessThan(1e4);
    });

    test.each([0, 1e-7])("a link of length %d in a chain swings as if its ends were one", (length) => {
      const world = new World();
      const { bob } = addPendulum(space, world, { position: v(0.1, -2) });
      const twin = world.addParticle({ position: v(0.1 + length, -2), mass: 5 });
      world.addLink(bob, twin);
      expect(period(world, 10, () => xOf(twin.position))).toBeWithinPercent(2 * Math.PI * Math.sqrt(2.0025 / G), 0.5);
      expect(gap(bob, twin)).toBeLessThan(1e-4);
    });

    test.each([
      ["rigid", {}],
      ["elastic", { stiffness: 100, damping: 20 }],
    ])("a %s link of some length between particles in one place parts them", (_, options) => {
      const world = weightless(space);
      const [a, b] = [world.addParticle(), world.addParticle()];
      world.addLink(a, b, { length: 1, ...options });
      run(world, 3);
      expect(gap(a, b)).toBeWithinPercent(1, 1);
    });

    test("a link with both ends pinned moves neither, and acts once one is let go", () => {
      const world = new World();
      const [a, b] = [addPin(world, v(0, 0)), addPin(world, v(0, -2))];
      const link = world.addLink(a, b, { length: 1 });
      run(world, 0.5);
      expect([a.position, b.position]).toEqual([v(0, 0), v(0, -2)]);
      expect(Number.isFinite(link.tension)).toBe(true);
      b.unpin();
      run(world, 0.5);
      expect(b.position).toBeNear(v(0, -1), 0.002);
    });

    test("a rope of one segment swings as a pendulum, and does not push", () => {
      const world = new World();
      const swinging = addHangingRope(space, world, { to: v(0.1, -2), segments: 1, drag: 0 });
      const upright = addHangingRope(space, world, { to: v(0, 2), segments: 1, drag: 0, collides: false });
      expect(period(world, 10, () => xOf(swinging.last.position))).toBeWithinPercent(2.839, 0.5);
      expect(upright.last.position).toBeNear(v(0, -2), 0.002);
    });

    test("a rope with a repeated point keeps its length", () => {
      const world = new World();
      const rope = world.addRope({ points: [v(0, 0), v(1, 0), v(1, 0), v(2, 0)], drag: 0 });
      rope.first.pin();
      expect(highest(record(world, 3, () => lengthAlong(particlesOf(rope))))).toBeWithinPercent(2, 0.1);
    });

    describe.each([3, 40])("a closed loop of %i links", (count) => {
      test.each(["hung by one particle", "spinning freely"])("keeps its length when %s", (how) => {
        const world = new World();
        const particles = particlesOf(world.addNetwork(ring(space, count, v(0, 0))));
        if (how === "hung by one particle") particles[1].pin();
        else
          for (const particle of particles) particle.velocity = v(-3 * particle.position.y, 3 * xOf(particle.position));
        const loop = [...particles, particles[0]];
        const [length, start] = [lengthAlong(loop), energy(particles)];
        const frames = record(world, 3, () => [Math.abs(lengthAlong(loop) / length - 1), energy(particles) - start]);
        expect(highest(frames.map(([strain]) => strain))).toBeLessThan(0.001);
        expect(highest(frames.map(([, gain]) => gain))).toBeLessThan(0.01 * count * G);
      });
    });

    test("a rope tied into a loop hangs to half of its length", () => {
      const world = new World();
      const rope = addHangingRope(space, world, { to: v(0, 0), length: 4, drag: 3 });
      world.addLink(rope.last, rope.first);
      run(world, 8);
      expect(rope.particle(10).position).toBeNear(v(0, -2), 0.02);
    });

    test("a hub holds 200 swinging particles at their distance", () => {
      const world = new World();
      const hub = addPendulum(space, world, { position: v(0, -1) }).bob;
      const tips = range(200).map((i) =>
        world.addParticle({ position: v(Math.cos(i), Math.sin(i) - 1, Math.sin(7 * i)) }),
      );
      const links = tips.map((tip) => world.addLink(hub, tip));
      const start = energy(everyParticle(world));
      const strains = record(world, 2, () =>
        highest(links.map(({ a, b, length }) => Math.abs(gap(a, b) / length - 1))),
      );
      expect(highest(strains)).toBeLessThan(0.01);
      expect(energy(everyParticle(world)) - start).toBeLessThan(0.01 * 200 * G);
    });

    test("a particle on 200 links from pins stays put, and they share its weight", () => {
      const world = new World();
      const hub = world.addParticle({ mass: 10 });
      const links = range(200).map((i) => world.addLink(addPin(world, v(Math.cos(i), 1, Math.sin(i))), hub));
      run(world, 1);
      expect(isFiniteEverywhere(world)).toBe(true);
      expect(norm(hub.position)).toBeLessThan(1e-3);
      expect(topSpeed([hub])).toBeLessThan(1e-3);
      expect(sum(links.map(({ tension, length }) => tension / length))).toBeWithinPercent(10 * G, 2);
    });

    test("two links between the same particles share the load, and let it swing", () => {
      const world = new World();
      const { pin, bob, link } = addPendulum(space, world, { position: v(0.1, -2) });
      const second = world.addLink(bob, pin);
      expect(period(world, 10, () => xOf(bob.position))).toBeWithinPercent(2.839, 0.5);
      expect(link.tension + second.tension).toBeWithinPercent(G, 1);
    });
  });
});
