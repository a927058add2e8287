import { describe, expect, test } from "vitest";
import { addBlock, addSlab, ballsOf, overlaps, scatter, wander } from "./support/contacts.js";
import {
  everyParticle,
  furthestApart,
  G,
  gap,
  isFiniteEverywhere,
  momentum,
  particlesOf,
  positionsOf,
  record,
  run,
  topSpeed,
} from "./support/measures.js";
import { addHangingRope, addPin, weightless } from "./support/scenes.js";
import { inEachSpace } from "./support/spaces.js";
import { coordinates, distance, dot, flat, highest, lowest, norm, plus, range, sum, times } from "./support/vectors.js";

const mean = (values) => sum(values) / values.length;
const kineticEnergy = (particles) => sum(particles.map(({ mass, velocity }) => (mass * dot(velocity, velocity)) / 2));

/** The highest speed over this time, whether it shows in `velocity` or only in how far something moves. */
function fastest(world, seconds) {
  const particles = everyParticle(world);
  let before = positionsOf(particles);
  const speeds = record(world, seconds, () => {
    const now = positionsOf(particles);
    const moved = furthestApart(now, before);
    before = now;
    return Math.max(topSpeed(particles), moved / world.timeStep);
  });
  return highest(speeds);
}

inEachSpace((space) => {
  const { World, v, aligned, dimension } = space;

  /** Flat coordinates of `layers` square layers, `across` wide, standing on `floor`. None is exactly above another. */
  function stacked({ radius, across, layers, floor = 0, room = 1.1 }) {
    const next = scatter();
    const pitch = 2 * radius * room;
    const place = (i) => (i % across) * pitch + pitch / 2 + radius * (room - 1) * next();
    const inLayer = across ** (dimension - 1);
    return flat(
      range(inLayer * layers).map((i) =>
        aligned(place(i), floor + (Math.floor(i / inLayer) + 0.5) * pitch, place(Math.floor(i / across))),
      ),
    );
  }

  /** Each makes a world with a bin in it, from the origin to `size`. */
  const bins = {
    bounds: (size, options) => new World({ ...options, bounds: { min: times(size, 0), max: size } }),
    "a hollow box"(size, options) {
      const world = new World(options);
      world.addCollider({ shape: "box", position: times(size, 0.5), size, hollow: true });
      return world;
    },
  };

  function expectSoundPile(world, size, seconds) {
    run(world, seconds - 1);
    const smallest = lowest(world.bodies.map((body) => body.particle(0).radius));
    expect.soft(wander(world, 1, world.bodies) / (2 * smallest), "diameters moved in a second").toBeLessThan(0.02);
    const balls = ballsOf(world.bodies);
    const limits = coordinates(size);
    const isInside = ({ centre }) => coordinates(centre).every((value, axis) => value > 0 && value < limits[axis]);
    expect.soft(balls.filter((ball) => !isInside(ball)).length, "escaped").toBe(0);
    expect.soft(mean([0, ...overlaps(balls)]), "mean overlap").toBeLessThan(0.015);
  }

  describe("a pile comes to rest, with little overlap and none lost", () => {
    test.each([
      { bin: "a hollow box", across: dimension === 2 ? 100 : 10, layers: 100, radius: 0.05, gravity: G, mass: 1 },
      { bin: "bounds", across: dimension === 2 ? 30 : 6, layers: 30, radius: 4, gravity: 980, mass: 0.001 },
      { bin: "bounds", across: dimension === 2 ? 20 : 5, layers: 20, radius: 0.01, gravity: G, mass: 50 },
    ])("$across across and $layers deep, of radius $radius, in $bin", ({ bin, gravity, mass, ...pile }) => {
      const { across, layers, radius } = pile;
      const size = times(aligned(across, 2 * layers, across), 2.2 * radius);
      const world = bins[bin](size, { gravity: v(0, -gravity) });
      const positions = stacked(pile);
      world.addParticles({ positions, radius, mass: (mass * positions.length) / dimension });
      expectSoundPile(world, size, 10);
    });

    test("with radii from 1 to 20, of one density, and the largest on top", () => {
      const width = dimension === 2 ? 3.3 : 1.1;
      const size = aligned(width, 6, width);
      const world = bins["a hollow box"](size);
      let floor = 0;
      for (const [radius, layers] of [
        [0.025, dimension === 2 ? 25 : 5],
        [0.1, 2],
        [0.5, 1],
      ]) {
        const positions = stacked({ radius, layers, floor, across: Math.round(width / (2.2 * radius)) });
        world.addParticles({ positions, radius, mass: (1000 * radius ** dimension * positions.length) / dimension });
        floor += 2.2 * radius * layers;
      }
      expectSoundPile(world, size, 10);
    });

    test("with balls on top that are a hundred times as heavy", () => {
      const across = dimension === 2 ? 20 : 6;
      const size = aligned(0.11 * across, 3, 0.11 * across);
      const world = bins.bounds(size);
      world.addParticles({ positions: stacked({ radius: 0.05, across, layers: 8 }), radius: 0.05, mass: 8 });
      const positions = stacked({ radius: 0.05, across, layers: 2, floor: 0.88 });
      world.addParticles({ positions, radius: 0.05, mass: 200 });
      expectSoundPile(world, size, 10);
    });
  });

  test.each([4, 32])("a pile stays put when substeps becomes %d", (substeps) => {
    const across = dimension === 2 ? 10 : 4;
    const world = bins.bounds(aligned(0.11 * across, 3, 0.11 * across));
    const pile = world.addParticles({ positions: stacked({ radius: 0.05, across, layers: 10 }), radius: 0.05 });
    run(world, 4);
    world.substeps = substeps;
    expect(wander(world, 1, [pile])).toBeLessThan(0.02);
  });

  test.each([10, 1000])("a ball carries one that is %d times as heavy without being crushed into the floor", (mass) => {
    const world = new World();
    addSlab(space, world, "box");
    const light = world.addParticle({ position: v(0, 0.1), radius: 0.1 });
    const heavy = world.addParticle({ position: v(0, 0.35), radius: 0.1, mass });
    run(world, 3);
    expect(light.position).toBeNear(v(0, 0.1), 0.005);
    expect(heavy.position).toBeNear(v(0, 0.3), 0.01);
    expect(fastest(world, 1)).toBeLessThan(0.01);
  });

  test.each(Object.keys(bins))("500 balls of restitution 0.8 in %s are still within 20 s", (bin) => {
    const across = dimension === 2 ? 25 : 10;
    const world = bins[bin](aligned(0.15 * across, 5, 0.15 * across));
    const layers = 500 / across ** (dimension - 1);
    const positions = stacked({ radius: 0.05, across, layers, floor: 1, room: 1.5 });
    const balls = world.addParticles({ positions, radius: 0.05, restitution: 0.8 });
    run(world, 19.5);
    expect(balls.count).toBe(500);
    expect(fastest(world, 0.5)).toBeLessThan(0.01);
  });

  describe("two balls that meet head on", () => {
    function collide({
      speeds,
      masses = [1, 1],
      radii = [0.05, 0.05],
      restitution = 1,
      along = v(1, 0),
      at = v(0, 0),
    }) {
      const world = weightless(space);
      const balls = range(2).map((i) =>
        world.addParticle({
          position: plus(at, times(along, i * (radii[0] + radii[1] + 0.77))),
          velocity: times(along, speeds[i]),
          mass: masses[i],
          radius: radii[i],
          restitution,
        }),
      );
      run(world, 1.5);
      return balls.map(({ velocity }) => velocity);
    }

    test.each([
      { speeds: [1, -1], along: v(1, 0) },
      { speeds: [3, 0], along: v(0, -1) },
      { speeds: [5, 4], along: v(-0.6, 0.8) },
      { speeds: [30, -10], along: v(0.8, 0.6) },
      { speeds: [2, -1], along: v(1, 0), at: v(-1e6, 1e6) },
    ])("swap velocities at restitution 1, from $speeds m/s", (options) => {
      const { speeds, along } = options;
      const [first, second] = collide(options);
      const tolerance = 0.01 * (speeds[0] - speeds[1]);
      expect(first).toBeNear(times(along, speeds[1]), tolerance);
      expect(second).toBeNear(times(along, speeds[0]), tolerance);
    });

    test.each([
      { masses: [1, 1], radii: [0.05, 0.05], restitution: 0 },
      { masses: [1, 3], radii: [0.05, 0.1], restitution: 0.5 },
      { masses: [400, 1], radii: [1, 0.05], restitution: 1 },
      { masses: [0.01, 1], radii: [0, 0.2], restitution: 0.8 },
    ])("part as Newton's law says, with masses $masses and restitution $restitution", (options) => {
      const [a, b] = options.masses;
      const [first, second] = collide({ ...options, speeds: [4, 0] });
      const exchange = (4 * (1 + options.restitution)) / (a + b);
      expect(first).toBeNear(v(4 - b * exchange, 0), 0.04);
      expect(second).toBeNear(v(a * exchange, 0), 0.04);
    });
  });

  describe("collisions keep momentum, and add no energy", () => {
    function expectConserved(world, percent) {
      const particles = everyParticle(world);
      const [start, energy] = [momentum(particles), kineticEnergy(particles)];
      expect(highest(record(world, 2, () => kineticEnergy(particles)))).toBeLessThan(1.01 * energy);
      expect(momentum(particles)).toBeWithinPercent(start, percent);
    }

    test.each([0, 0.9])(
      "in a cloud of mixed balls that a heavy one ploughs through, at restitution %d",
      (restitution) => {
        const world = weightless(space);
        const next = scatter(7);
        const across = dimension === 2 ? 12 : 5;
        const cloud = range(across ** dimension).map((i) => {
          const cell = range(3).map((axis) => 0.2 * ((Math.floor(i / across ** axis) % across) - (across - 1) / 2));
          const sizes = { radius: 0.06 + 0.035 * next(), mass: 10 ** next() };
          return world.addParticle({ position: aligned(...cell), ...sizes, restitution });
        });
        world.addParticle({ position: v(-2, 0.05), velocity: v(5, 0), radius: 0.3, mass: 50 });
        expectConserved(world, 0.01);
        expect(norm(momentum(cloud))).toBeGreaterThan(50);
      },
    );

    test.each([0.1, 20])("when a ball of %d kg hits a free rope between two particles", (mass) => {
      const world = weightless(space);
      const rope = world.addRope({ from: v(0, -1), to: v(0, 1), segments: 7, radius: 0.02, drag: 0 });
      world.addParticle({ position: v(-0.5, 0.03), velocity: v(3, 0), radius: 0.05, mass });
      expectConserved(world, 0.1);
      expect(norm(momentum(particlesOf(rope)))).toBeGreaterThan(0.1);
    });
  });

  describe("things that are made overlapping part gently", () => {
    test.each([
      { masses: [1, 1], along: v(1, 0) },
      { masses: [0.01, 100], along: v(-0.6, 0.8) },
      { masses: [1, 1], along: v(0, 1), restitution: 1 },
    ])("two 10 cm balls, by half, with masses $masses", ({ masses, along, restitution }) => {
      const world = weightless(space);
      const [a, b] = masses.map((mass, i) =>
        world.addParticle({ position: times(along, 0.05 * i), radius: 0.05, mass, restitution }),
      );
      expect(fastest(world, 2)).toBeLessThan(1);
      expect(gap(a, b)).toBeGreaterThan(0.0985);
    });

    test("a block of 10 cm balls, each half inside the next", () => {
      const world = weightless(space);
      const across = dimension === 2 ? 10 : 5;
      const positions = stacked({ radius: 0.025, across, layers: across, room: 1.01 });
      const balls = world.addParticles({ positions, radius: 0.05 });
      expect(fastest(world, 5)).toBeLessThan(1);
      expect(highest(overlaps(ballsOf([balls])))).toBeLessThan(0.05);
    });

    test("a hundred 10 cm balls at one point", () => {
      const world = weightless(space);
      const balls = world.addParticles({ positions: flat(range(100).map(() => v(1, 2))), radius: 0.05 });
      expect(fastest(world, 5)).toBeLessThan(1);
      expect(isFiniteEverywhere(world)).toBe(true);
      expect(highest(overlaps(ballsOf([balls])))).toBeLessThan(0.05);
    });

    describe.each([
      ["a floor", (world) => addSlab(space, world, "plane"), ({ y }) => y],
      ["a box", (world) => addBlock(space, world, [-2, -2], [2, 0]), ({ y }) => y],
      [
        dimension === 2 ? "a polygon" : "a closed mesh",
        (world) => addSlab(space, world, dimension === 2 ? "polygon" : "closed mesh", { width: 4, thickness: 2 }),
        ({ y }) => y,
      ],
      [
        "a ball",
        (world) => world.addCollider({ shape: "ball", position: v(0, -1), radius: 1 }),
        (point) => distance(point, v(0, -1)) - 1,
      ],
    ])("inside %s", (_, addCollider, heightAbove) => {
      test.each([
        ["a 10 cm ball", (world) => world.addParticle({ position: v(0, -0.3), radius: 0.05, restitution: 1 })],
        ["a rope", (world) => world.addRope({ from: v(-0.4, -0.3), to: v(0.4, -0.3), segments: 10 })],
      ])("%s", (_, add) => {
        const world = new World();
        addCollider(world);
        add(world);
        expect(fastest(world, 4)).toBeLessThan(1);
        for (const { position, radius } of everyParticle(world)) expect(heightAbove(position)).toBeNear(radius, 0.005);
      });
    });
  });

  describe.each([
    ["the underside of a ceiling", (world) => addBlock(space, world, [-2, -0.25], [2, 1])],
    ["a beam, nearer its top", (world) => addBlock(space, world, [-2, -0.3], [2, 0.05])],
    ["a ball, at its centre", (world) => world.addCollider({ shape: "ball", radius: 0.35 })],
  ])("a rope that is pinned inside %s", (_, addCollider) => {
    test.each([0, 20])("hangs calmly with %d kg on it", (load) => {
      const world = new World();
      addCollider(world);
      const rope = addHangingRope(space, world);
      rope.last.mass += load;
      expect(fastest(world, 5)).toBeLessThan(1);
      expect(fastest(world, 1)).toBeLessThan(0.01);
      expect(rope.last.position).toBeNear(v(0, -2), 0.05);
    });
  });

  describe.each([
    ["on a link of no length", 0],
    ["on a short link", 0.1],
    ["as the rope's own last particle", undefined],
  ])("a large weight that covers the end of its rope, %s", (_, linkLength) => {
    function hang(direction, { radius, mass }, collides = true) {
      const world = new World();
      const rope = addHangingRope(space, world, {
        to: times(direction, 2),
        segments: 40,
        collides,
        selfCollides: collides,
      });
      if (linkLength === undefined) Object.assign(rope.last, { radius, mass });
      else world.addLink(rope.last, world.addParticle({ position: times(direction, 2 + linkLength), radius, mass }));
      return world;
    }

    describe.each([
      { radius: 0.3, mass: 20 },
      { radius: 0.6, mass: 0.5 },
    ])("of radius $radius and $mass kg", (weight) => {
      test("hangs still", () => {
        expect(fastest(hang(v(0, -1), weight), 3)).toBeLessThan(0.01);
      });

      test("swings as it would with no collisions", () => {
        const [colliding, free] = [true, false].map((collides) => {
          const world = hang(v(0.6, -0.8), weight, collides);
          run(world, 3);
          return positionsOf(everyParticle(world));
        });
        expect(furthestApart(colliding, free)).toBeLessThan(0.01);
      });
    });
  });

  describe("a rope that swings down on a hanging one", () => {
    /** How far the hanging one is moved. */
    function disturbance(hang) {
      const world = new World();
      const hanging = world.addRope({ from: v(0, 0), to: v(0, -2) });
      hang(world, hanging);
      return wander(world, 1.5, [hanging]);
    }

    test.each([
      ["pinned", (world) => addPin(world, v(0, 0))],
      ["immovable", (world) => world.addParticle({ mass: Infinity, radius: 0.1 })],
    ])("passes through it when both are tied to one %s particle", (_, addAnchor) => {
      const moved = disturbance((world, hanging) => {
        const anchor = addAnchor(world);
        for (const rope of [hanging, world.addRope({ from: v(0, 0), to: v(1.2, -0.9) })])
          world.addLink(anchor, rope.first);
      });
      expect(moved).toBeLessThan(0.001);
    });

    test("knocks it aside when each has a pin of its own", () => {
      const moved = disturbance((world, hanging) => {
        hanging.first.pin();
        addHangingRope(space, world, { from: v(0.1, 0), to: v(1.3, -0.9) });
      });
      expect(moved).toBeGreaterThan(0.05);
    });
  });

  test("a weight hangs still from three ropes that meet at it", () => {
    const world = new World();
    const weight = world.addParticle({ position: v(0, -2), radius: 0.2, mass: 10, drag: 1 });
    for (const x of [-0.3, 0, 0.3]) {
      const rope = addHangingRope(space, world, { from: v(x, 0), to: v(0, -2), length: 1.001 * Math.hypot(x, 2) });
      world.addLink(rope.last, weight, { length: 0 });
    }
    run(world, 15);
    expect(fastest(world, 1)).toBeLessThan(0.01);
    expect(weight.position).toBeNear(v(0, -2), 0.01);
  });
});
