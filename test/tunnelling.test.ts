import { describe, expect, test } from "vitest";
import {
  addBlock,
  addPeg,
  addSlab,
  clearance,
  cornered,
  heightOver,
  scatter,
  slabShapes,
  tilt,
  tilted,
} from "./support/contacts.js";
import {
  centreOfMass,
  energy,
  G,
  meanVelocity,
  particlesOf,
  record,
  run,
  SUBSTEP_OF_FALL,
  topSpeed,
} from "./support/measures.js";
import { addHangingRope, weightless } from "./support/scenes.js";
import { inEachSpace } from "./support/spaces.js";
import { coordinates, dot, highest, lerp, lowest, norm, plus, radians, range, times } from "./support/vectors.js";

inEachSpace((space) => {
  const { World, v, aligned, xOf, dimension } = space;
  const slabs = slabShapes(space);
  const thinSlabs = slabs.filter((shape) => shape !== "plane");

  /** Each has its top at the origin. */
  const supports = {
    ...Object.fromEntries(slabs.map((shape) => [shape, (world) => addSlab(space, world, shape)])),
    ball: (world) => world.addCollider({ shape: "ball", position: v(0, -0.04), radius: 0.04 }),
    capsule: (world) => world.addCollider({ shape: "capsule", from: v(-1, -0.005), to: v(1, -0.005), radius: 0.005 }),
  };

  describe.each(Object.entries(supports))("a collider made as a %s", (_, addSupport) => {
    describe.each([0.05, 0])("holds a particle of radius %d", (radius) => {
      test.each([
        // A point exactly in a two-sided sheet would be on neither side of it.
        ["laid on it", 0.001, 0],
        ["dropped on it", 1, 0],
        ["shot at it at 100 m/s", 2.3, 100],
        ["shot at it at 300 m/s", 7.1, 300],
      ])("%s", (_, height, speed) => {
        const world = new World();
        addSupport(world);
        const ball = world.addParticle({ position: v(0, radius + height), velocity: v(0, -speed), radius });
        expect(lowest(record(world, 2, () => ball.position.y))).toBeGreaterThan(radius - 0.004);
        expect(ball.position).toBeNear(v(0, radius), 0.001);
        expect(highest(record(world, 1, () => norm(ball.velocity)))).toBeLessThan(0.001);
      });
    });
  });

  /** Each is made about a metre in front of a wall whose axes are `local`, and returns its particles. */
  const addSquare = (world, options) => particlesOf(world.addCloth({ columns: 8, rows: 8, ...options }));
  const things = {
    "a 5 cm ball": (world, local, velocity) => [world.addParticle({ position: local(0, 1), radius: 0.025, velocity })],
    "a rope, side on": (world, local, velocity) =>
      particlesOf(world.addRope({ from: local(-1, 1.1), to: local(1, 1.1), velocity })),
    "a rope, end on": (world, local, velocity) =>
      particlesOf(world.addRope({ from: local(0, 0.9), to: local(0.1, 2.9), velocity })),
    "a thin rope with 20 kg on it, at a slant"(world, local, velocity) {
      const rope = world.addRope({ from: local(-1, 1), to: local(1, 2), radius: 0.002, velocity });
      rope.last.mass += 20;
      return particlesOf(rope);
    },
    "a cloth, edge on": (world, local, velocity) =>
      addSquare(world, { origin: local(0, 1), across: local(1, 0), down: local(0, 1, 0.1), velocity }),
    ...(dimension === 3 && {
      "a cloth, face on": (world, local, velocity) =>
        addSquare(world, { origin: local(0, 1), across: local(1, 0), down: local(0, 0, 1), velocity }),
    }),
  };

  describe.each(thinSlabs)("a wall of 1 cm or less, made as a %s", (shape) => {
    describe.each(Object.entries(things))("is not crossed by %s", (_, add) => {
      test.each([
        { facing: 90, slant: 0 },
        { facing: 217, slant: 50 },
      ])("at 100 m/s, $slant° off square", ({ facing, slant }) => {
        const world = weightless(space);
        const local = tilted(space, radians(facing));
        addSlab(space, world, shape, { angle: radians(facing) });
        const particles = add(world, local, local(100 * Math.sin(radians(slant)), -100 * Math.cos(radians(slant))));
        expect(lowest(record(world, 0.3, () => clearance(particles, local(0, 1))))).toBeGreaterThan(0);
      });

      test.each([270, 33])("when it is swept through at 20 m/s, turned by %d°", (facing) => {
        const world = weightless(space);
        const local = tilted(space, radians(facing));
        const wall = addSlab(space, world, shape, { angle: radians(facing) });
        const start = wall.position;
        const particles = add(world, local, v(0, 0));
        const gaps = record(
          world,
          0.5,
          () => clearance(particles, local(0, 1), local(0, 20 * world.time)),
          (time) => wall.moveTo(plus(start, local(0, 20 * time))),
        );
        expect(lowest(gaps)).toBeGreaterThan(0);
      });
    });
  });

  test.each([30, 100, 1000])("a ball that misses a peg by 1 cm at %d m/s goes on as it was", (speed) => {
    const world = weightless(space);
    addPeg(space, world, v(0, 0), 0.1);
    const ball = world.addParticle({ position: v(-1.3, 0.16), velocity: v(speed, 0), radius: 0.05 });
    run(world, 0.25);
    expect(ball.velocity).toBeWithinPercent(v(speed, 0), 0.1);
  });

  test.each([0.05, 0])("a ball of radius %d, shot into a narrow wedge, stays between its walls", (radius) => {
    const world = new World();
    const angles = [radians(80), radians(-80)];
    for (const angle of angles) addSlab(space, world, "box", { angle });
    const ball = world.addParticle({ position: v(0.1, 2), velocity: v(0, -100), radius });
    const gaps = record(world, 1, () => lowest(angles.map((angle) => clearance([ball], tilted(space, angle)(0, 1)))));
    expect(lowest(gaps)).toBeGreaterThan(radius - 0.004);
    expect(norm(ball.velocity)).toBeLessThan(0.01);
  });

  const fromCentreOfCube = (point) => highest(coordinates(point).map(Math.abs));

  describe.each([
    ["ball", { shape: "ball", radius: 1 }, norm],
    ["box", { shape: "box", size: aligned(2, 2, 2) }, fromCentreOfCube],
    ...Object.entries(cornered(space, 2, -1, 1)).map((entry) => [...entry, fromCentreOfCube]),
  ])("a hollow %s", (_, shape, fromCentre) => {
    const furthest = (balls) => highest(balls.map(({ position }) => fromCentre(position)));

    test.each([0.03, 0])("keeps in particles of radius %d that bounce about at up to 100 m/s", (radius) => {
      const world = new World();
      world.addCollider({ ...shape, hollow: true, restitution: 0.9, friction: 0 });
      const next = scatter();
      const velocities = [aligned(57, 57, 57), ...range(11).map(() => times(aligned(next(), next(), next()), 57))];
      const balls = velocities.map((velocity, i) => world.addParticle({ position: v(0.07 * i, 0), velocity, radius }));
      expect(highest(record(world, 2, () => furthest(balls)))).toBeLessThan(1.004 - radius);
    });

    test("keeps in ropes that are thrown into its corners at 100 m/s", () => {
      const next = scatter();
      for (const i of range(12)) {
        const world = new World();
        world.addCollider({ ...shape, hollow: true, restitution: 0.9 * (i % 2) });
        const velocity = times(aligned(Math.sign(next()) + 0.2 * next(), Math.sign(next()), next()), 60);
        const rope = world.addRope({ from: v(0, 0), to: v(0.5, 0.2), segments: 6, velocity });
        expect(highest(record(world, 0.2, () => furthest(particlesOf(rope))))).toBeLessThan(1);
      }
    });

    test("holds one ball on its floor, and keeps out another that is shot at its roof", () => {
      const world = new World();
      world.addCollider({ ...shape, hollow: true });
      const inside = world.addParticle({ radius: 0.05 });
      const outside = world.addParticle({ position: v(0, 3), velocity: v(0, -100), radius: 0.05 });
      run(world, 2);
      expect(inside.position).toBeNear(v(0, -0.95), 0.001);
      expect(outside.position).toBeNear(v(0, 1.05), 0.001);
    });

    test("keeps a rope in while it is shaken at 20 m/s", () => {
      const world = new World();
      const container = world.addCollider({ ...shape, hollow: true });
      const particles = particlesOf(world.addRope({ from: v(-0.5, 0), to: v(0.5, 0.2) }));
      const centre = (time) => times(v(0.8, 0.6), Math.sin(20 * time));
      const inItsFrame = ({ position }) => ({ position: plus(position, times(centre(world.time), -1)) });
      const shake = (time) => container.moveTo(centre(time));
      expect(highest(record(world, 2, () => furthest(particles.map(inItsFrame)), shake))).toBeLessThan(1);
    });
  });

  describe.each(["box", dimension === 2 ? "polyline" : "open mesh"])("a one-way %s", (shape) => {
    function throwAt(height, speed, angle = 0) {
      const local = tilted(space, angle);
      const world = new World({ gravity: local(0, -G) });
      addSlab(space, world, shape, { angle, thickness: 0.1, oneWay: aligned(0, 1) });
      const ball = world.addParticle({ position: local(0.3, height), velocity: local(0, speed), radius: 0.05 });
      return record(world, 2, () => dot(ball.position, local(0, 1)));
    }

    test.each([0, 130])("turned by %d° lets a ball jump up through it unhindered, and land on it", (angle) => {
      const heights = throwAt(-1, 7, radians(angle));
      expect(highest(heights)).toBeNear(7 ** 2 / (2 * G) - 1, 0.005);
      expect(heights.at(-1)).toBeNear(0.05, 0.001);
    });

    test("lets a ball that gets only part of the way through fall back", () => {
      const heights = throwAt(-1, Math.sqrt(2 * G * 0.97));
      expect(highest(heights)).toBeNear(-0.03, 0.005);
      expect(heights.at(-1)).toBeLessThan(-5);
    });

    test("stops a ball that comes down at 100 m/s", () => {
      expect(lowest(throwAt(3, -100))).toBeNear(0.05, 0.004);
    });

    test("does not stop a ball that comes at its end", () => {
      const world = weightless(space);
      addSlab(space, world, shape, { width: 2, thickness: 0.1, oneWay: aligned(0, 1) });
      const ball = world.addParticle({ position: v(-2, -0.03), velocity: v(4, 0), radius: 0.05 });
      run(world, 1);
      expect(ball.position).toBeNear(v(2, -0.03), 0.001);
    });
  });

  describe.each([
    ["1,000 km out", v(1e6, -1e6), 1, 1],
    ["in pixels, with y down", v(400, 300), 100, -1],
  ])("%s", (_, centre, metre, up) => {
    const scaled = (x, y) => v(metre * x, up * metre * y);
    const at = (x, y) => plus(centre, scaled(x, y));
    const millimetre = metre / 1000;

    test.each(slabs)("a %s stops a fast ball, and holds another on top of it", (shape) => {
      const world = new World({ gravity: scaled(0, -G) });
      const angle = up > 0 ? 0 : Math.PI;
      addSlab(space, world, shape, { at: centre, angle, width: 10 * metre, thickness: 0.01 * metre });
      const radius = 0.025 * metre;
      const lower = world.addParticle({ position: at(0, 2), velocity: scaled(0, -100), radius });
      const upper = world.addParticle({ position: at(0, 2.5), radius });
      run(world, 2);
      expect(lower.position).toBeNear(at(0, 0.025), millimetre);
      expect(upper.position).toBeNear(at(0, 0.075), 2 * millimetre);
      expect(topSpeed([lower, upper])).toBeLessThan(millimetre);
    });

    test("a rope comes to rest over a peg", () => {
      const world = new World({ gravity: scaled(0, -G), origin: centre });
      addPeg(space, world, centre, 0.1 * metre);
      const rope = world.addRope({ from: at(-1, 0.15), to: at(1, 0.15), segments: 41, drag: 2 });
      run(world, 10);
      expect(highest(particlesOf(rope).map(({ drawPosition }) => up * drawPosition.y))).toBeNear(
        0.11 * metre,
        0.01 * metre,
      );
      expect(topSpeed(particlesOf(rope))).toBeLessThan(10 * millimetre);
    });
  });

  describe.each(thinSlabs)("a rope dragged for 5 s toward a point 2 m behind a %s", (shape) => {
    test.each([
      { how: "by its end", index: 20, seconds: 1 },
      { how: "by its middle, with a jerk", index: 10, seconds: 1 / 60 },
      { how: "with a hundred times its weight", index: 20, seconds: 0.2, maxForce: 100 * G },
    ])("$how stays in front, and is calm when let go", ({ index, seconds, maxForce }) => {
      const world = new World();
      addSlab(space, world, shape, { at: v(0.5, 0), angle: Math.PI / 2 });
      const particles = particlesOf(addHangingRope(space, world, { to: v(0, -3), segments: 20 }));
      const held = particles[index];
      const start = held.position;
      const grab = world.grab(start, { maxForce });
      const inFront = () => clearance(particles, v(-1, 0), v(0.5, 0));
      const drag = (time) => grab.moveTo(lerp(start, v(2.5, 0.7 * start.y), Math.min(1, time / seconds)));
      expect(lowest(record(world, 5, inFront, drag))).toBeGreaterThan(0);
      expect(xOf(held.position)).toBeNear(0.5 - held.radius, 0.005);
      expect(norm(held.velocity)).toBeLessThan(0.05);

      const letGoWith = energy(particles);
      grab.release();
      const frames = record(world, 20, () => [inFront(), energy(particles)]);
      expect(lowest(frames.map(([gap]) => gap))).toBeGreaterThan(0);
      // Enough to lift it by 1 cm.
      expect(highest(frames.map(([, now]) => now)) - letGoWith).toBeLessThan(0.01 * G);
      expect(topSpeed(particles)).toBeLessThan(0.02);
    });
  });

  /** Each lies on a floor at y = 0, and returns its particles. */
  const cargoes = {
    "a light ball": (world) => [world.addParticle({ position: v(0, 0.02), radius: 0.02, mass: 0.001 })],
    "a heavy ball": (world) => [world.addParticle({ position: v(0, 0.5), radius: 0.5, mass: 500 })],
    "a rope": (world) => particlesOf(world.addRope({ from: v(-1, 0.02), to: v(1, 0.02), radius: 0.02, drag: 0 })),
    ...(dimension === 3 && {
      "a cloth": (world) =>
        addSquare(world, { origin: v(0, 0.02), across: v(1, 0), down: v(0, 0, 1), radius: 0.02, drag: 0 }),
    }),
  };

  describe.each(Object.entries(cargoes))("%s at rest on a platform", (_, add) => {
    function load(shape = "box") {
      const world = new World();
      const platform = addSlab(space, world, shape, { thickness: 0.2 });
      const particles = add(world);
      run(world, 0.5);
      const [platformStart, start] = [platform.position, centreOfMass(particles)];
      return {
        world,
        platform,
        particles,
        shift: (offset) => platform.moveTo(plus(platformStart, offset)),
        moved: () => plus(centreOfMass(particles), times(start, -1)),
      };
    }

    /** How far it slips before a friction of 0.5 has brought it up to this speed. */
    const slip = (speed) => speed ** 2 / (2 * 0.5 * G);

    test.each([...slabs.map((shape) => [1, shape]), [-3, "box"]])(
      "is carried along at %d m/s by a %s",
      (speed, shape) => {
        const { world, particles, shift, moved } = load(shape);
        run(world, 2, (time) => shift(v(speed * time, 0)));
        expect(meanVelocity(particles)).toBeWithinPercent(v(speed, 0), 1);
        expect(moved()).toBeNear(v(2 * speed - Math.sign(speed) * slip(speed), 0), 0.02);
      },
    );

    test.each([30, 144])("is carried the same at %d frames a second", (rate) => {
      const { world, particles, shift, moved } = load();
      for (const frame of range(2 * rate)) {
        shift(v((frame + 1) / rate, 0));
        world.advance(1 / rate);
      }
      expect(meanVelocity(particles)).toBeWithinPercent(v(1, 0), 1);
      expect(moved()).toBeNear(v(2 - slip(1), 0), 0.03);
    });

    test.each([1, -1])("rides it up or down at %d m/s without hopping", (speed) => {
      const { world, particles, shift, moved } = load();
      run(world, 1, (time) => shift(v(0, speed * time)));
      const rise = (time) => shift(v(0, speed * (1 + time)));
      const errors = record(world, 1, () => Math.abs(meanVelocity(particles).y - speed), rise);
      expect(highest(errors)).toBeLessThan(0.01);
      expect(moved()).toBeNear(v(0, 2 * speed), 0.002);
    });

    test.each([
      ["removed", (platform) => platform.remove()],
      ["teleported away", (platform) => Object.assign(platform, { position: v(500, 0) })],
    ])("falls freely once that is %s", (_, takeAway) => {
      const { world, platform, moved } = load();
      run(world, 3);
      takeAway(platform);
      run(world, 1);
      expect(moved()).toBeWithinPercent(v(0, -G / 2), 1);
    });
  });

  test.each([
    { radius: 0.2, speed: 1, side: 1 },
    { radius: 0.01, speed: 0.5, side: -1 },
    { radius: 0.01, speed: 5, side: 1 },
  ])("a peg of radius $radius that enters a resting rope at $speed m/s pushes it aside", ({ radius, speed, side }) => {
    const world = new World();
    const rope = addHangingRope(space, world, { to: v(0, -4), segments: 16, radius: 0.01 });
    // Halfway between two particles.
    const pegAt = (time) => v(side * (speed * time - 0.5), -1.125);
    const peg = addPeg(space, world, pegAt(0), radius);
    run(world, 3);
    run(world, 1.5 / speed, (time) => peg.moveTo(pegAt(time)));
    run(world, 1);
    expect(heightOver(space, rope, side)).toBeGreaterThan(-1.125 + radius);
  });

  describe("a smooth floor of 25 cm pieces has no bump at its seams", () => {
    const inPieces = (shape) => (world) =>
      addSlab(space, world, shape, { width: 64, thickness: 0.25, pieces: 256, friction: 0 });
    const floors = (dimension === 2 ? ["tiles", "polyline"] : ["open mesh", "height field"]).map((shape) => [
      shape,
      inPieces(shape),
      [0.05, 0.6, 0],
    ]);
    const addBoxes = (world) => {
      for (const i of range(256)) addBlock(space, world, [i / 4 - 32, -0.25], [i / 4 - 31.75, 0], { friction: 0 });
    };

    describe.each([...floors, ["separate boxes", addBoxes, [0.05, 0.6]]])("made as %s", (_, addFloor, radii) => {
      function expectGlide(add, speed, highestHop = 0.01) {
        const world = new World();
        addFloor(world);
        const particles = add(world);
        run(world, 0.5);
        const height = centreOfMass(particles).y;
        for (const particle of particles) particle.velocity = v(speed, 0);
        const hops = record(world, 1, () => highest(particles.map(({ velocity }) => Math.abs(velocity.y))));
        expect(highest(hops)).toBeLessThan(highestHop);
        expect(centreOfMass(particles).y).toBeNear(height, 0.001);
        expect(meanVelocity(particles)).toBeWithinPercent(v(speed, 0), 0.5);
      }

      describe.each([0.7, -5, 30])("at %d m/s", (speed) => {
        test.each(radii)("for a ball of radius %d", (radius) => {
          expectGlide((world) => [world.addParticle({ position: v(0.1, radius + 0.001), radius })], speed);
        });

        test("for a rope", () => expectGlide(cargoes["a rope"], speed, SUBSTEP_OF_FALL));
      });
    });
  });

  if (dimension === 2) {
    test("a ball that is pressed against a wall of tiles slides down it, and stops in the corner", () => {
      const world = new World({ gravity: v(-5, -G) });
      const tiles = [[1, 1, 1], ...range(30).map(() => [1, 0, -1])];
      world.addCollider({ shape: "tiles", tiles, tileSize: 0.25, friction: 0 });
      const ball = world.addParticle({ position: v(0.35, 7), radius: 0.1 });
      run(world, 1);
      expect(ball.position).toBeNear(v(0.35, 7 - G / 2), 0.005);
      run(world, 1);
      expect(ball.position).toBeNear(v(0.35, 0.35), 0.001);
    });

    test.each([1, -1])("a ball shot into a concave polygon of winding %d lands in its hollow", (winding) => {
      const world = new World();
      const half = [v(1, -0.01), v(1, 2), v(0.99, 2), v(0.99, 0)];
      const outline = [...half, ...half.map(({ x, y }) => v(-x, y)).reverse()];
      world.addCollider({ shape: "polygon", outline: winding > 0 ? outline : outline.reverse() });
      const ball = world.addParticle({ position: v(-1, 3), velocity: v(60, -80), radius: 0.025 });
      run(world, 2);
      expect(Math.abs(ball.position.x)).toBeLessThan(0.97);
      expect(ball.position.y).toBeNear(0.025, 0.001);
    });
  }

  test.each([10, -30])("a thin paddle that turns at %d rad/s drives a ball before it", (rate) => {
    const world = weightless(space);
    const paddle = world.addCollider({ shape: "box", size: aligned(20, 0.01, 2), rotation: tilt(space) });
    const side = Math.sign(rate);
    const ball = world.addParticle({ position: v(1, 0.3 * side), radius: 0.025 });
    const gaps = record(
      world,
      1.5 / Math.abs(rate),
      () => clearance([ball], tilted(space, rate * world.time)(0, side)),
      (time) => paddle.moveTo(v(0, 0), tilt(space, rate * time)),
    );
    expect(lowest(gaps)).toBeGreaterThan(0);
    expect(norm(ball.velocity)).toBeGreaterThan(Math.abs(rate));
  });
});
