import { describe, expect, test } from "vitest";
import { acceleration, addPeg, addSlab, slabShapes, tilt, tilted } from "./support/contacts.js";
import { centreOfMass, G, particlesOf, record, run } from "./support/measures.js";
import { weightless } from "./support/scenes.js";
import { inEachSpace } from "./support/spaces.js";
import { distance, dot, highest, norm, plus, radians } from "./support/vectors.js";

const slidingAcceleration = (degrees, friction) =>
  G * (Math.sin(radians(degrees)) - friction * Math.cos(radians(degrees)));

/** From 0 to 1 as `share` does, starting and ending at rest. */
const eased = (share) => (1 - Math.cos(Math.PI * share)) / 2;

inEachSpace((space) => {
  const { World, v, aligned, dimension } = space;
  const slabs = slabShapes(space);

  /** Each lays something on a surface whose axes are `local`, and returns its particles. */
  const ball =
    ({ radius = 0.05, ...options } = {}) =>
    (world, local) => [world.addParticle({ position: local(0, radius), radius, ...options })];
  const rope = (world, local) =>
    particlesOf(world.addRope({ from: local(-1, 0.02), to: local(1, 0.02), segments: 10, radius: 0.02, drag: 0 }));
  const cloth = (world, local) => {
    const grid = { origin: local(0, 0.02), across: local(1, 0), down: local(0, 0, 1), columns: 5, rows: 5 };
    return particlesOf(world.addCloth({ ...grid, radius: 0.02, drag: 0 }));
  };

  /** A negative slope falls the other way. `downhill` measures along it. */
  function onSlope(degrees, add, shape = "plane", material = {}) {
    const world = new World();
    const local = tilted(space, radians(degrees));
    addSlab(space, world, shape, { angle: radians(degrees), thickness: 0.5, ...material });
    const particles = add(world, local);
    const fall = local(-Math.sign(degrees), 0);
    return { world, particles, fall, downhill: () => dot(centreOfMass(particles), fall) };
  }

  function creepInAMinute({ world, particles }) {
    const start = centreOfMass(particles);
    run(world, 60);
    return distance(centreOfMass(particles), start);
  }

  const slide = ({ world, downhill }) => acceleration(world, 2, downhill);

  describe("with a friction of 0.5", () => {
    describe.each(slabs)("a ball on a %s", (shape) => {
      test("creeps under 1 mm a minute at 20°", () => {
        expect(creepInAMinute(onSlope(20, ball(), shape))).toBeLessThan(0.001);
      });

      test.each([35, -35])("slides at 1.61 m/s² at %d°", (degrees) => {
        expect(slide(onSlope(degrees, ball(), shape))).toBeWithinPercent(1.61, 2);
      });
    });

    describe.each([
      ["a 1 g point", ball({ mass: 0.001, radius: 0 })],
      ["a 2 t boulder", ball({ mass: 2000, radius: 1 })],
      ["a rope", rope],
      ...(dimension === 3 ? [["a cloth", cloth]] : []),
    ])("%s", (_, add) => {
      test.each([20, -25])("creeps under 1 mm a minute at %d°", (degrees) => {
        expect(creepInAMinute(onSlope(degrees, add, "box"))).toBeLessThan(0.001);
      });

      test.each([35, -60])("slides as Coulomb's law says at %d°", (degrees) => {
        const expected = slidingAcceleration(Math.abs(degrees), 0.5);
        expect(slide(onSlope(degrees, add, "box"))).toBeWithinPercent(expected, 2);
      });
    });

    test.each([2, -6, 20])("a ball at %d m/s on the level stops in a straight line, in v² / 2μg", (speed) => {
      const { world, particles } = onSlope(0, ball({ velocity: v(speed, 0) }));
      run(world, 5);
      const reach = (speed * Math.abs(speed)) / (2 * 0.5 * G);
      expect(particles[0].position).toBeNear(v(reach, 0.05), 0.02 * Math.abs(reach));
      expect(norm(particles[0].velocity)).toBeLessThan(0.001);
    });
  });

  test.each([
    [0.2, 0.8, 0.4],
    [0.9, 0.1, 0.3],
    [0, 1, 0],
    [1, 0, 0],
  ])("frictions of %d and %d combine to %d", (ofBall, ofSlope, combined) => {
    const slope = onSlope(35, ball({ friction: ofBall }), "plane", { friction: ofSlope });
    expect(slide(slope)).toBeWithinPercent(slidingAcceleration(35, combined), 2);
  });

  test("a friction of 2 holds a ball on a 60° slope", () => {
    expect(creepInAMinute(onSlope(60, ball({ friction: 2 }), "plane", { friction: 2 }))).toBeLessThan(0.001);
  });

  test("static friction holds a ball on a slope that it slides down once it is pushed", () => {
    const material = { friction: 0.3, staticFriction: 0.8 };
    const slope = onSlope(30, ball(material), "plane", material);
    expect(creepInAMinute(slope)).toBeLessThan(0.001);
    slope.particles[0].velocity = slope.fall;
    expect(slide(slope)).toBeWithinPercent(slidingAcceleration(30, 0.3), 2);
  });

  describe("restitution", () => {
    function rebound(shape, height, ofFloor, ofBall) {
      const world = new World();
      addSlab(space, world, shape, { restitution: ofFloor });
      const dropped = world.addParticle({ position: v(0, 0.05 + height), radius: 0.05, restitution: ofBall });
      const fall = Math.sqrt((2 * height) / G);
      run(world, 1.2 * fall);
      return highest(record(world, 1.5 * fall, () => dropped.position.y - 0.05));
    }

    describe.each(slabs)("on a %s", (shape) => {
      test.each([
        [1, 1],
        [0.5, 0.25],
      ])("of %d brings a ball dropped from 1 m back to %d m", (restitution, height) => {
        expect(rebound(shape, 1, restitution, 0)).toBeWithinPercent(height, 2);
      });
    });

    test.each([
      { height: 0.3, ofFloor: 0.8, ofBall: 0.3 },
      { height: 20, ofFloor: 0.3, ofBall: 0.8 },
    ])("is the larger of $ofFloor and $ofBall, in a drop of $height m", ({ height, ofFloor, ofBall }) => {
      expect(rebound("box", height, ofFloor, ofBall)).toBeWithinPercent(0.64 * height, 2);
    });

    test("of 1 neither gains nor loses height in twenty bounces", () => {
      const { world, particles } = onSlope(0, ball({ position: v(0, 1.05), restitution: 1 }));
      run(world, 18);
      expect(highest(record(world, 1, () => particles[0].position.y - 0.05))).toBeWithinPercent(1, 5);
    });

    test("of 0.8 lets a ball come to rest", () => {
      const { world, particles } = onSlope(0, ball({ position: v(0, 1.05), restitution: 0.8 }));
      // The bounces add up to 4.1 s.
      run(world, 5);
      expect(highest(record(world, 1, () => norm(particles[0].velocity)))).toBeLessThan(0.001);
    });

    test.each([2, 100])("at %d m/s acts across a smooth wall, and not along it", (speed) => {
      const world = weightless(space);
      const local = tilted(space, radians(110));
      addSlab(space, world, "box", { angle: radians(110), width: 300, friction: 0, restitution: 0.5 });
      const shot = world.addParticle({
        position: local(0, 1),
        velocity: local(0.6 * speed, -0.8 * speed),
        radius: 0.05,
      });
      run(world, 1);
      expect(shot.velocity).toBeWithinPercent(local(0.6 * speed, 0.4 * speed), 1);
    });

    test("turns a ball through a right angle where it meets a round peg at 45°", () => {
      const world = weightless(space);
      addPeg(space, world, v(0, 0), 0.95, { friction: 0, restitution: 1 });
      const shot = world.addParticle({ position: v(-2, Math.SQRT1_2), velocity: v(3, 0), radius: 0.05 });
      run(world, 1);
      expect(shot.velocity).toBeWithinPercent(v(0, 3), 2);
    });

    test.each([0, 0.5, 1])("of %d adds that share to the speed that a moving wall gives", (restitution) => {
      const world = weightless(space);
      const wall = addSlab(space, world, "box", { restitution });
      const start = wall.position;
      const struck = world.addParticle({ position: v(0, 1), radius: 0.05 });
      run(world, 1, (time) => wall.moveTo(plus(start, v(0, 4 * time))));
      expect(struck.velocity).toBeWithinPercent(v(0, 4 * (1 + restitution)), 1);
    });
  });

  describe("a soft floor", () => {
    function sinking(shape, { stiffness, mass, radius = 0.05, ...settings }) {
      const world = new World(settings);
      addSlab(space, world, shape, { thickness: 0.5, stiffness });
      const resting = world.addParticle({ position: v(0, radius), radius, mass, drag: 5 });
      run(world, 5);
      return radius - resting.position.y;
    }

    test.each(slabs)("of 1,000 N/m, made as a %s, lets 1 kg sink 9.81 mm", (shape) => {
      expect(sinking(shape, { stiffness: 1000, mass: 1 })).toBeWithinPercent(0.00981, 1);
    });

    test.each([
      { stiffness: 5, mass: 0.01 },
      { stiffness: 20_000, mass: 80, radius: 0.3 },
      { stiffness: 100, mass: 1, radius: 0 },
      { stiffness: 1000, mass: 1, timeStep: 1 / 30 },
      { stiffness: 1000, mass: 1, substeps: 32 },
    ])("lets a ball sink by its weight over the stiffness, with %o", (options) => {
      expect(sinking("box", options)).toBeWithinPercent((options.mass * G) / options.stiffness, 1);
    });

    test("lets each particle of a rope sink by its own weight", () => {
      const world = new World();
      addSlab(space, world, "plane", { stiffness: 100 });
      const laid = world.addRope({ from: v(-1, 0.02), to: v(1, 0.02), segments: 9, radius: 0.02, drag: 5 });
      run(world, 5);
      const middle = laid.particle(4);
      expect(0.02 - middle.position.y).toBeWithinPercent((middle.mass * G) / 100, 1);
    });

    test.each([1e3, 1e9])("of %d N/m never throws a ball higher than it fell from", (stiffness) => {
      const { world, particles } = onSlope(0, ball({ position: v(0, 1.05) }), "plane", { stiffness });
      expect(highest(record(world, 10, () => particles[0].position.y - 0.05))).toBeLessThan(1.01);
    });
  });

  describe("a turning collider carries what lies on it", () => {
    test.each([15, -20])("a plank that tips by %d°", (degrees) => {
      const world = new World();
      const plank = world.addCollider({ shape: "box", size: aligned(6, 0.2, 2), rotation: tilt(space) });
      const riders = [-2, 1].map((x) => [x, world.addParticle({ position: v(x, 0.15), radius: 0.05 })]);
      run(world, 2, (time) => plank.moveTo(v(0, 0), tilt(space, radians(degrees) * eased(time / 2))));
      for (const [x, rider] of riders) expect(rider.position).toBeNear(tilted(space, radians(degrees))(x, 0.15), 0.02);
    });

    test.each([
      [0.5, 0.3],
      [0, 0],
    ])("a wheel of friction %d that turns on the spot by 0.3 rad, by %d rad", (friction, carried) => {
      const world = new World();
      const wheel = world.addCollider({ shape: "ball", radius: 2, rotation: tilt(space), friction });
      const rider = world.addParticle({ position: v(0, 2.01), radius: 0.01 });
      run(world, 1.5, (time) => wheel.moveTo(v(0, 0), tilt(space, 0.3 * eased(time / 1.5))));
      expect(rider.position).toBeNear(tilted(space, carried)(0, 2.01), 0.01);
    });

    if (dimension === 3)
      test("a turntable, as far out as friction can hold it", () => {
        const world = new World();
        const table = world.addCollider({ shape: "box", size: aligned(20, 0.2, 20) });
        // It speeds up to 2 rad/s, where friction holds out to 1.2 m.
        const turn = (time) => (time < 2 ? time ** 2 / 2 : 2 * time - 2);
        const [near, far] = [0.8, 2].map((x) => world.addParticle({ position: aligned(x, 0.15), radius: 0.05 }));
        const spin = (angle) => ({ x: 0, y: Math.sin(angle / 2), z: 0, w: Math.cos(angle / 2) });
        run(world, 6, (time) => table.moveTo(v(0, 0), spin(turn(time))));
        expect(near.position).toBeNear(aligned(0.8 * Math.cos(turn(6)), 0.15, -0.8 * Math.sin(turn(6))), 0.02);
        expect(Math.hypot(far.position.x, far.position.z)).toBeGreaterThan(4);
      });
  });
});
