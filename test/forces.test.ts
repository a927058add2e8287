import { describe, expect, test } from "vitest";
import { G, meanVelocity, momentum, particlesOf, period, record, run } from "./support/measures.js";
import { addHangingRope, addPendulum, addPin, addSheet, weightless } from "./support/scenes.js";
import { inEachSpace } from "./support/spaces.js";
import { distance, flat, highest, norm } from "./support/vectors.js";

inEachSpace((space) => {
  const { World, v, xOf } = space;

  describe("forces and impulses", () => {
    test("a steady force accelerates by F/m", () => {
      const world = weightless(space);
      const particle = world.addParticle({ mass: 4 });
      run(world, 2, () => particle.applyForce(v(8, -4, 2)));
      expect(particle.velocity).toBeWithinPercent(v(4, -2, 1), 0.01);
      expect(particle.position).toBeWithinPercent(v(4, -2, 1), 0.01);
    });

    test("forces add up, and last for one step", () => {
      const world = weightless(space);
      const particle = world.addParticle();
      particle.applyForce(v(60, 0));
      particle.applyForce(v(0, 120));
      run(world, 1);
      expect(particle.velocity).toBeWithinPercent(v(1, 2), 0.01);
    });

    test("a sideways force holds a pendulum out at atan(F/mg)", () => {
      const world = new World();
      const { bob } = addPendulum(space, world, { position: v(0, -1), mass: 4, drag: 5 });
      run(world, 6, () => bob.applyForce(v(3 * G, 0)));
      expect(bob.position).toBeNear(v(0.6, -0.8), 1e-3);
    });

    test("an impulse changes the velocity at once by J/m", () => {
      const world = weightless(space);
      const particle = world.addParticle({ mass: 4, velocity: v(1, 0) });
      particle.applyImpulse(v(4, 8));
      expect(particle.velocity).toBeNear(v(2, 2), 1e-9);
      run(world, 1);
      expect(particle.position).toBeWithinPercent(v(2, 2), 0.01);
    });

    test("an impulse on a free rope becomes its momentum, whatever its damping", () => {
      const world = weightless(space);
      const rope = world.addRope({ from: v(0, 0), to: v(2, 0), drag: 0, damping: 3 });
      rope.particle(5).applyImpulse(v(0.1, 0.2));
      run(world, 2);
      expect(momentum(particlesOf(rope))).toBeWithinPercent(v(0.1, 0.2), 0.1);
    });

    test("a pin ignores them, even once it is let go", () => {
      const world = weightless(space);
      const pin = addPin(world, v(1, 1));
      pin.applyForce(v(100, 0));
      pin.applyImpulse(v(100, 0));
      world.step();
      pin.unpin();
      world.step();
      expect(pin.position).toEqual(v(1, 1));
    });
  });

  describe("drag", () => {
    describe.each([
      ["a particle", (world, options) => [world.addParticle({ mass: 7, ...options })]],
      [
        "loose particles",
        (world, options) => particlesOf(world.addParticles({ positions: flat([v(0, 0), v(1, 1)]), ...options })),
      ],
      ["a rope", (world, options) => particlesOf(world.addRope({ from: v(0, 0), to: v(1, 1), ...options }))],
      ["a cloth", (world, options) => particlesOf(addSheet(space, world, options))],
    ])("on %s", (_, build) => {
      test.each([0, 0.1, 3])("of %d/s takes its speed to the wind's as e^(-drag t)", (drag) => {
        const world = weightless(space, { wind: v(0, 2) });
        const particles = build(world, { drag, velocity: v(5, 0) });
        run(world, 1);
        expect(meanVelocity(particles)).toBeWithinPercent(v(5 * Math.exp(-drag), 2 - 2 * Math.exp(-drag)), 0.1);
      });
    });

    test.each([2, 20, 200])("of %d/s gives a terminal speed of g/drag", (drag) => {
      const world = new World();
      const particle = world.addParticle({ drag });
      run(world, 6);
      const before = particle.position.y;
      run(world, 1);
      expect.soft(before - particle.position.y, "distance in a second").toBeWithinPercent(G / drag, 0.1);
      expect.soft(particle.velocity, "velocity").toBeWithinPercent(v(0, -G / drag), 1);
    });

    test("does not lighten what hangs still", () => {
      const world = new World();
      const { link } = addPendulum(space, world, { position: v(0, -1), mass: 10, drag: 10 });
      run(world, 1);
      expect(link.tension).toBeWithinPercent(10 * G, 0.5);
    });

    test("holds a rope out in a wind that is set later", () => {
      const world = new World();
      const rope = addHangingRope(space, world, { drag: 3 });
      world.step();
      world.wind = v(G / 4, 0);
      run(world, 8);
      expect(rope.last.position).toBeNear(v(1.2, -1.6), 0.002);
    });
  });

  describe("gravity", () => {
    test.each([0, 0.5, -2])("is scaled by a gravityScale of %d", (gravityScale) => {
      const world = new World();
      const scaled = [
        world.addParticle({ gravityScale }),
        world.addRope({ from: v(1, 0), to: v(2, 0), gravityScale, drag: 0 }).last,
      ];
      const plain = world.addParticle();
      run(world, 1);
      for (const { velocity } of scaled) expect(velocity).toBeNear(v(0, -G * gravityScale), 1e-3);
      expect(plain.velocity).toBeNear(v(0, -G), 1e-3);
    });

    test("can be changed in flight", () => {
      const world = new World();
      const particle = world.addParticle();
      run(world, 1);
      world.gravity = v(2, 0);
      run(world, 1);
      expect(particle.velocity).toBeWithinPercent(v(2, -G), 0.01);
      expect(particle.position).toBeWithinPercent(v(1, -1.5 * G), 0.01);
    });
  });

  describe("an attractor", () => {
    test.each([0, 1, 2])("with a falloff of %i holds a circular orbit, of period 2πr/v", (falloff) => {
      const world = weightless(space);
      const centre = v(5, 1);
      const speed = Math.sqrt(40 / 2 ** (falloff - 1));
      world.addAttractor({ position: centre, strength: 40, falloff });
      const moon = world.addParticle({ position: v(7, 1), velocity: v(0, speed), mass: 30 });
      expect(period(world, 20, () => moon.position.y - 1)).toBeWithinPercent((4 * Math.PI) / speed, 0.1);
      expect(highest(record(world, 3, () => Math.abs(distance(moon.position, centre) - 2)))).toBeLessThan(0.002);
    });

    test("of negative strength repels, and gives the speed that the potential loses", () => {
      const world = weightless(space);
      world.addAttractor({ position: v(0, 0), strength: -8 });
      const particle = world.addParticle({ position: v(1, 0) });
      run(world, 2);
      expect(particle.velocity).toBeWithinPercent(v(Math.sqrt(16 * (1 - 1 / xOf(particle.position))), 0), 0.1);
    });

    test("fades inside its radius, as in a planet", () => {
      const world = weightless(space);
      world.addAttractor({ position: v(0, 0), strength: 32, radius: 2 });
      const particle = world.addParticle({ position: v(1, 0) });
      expect(period(world, 12, () => xOf(particle.position))).toBeWithinPercent(Math.PI, 0.1);
    });

    test("leaves alone a pin, what is out of its range, and what is at its very centre", () => {
      const world = weightless(space);
      world.addAttractor({ position: v(0, 0), strength: 10, range: 2 });
      const particles = [addPin(world, v(1, 0)), world.addParticle({ position: v(2.1, 0) }), world.addParticle()];
      run(world, 1);
      expect(particles.map(({ position }) => position)).toEqual([v(1, 0), v(2.1, 0), v(0, 0)]);
    });

    test.each([0, 0.001])("does not fling away a particle that passes its centre at %d m/s sideways", (speed) => {
      const world = weightless(space);
      world.addAttractor({ position: v(0, 0), strength: 10 });
      const particle = world.addParticle({ position: v(1, 0), velocity: v(0, speed) });
      expect(highest(record(world, 10, () => norm(particle.position)))).toBeLessThan(2);
    });

    test("can be moved, changed and removed", () => {
      const world = weightless(space);
      const attractor = world.addAttractor({ position: v(100, 0), strength: 1, falloff: 0 });
      const particle = world.addParticle();
      attractor.position = v(0, 100);
      attractor.strength = 3;
      run(world, 1);
      attractor.remove();
      run(world, 1);
      expect(particle.velocity).toBeWithinPercent(v(0, 3), 0.01);
    });
  });
});
