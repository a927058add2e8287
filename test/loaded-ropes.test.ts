import { describe, expect, test } from "vitest";
import {
  energy,
  everyParticle,
  G,
  isFiniteEverywhere,
  lengthAlong,
  massOf,
  particlesOf,
  period,
  record,
  run,
  topSpeed,
} from "./support/measures.js";
import { addCurtain, addHangingRope, chains, loads } from "./support/scenes.js";
import { inEachSpace } from "./support/spaces.js";
import { highest, lowest, radians, range, sum, times } from "./support/vectors.js";

function pinEnds(rope) {
  rope.first.pin();
  rope.last.pin();
  return rope;
}

inEachSpace(({ World, v }) => {
  describe("a straight rope cannot push", () => {
    test.each([
      ["tied to it", 0, true],
      ["tied to it on a slant", 2, true],
      ["at its end", 0, false],
    ])("so a load %s that is thrown up at 4 m/s flies freely", (_, x, isTied) => {
      const world = new World();
      const rope = world.addRope({ from: v(0, 0), to: v(x, -3.5) });
      rope.first.pin();
      const load = isTied ? world.addParticle({ position: v(x, -3.5) }) : rope.last;
      load.mass = 70;
      if (isTied) world.addLink(rope.last, load);
      run(world, 0.5);
      load.velocity = v(0, 4);
      run(world, 0.05);
      expect(load.velocity.y).toBeWithinPercent(4 - G * 0.05, 5);
    });
  });
});

inEachSpace((space) => {
  const { World, v, xOf } = space;
  const vee = (span, depth, segments) =>
    range(segments + 1).map((i) => v((span * i) / segments, (-2 * depth * Math.min(i, segments - i)) / segments));

  describe("a chain released level does not stretch, and keeps its energy", () => {
    function expectCleanSwing({ build, attach, load, length = 5, segments = 50, mass = 1, side = 1 }) {
      const world = new World();
      const chain = build(world, { from: v(0, 0), to: v(side * length, 0), segments, mass });
      chain[0].pin();
      attach?.(world, chain.at(-1), load, v(side, 0));
      const particles = everyParticle(world);
      // What it would give up by coming to hang straight down. It starts with an energy of 0.
      const available = sum(particles.map(({ mass, position }) => mass * G * Math.abs(xOf(position))));
      const frames = record(world, 3, () => [lengthAlong(chain) / length - 1, energy(particles) / available]);
      expect.soft(highest(frames.map(([stretch]) => stretch)), "stretch").toBeLessThan(0.001);
      expect.soft(highest(frames.map(([, gain]) => gain)), "energy gained").toBeLessThan(0.01);
      expect.soft(-frames.at(-1)[1], "energy lost").toBeLessThan(0.05);
    }

    describe.each(Object.entries(chains))("made by %s", (_, build) => {
      test("with no load", () => expectCleanSwing({ build }));

      describe.each(Object.entries(loads))("with a load %s", (_, attach) => {
        test.each([2, 20, 200])("of %d kg", (load) => expectCleanSwing({ build, attach, load }));
      });
    });

    test.each([
      { length: 1, segments: 10, mass: 0.05, load: 5, side: -1 },
      { length: 2, segments: 24, mass: 1, load: 50, side: 1 },
      { length: 20, segments: 120, mass: 10, load: 1000, side: -1 },
    ])("at $length m, $segments segments and $mass kg, with $load kg", (sizes) => {
      expectCleanSwing({ build: chains.addRope, attach: loads["on a link of no length"], ...sizes });
    });
  });

  describe.each(Object.entries(loads))("with its load %s", (_, attach) => {
    describe.each(Object.entries(chains))("a 5 m chain made by %s swings 200 kg in 4.49 s", (_, build) => {
      test.each([20, 50, 200])("at %i segments", (segments) => {
        const world = new World();
        const direction = v(Math.sin(radians(10)), -Math.cos(radians(10)));
        const chain = build(world, { from: v(0, 0), to: times(direction, 5), segments, mass: 1 });
        chain[0].pin();
        const load = attach(world, chain.at(-1), 200, direction);
        expect(period(world, 8.5, () => xOf(load.position))).toBeWithinPercent(4.49, 1);
      });
    });

    test.each([
      ["laid in a V", 42, (world) => world.addRope({ points: vee(10, Math.sqrt(5.25 ** 2 - 25), 42), mass: 0.5 })],
      ...[10, 42].map((segments) => [
        "made slack",
        segments,
        (world) => world.addRope({ from: v(0, 0), to: v(10, 0), length: 10.5, mass: 0.5, segments }),
      ]),
    ])("a 10.5 m rope, %s in %i segments, holds 80 kg over a 10 m gap, 1.60 m down", (_, segments, build) => {
      const world = new World();
      const rope = pinEnds(build(world));
      const middle = rope.particle(segments / 2);
      attach(world, middle, 80, v(0, -1));
      run(world, 30);
      const frames = record(world, 1, () => [-middle.position.y, rope.tension]);
      for (const extreme of [lowest, highest]) {
        expect(extreme(frames.map(([sag]) => sag))).toBeWithinPercent(1.6, 2);
        expect(extreme(frames.map(([, tension]) => tension))).toBeWithinPercent(1290, 2);
      }
    });
  });

  describe("5 m of cable over a 4 m span sags 1.327 m, and is then still", () => {
    describe.each([
      ["made slack", (world, options) => pinEnds(world.addRope({ from: v(0, 0), to: v(4, 0), length: 5, ...options }))],
      [
        "dropped from a V",
        (world, { segments, mass }) => pinEnds(world.addRope({ points: vee(4, 1.5, segments), mass })),
      ],
      [
        "made straight, with one end then brought in",
        (world, options) => {
          const rope = pinEnds(world.addRope({ from: v(0, 0), to: v(5, 0), ...options }));
          run(world, 1, (time) => rope.last.moveTo(v(5 - time, 0)));
          return rope;
        },
      ],
    ])("%s", (_, build) => {
      test.each([
        { segments: 20, mass: 0.01 },
        { segments: 50, mass: 1 },
        { segments: 120, mass: 300 },
      ])("at $segments segments and $mass kg", (options) => {
        const world = new World();
        const rope = build(world, options);
        run(world, 30);
        expect(-rope.particle(options.segments / 2).position.y).toBeWithinPercent(1.327, 0.5);
        expect(highest(record(world, 1, () => topSpeed(particlesOf(rope))))).toBeLessThan(0.001);
      });
    });
  });

  describe("a rope that is treated roughly", () => {
    describe.each([
      ["from the start", 6, () => {}],
      ["by moveTo", 5, (pin, point) => pin.moveTo(point)],
      ["by a teleport", 5, (pin, point) => Object.assign(pin, { position: point })],
    ])("with its pins put 20% too far apart %s", (_, span, move) => {
      test.each([
        ["level", 50, v(1, 0)],
        ["upright", 20, v(0, 1)],
        ["sloping", 7, v(0.6, -0.8)],
      ])("is taut and still when %s, at %i segments", (_, segments, direction) => {
        const world = new World();
        const rope = addHangingRope(space, world, { to: times(direction, span), length: 5, segments });
        rope.last.pin();
        world.step();
        move(rope.last, times(direction, 6));
        run(world, 30);
        const particles = particlesOf(rope);
        expect(lengthAlong(particles)).toBeWithinPercent(6, 0.1);
        expect(highest(record(world, 1, () => topSpeed(particles)))).toBeLessThan(0.001);
      });
    });

    /** From now on the anchor stays where it is, so it does no work. The stretch must be gone in `deadline` seconds. */
    function expectRecovery(world, rope, deadline = 1) {
      const particles = everyParticle(world);
      const start = energy(particles);
      const aboveRest = start - massOf(particles) * G * (rope.first.position.y - rope.length);
      const frames = record(world, deadline + 2, () => [
        lengthAlong(particlesOf(rope)) / rope.length - 1,
        energy(particles),
      ]);
      expect(isFiniteEverywhere(world)).toBe(true);
      expect
        .soft(highest(frames.slice(60 * deadline - 1).map(([stretch]) => stretch)), "lasting stretch")
        .toBeLessThan(0.001);
      expect.soft((highest(frames.map(([, now]) => now)) - start) / aboveRest, "energy gained").toBeLessThan(0.01);
    }

    describe.each([0, 20])("with %d kg on its end", (load) => {
      function hang() {
        const world = new World();
        const rope = addHangingRope(space, world, { to: v(0, -5), segments: 50, drag: 0 });
        rope.last.mass += load;
        run(world, 0.1);
        return { world, rope };
      }

      describe.each([
        ["sideways", v(1, 0)],
        ["up", v(0, 1)],
        ["down and across", v(-0.6, -0.8)],
      ])("recovers when its anchor goes %s", (_, direction) => {
        test("and back, 1 m each way at 3 Hz", () => {
          const { world, rope } = hang();
          run(world, 3, (time) => rope.first.moveTo(times(direction, Math.sin(6 * Math.PI * time))));
          expectRecovery(world, rope);
        });

        test("by 3 m in one step", () => {
          const { world, rope } = hang();
          rope.first.moveTo(times(direction, 3));
          world.step();
          expectRecovery(world, rope);
        });

        test("by a 3 m teleport, which gives it no speed", () => {
          const { world, rope } = hang();
          rope.first.position = times(direction, 3);
          world.step();
          expect.soft(topSpeed(particlesOf(rope)), "speed").toBeLessThan(1);
          expectRecovery(world, rope);
        });
      });
    });

    describe.each(Object.entries(loads))("catches 20 kg %s", (_, attach) => {
      test.each([0, 0.5, 3])("dropped on its slack from %d m beside the anchor", (aside) => {
        const world = new World();
        const rope = addHangingRope(space, world, { to: v(aside, 0), length: 5, segments: 50, drag: 0 });
        attach(world, rope.last, 20, v(0, -1));
        // The load falls for a second before the rope catches it.
        expectRecovery(world, rope, 2);
      });
    });
  });
});

inEachSpace((space) => {
  test("a light rope that is tied at no distance to a cloth and to a weight keeps its length", () => {
    const world = new space.World();
    const cloth = addCurtain(space, world, { columns: 40, rows: 40, mass: 5 });
    const knot = cloth.at(20, 39);
    const end = space.v(knot.position.x + 1, knot.position.y);
    const rope = world.addRope({ from: knot.position, to: end, segments: 12, mass: 0.05, collides: false });
    world.addLink(knot, rope.first);
    world.addLink(rope.last, world.addParticle({ position: end, mass: 1 }));
    expect(highest(record(world, 3, () => lengthAlong(particlesOf(rope))))).toBeWithinPercent(rope.length, 0.1);
  });
});
