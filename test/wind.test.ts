import { describe, expect, test } from "vitest";
import {
  G,
  isFiniteEverywhere,
  meanVelocity,
  particlesOf,
  record,
  run,
  stateOf,
  topSpeed,
} from "./support/measures.js";
import { addHangingRope, addSheet, weightless } from "./support/scenes.js";
import { inEachSpace } from "./support/spaces.js";
import { distance, dot, highest, lowest, norm, range, sum, times, total } from "./support/vectors.js";

const mean = (values) => sum(values) / values.length;
const spread = (values) => highest(values) - lowest(values);

inEachSpace((space) => {
  const { World, v, dimension } = space;
  /** At right angles to x: level in 3D, and up in 2D. */
  const sideways = dimension === 3 ? v(0, 0, 1) : v(0, 1);

  function addFlag(world, scale = 1, options = {}) {
    const flag = addSheet(space, world, { across: v(1.5 * scale, 0), down: v(0, -scale), columns: 15, ...options });
    for (const row of range(flag.rows)) flag.at(0, row).pin();
    return flag.at(flag.columns - 1, flag.rows >> 1);
  }

  const addFlat = (world, options) =>
    addSheet(space, world, { across: v(2, 0), down: dimension === 3 ? v(0, 0, 1) : v(0, -0.3), ...options });
  const addEdgeOn = (world, options) =>
    addSheet(space, world, { across: v(0, 2), down: dimension === 3 ? v(0, 0, 1) : v(0.3, 0), ...options });

  function fallSpeed(add, options, seconds, worldOptions = {}) {
    const world = new World(worldOptions);
    const particles = particlesOf(add(world, options));
    run(world, seconds);
    return -meanVelocity(particles).y;
  }

  describe("a plain flag in a 10 m/s wind", () => {
    test.each([1, 100])("flutters, and follows a quarter turn within 3 s, at %d units a metre", (scale) => {
      const world = new World({ gravity: v(0, -G * scale), wind: v(10 * scale, 0) });
      const tip = addFlag(world, scale);
      const watch = () => record(world, 1, () => times(tip.position, 1 / scale));
      run(world, 3);
      const flying = watch();
      expect(mean(flying.map(space.xOf))).toBeGreaterThan(1.2);
      expect(spread(flying.map((point) => dot(point, sideways)))).toBeGreaterThan(0.1);
      world.wind = times(sideways, 10 * scale);
      run(world, 2);
      const turned = times(total(watch()), 1 / 60);
      expect(dot(turned, sideways) - dot(v(0, -0.55), sideways)).toBeGreaterThan(1);
      // In 2D the wind now runs along the pole, and the flag's own breadth holds it off that.
      expect(Math.abs(space.xOf(turned))).toBeLessThan(dimension === 3 ? 0.4 : 0.6);
    });

    test("feels nothing with a drag of 0", () => {
      const [windy, calm] = [10, 0].map((speed) => {
        const world = new World({ wind: v(speed, 0), gusts: {} });
        const tip = addFlag(world, 1, { drag: 0 });
        run(world, 0.3);
        return tip.position;
      });
      expect(distance(windy, calm)).toBe(0);
    });
  });

  test.each([
    [1e4, 1 / 60],
    [50, 0.25],
    [1e6, 1],
  ])("a wind of %d m/s, with steps of %d s, throws nothing much faster than itself", (speed, timeStep) => {
    const world = new World({ wind: v(speed, 0), timeStep, gusts: {} });
    addFlag(world, 1, { terminalSpeed: 0.1, selfCollides: false });
    addHangingRope(space, world, { terminalSpeed: 0.1, collides: false });
    const particles = world.bodies.flatMap(particlesOf);
    expect(highest(record(world, 40 * timeStep, () => topSpeed(particles)))).toBeLessThan(5 * speed);
    expect(isFiniteEverywhere(world)).toBe(true);
  });

  describe("falling", () => {
    test.each([{}, { terminalSpeed: 2 }])("a sheet with options %j is slower flat than edge on", (options) => {
      const rows = { rows: 4, ...options };
      expect(fallSpeed(addFlat, rows, 4)).toBeLessThan(0.95 * fallSpeed(addEdgeOn, rows, 4));
    });

    describe.each([
      ["a sheet", addFlat],
      ["a rope", (world, options) => world.addRope({ from: v(0, 0), to: v(2, 0), ...options })],
      ["loose particles", (world, options) => world.addParticles({ positions: range(2 * dimension), ...options })],
    ])("%s", (_, add) => {
      test.each([
        [0.5, G],
        [6, G],
        [300, 980],
      ])("reaches a terminalSpeed of %d where gravity is %d", (terminalSpeed, g) => {
        expect(fallSpeed(add, { terminalSpeed }, 2.5, { gravity: v(0, -g) })).toBeWithinPercent(terminalSpeed, 3);
      });
    });

    test("the pieces of a cut rope keep its terminal speed, even if the first is removed at once", () => {
      const world = new World();
      const rope = world.addRope({ from: v(0, 0), to: v(2, 0), terminalSpeed: 2 });
      const [{ pieces }] = space.cut(world, [1.03, 1], [1.03, -1]);
      rope.remove();
      run(world, 2);
      expect(meanVelocity(particlesOf(pieces[1])).y).toBeWithinPercent(-2, 2);
    });

    test("a heavy load on a rope is not held up", () => {
      const world = new World();
      const rope = world.addRope({ from: v(0, 0), to: v(0, -1), mass: 0.01, terminalSpeed: 3 });
      rope.last.mass = 50;
      run(world, 1);
      expect(rope.last.velocity.y).toBeWithinPercent(-G, 6);
    });
  });

  test("a slanted rope in a level wind gets lift", () => {
    const world = weightless(space, { wind: v(5, 0) });
    const rope = world.addRope({ from: v(0, 0), to: v(1, -1), terminalSpeed: 5, drag: 0 });
    run(world, 0.1);
    const velocity = meanVelocity(particlesOf(rope));
    expect(velocity.y).toBeGreaterThan(0.5 * space.xOf(velocity));
  });

  describe("gusts", () => {
    /** The wind, as specks that are put back after each step feel it. */
    function sample(gusts, start = 0) {
      const world = weightless(space, { wind: v(10, 0), gusts });
      const places = [0, 0.05, 7].map((y) => v(start, y));
      const specks = places.map((position) => world.addParticle({ position, terminalSpeed: 0.01 }));
      const putBack = () => {
        for (const [i, speck] of specks.entries()) speck.position = places[i];
      };
      run(world, 0.2, putBack);
      return record(world, 20, () => specks.map(({ velocity }) => velocity), putBack);
    }

    test.each([0, 1e6])("vary smoothly in time and space about the wind, %d m out", (start) => {
      const winds = sample({ strength: 0.5 }, start);
      const speeds = winds.map(([here]) => space.xOf(here));
      expect(mean(speeds)).toBeWithinPercent(10, 10);
      expect(spread(speeds)).toBeGreaterThan(3);
      expect(highest(winds.map(([here]) => distance(here, v(10, 0))))).toBeLessThan(5 * Math.sqrt(dimension));
      expect(highest(winds.slice(1).map(([here], i) => distance(here, winds[i][0])))).toBeLessThan(1);
      expect(highest(winds.map(([here, near]) => distance(here, near)))).toBeLessThan(0.4);
      expect(mean(winds.map(([here, , far]) => distance(here, far)))).toBeGreaterThan(1);
    });

    test("are off by default", () => {
      expect(spread(sample(undefined).map(([here]) => norm(here)))).toBeLessThan(0.001);
    });

    test("are the same for one seed, and differ for another", () => {
      const [first, again, other] = [7, 7, 8].map((seed) => {
        const world = new World({ wind: v(10, 0) });
        world.gusts = { seed };
        addHangingRope(space, world, { terminalSpeed: 5 });
        run(world, 0.5);
        return JSON.stringify(stateOf(world));
      });
      expect(again).toBe(first);
      expect(other).not.toBe(first);
    });
  });

  test("bad options are refused by name", () => {
    const world = new World();
    expect(() => addSheet(space, world, { terminalSpeed: 0 })).toThrow("addCloth: terminalSpeed must be");
    expect(() => new World({ gusts: { size: -1 } })).toThrow("World: gusts: size must be");
    expect(world.bodies).toEqual([]);
  });
});
