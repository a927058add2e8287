import { describe, expect, test } from "vitest";
import {
  angularMomentum,
  energy,
  G,
  momentum,
  particlesOf,
  period,
  record,
  run,
  topSpeed,
} from "./support/measures.js";
import { addHangingRope, addPin, weightless } from "./support/scenes.js";
import { flatSpace, inEachSpace } from "./support/spaces.js";
import { distance, highest, lowest, norm, plus, radians, sum } from "./support/vectors.js";

/** A fixed arm along +x to the origin, and a 1 m, 1 kg arm beyond it that is turned by `turn`. */
function addElbow({ v }, world, turn, options = {}, tipOptions = {}) {
  const [shoulder, elbow] = [addPin(world, v(-1, 0)), addPin(world, v(0, 0))];
  const tip = world.addParticle({ position: v(Math.cos(turn), Math.sin(turn)), ...tipOptions });
  world.addLink(elbow, tip);
  return { tip, angle: world.addAngle(shoulder, elbow, tip, options) };
}

inEachSpace((space) => {
  const { World, v } = space;

  test.each([0, 30, 90, 170])("a rigid angle of %d° holds a weight out", (degrees) => {
    const world = new World();
    const { tip, angle } = addElbow(space, world, radians(degrees), {}, { mass: 50 });
    const start = tip.position;
    expect(angle.angle).toBeNear(radians(degrees), 1e-6);
    run(world, 2);
    expect(angle.current).toBeNear(radians(degrees), 0.002);
    expect(tip.position).toBeNear(start, 0.002);
  });

  test.each([0, 37, 90])("a rigid, straight joint keeps its arms' lengths, hung %d° from the vertical", (degrees) => {
    const world = new World();
    const at = (length) => v(length * Math.sin(radians(degrees)), -length * Math.cos(radians(degrees)));
    const [pin, elbow, tip] = [
      addPin(world, at(0)),
      ...[0.5, 1].map((each) => world.addParticle({ position: at(each) })),
    ];
    world.addLink(pin, elbow);
    world.addLink(elbow, tip);
    world.addAngle(pin, elbow, tip);
    expect(highest(record(world, 3, () => Math.abs(norm(tip.position) - 1)))).toBeLessThan(1e-4);
  });

  test.each([0, 1e6])(
    "a rope with a bendStiffness of %d that is clamped straight down hangs at its length",
    (bendStiffness) => {
      const world = new World({ sleep: false });
      const rope = addHangingRope(space, world, { bendStiffness });
      rope.clamp("first", v(0, -1));
      expect(highest(record(world, 5, () => distance(rope.last.position, v(0, -2))))).toBeLessThan(1e-4);
    },
  );

  test("a rigid angle that is made at another turn takes it up without flinging the arm", () => {
    const world = weightless(space);
    const { tip, angle } = addElbow(space, world, 0.3, { angle: 2 });
    run(world, 0.5);
    expect(angle.current).toBeNear(2, 0.002);
    expect(topSpeed([tip])).toBeLessThan(0.01);
  });

  test("a rigid angle can be animated", () => {
    const world = new World();
    const { tip, angle } = addElbow(space, world, 0.5);
    run(world, 1, (time) => {
      angle.angle = 0.5 + time;
    });
    expect(tip.position).toBeNear(v(Math.cos(1.5), Math.sin(1.5)), 0.005);
  });

  describe("an angular spring", () => {
    test("has the period 2π√(I/k)", () => {
      const world = weightless(space);
      const { angle } = addElbow(space, world, 1.2, { angle: 1, stiffness: 100 });
      expect(period(world, 5, () => angle.current - 1)).toBeWithinPercent(0.628, 1);
    });

    test("gives by its torque over its stiffness, and its damping brings it to rest", () => {
      const world = new World();
      const { tip, angle } = addElbow(space, world, -1, { stiffness: 50, damping: 10 });
      run(world, 4);
      expect(50 * (Math.abs(angle.current) - 1)).toBeWithinPercent(G * Math.cos(angle.current), 1);
      expect(topSpeed([tip])).toBeLessThan(1e-3);
    });

    test("between free particles gives them no momentum or spin", () => {
      const world = weightless(space);
      const particles = [v(-1, 0), v(0, 0), v(1, 1, 1)].map((position, i) =>
        world.addParticle({ position, mass: 1 + i }),
      );
      const [a, b, c] = particles;
      world.addLink(a, b);
      world.addLink(b, c);
      world.addAngle(a, b, c, { angle: 1.5, stiffness: 20 });
      expect(highest(record(world, 3, () => topSpeed(particles)))).toBeGreaterThan(1);
      expect(momentum(particles)).toBeNear(v(0, 0), 1e-3);
      expect(angularMomentum(particles)).toBeNear({ x: 0, y: 0, z: 0 }, 0.02);
    });
  });

  describe("limits", () => {
    test.each([
      [1, 2],
      [-1, 0.5],
    ])("leave an arm free between them: at %d rad/s it stops at %d", (rate, stop) => {
      const world = weightless(space);
      const velocity = v(-rate * Math.sin(1), rate * Math.cos(1));
      const { angle } = addElbow(space, world, 1, { min: 0.5, max: 2 }, { velocity });
      run(world, 0.4);
      expect(angle.current).toBeNear(1 + 0.4 * rate, 0.002);
      run(world, 1);
      expect(angle.current).toBeNear(stop, 0.01);
    });

    test("hold within 2° against a heavy arm at 20 m/s", () => {
      const world = new World();
      const limits = { min: radians(10), max: radians(150) };
      const { angle } = addElbow(space, world, Math.PI / 2, limits, { mass: 80, velocity: v(-20, 0) });
      const turns = record(world, 2, () => angle.current);
      expect(highest(turns)).toBeNear(limits.max, radians(2));
      expect(lowest(turns)).toBeGreaterThan(limits.min - radians(2));
    });
  });

  describe.each(["slides on", "is tied to"])("a rigid angle that %s a rope gains no energy", (how) => {
    test.each([
      { shape: "bent", masses: [1, 1, 80], points: [v(0, 0), v(0.55, -0.5), v(0.3, -0.55, 0.25)] },
      {
        shape: "straight",
        masses: [1, 0.01, 20],
        points: [v(0, 0), v(0, -0.5), v(0, -1)],
        line: { to: v(0, -4), length: 4 },
      },
      { shape: "folded", masses: [20, 1, 20], points: [v(0, -0.5), v(0, 0), v(0, -1)], rider: 1 },
    ])("when it is $shape", ({ masses, points, rider = 0, line }) => {
      const world = new World();
      const rope = world.addRope({ from: v(0, 0), to: v(4, -0.5), length: 4.6, drag: 0, ...line });
      for (const end of [rope.first, rope.last]) end.pin();
      world.step();
      const holder = rope.particle(5);
      const joints = points.map((at, i) => world.addParticle({ position: plus(holder.position, at), mass: masses[i] }));
      if (how === "slides on") world.addSlider(joints[rider], rope);
      else world.addLink(joints[rider], holder);
      for (const i of [0, 2]) world.addLink(joints[i], joints[1]);
      world.addAngle(...joints);
      const all = [...joints, ...particlesOf(rope)];
      const start = energy(all);
      const gain = highest(record(world, 6, () => energy(all))) - start;
      // As a height, in metres.
      expect(gain / (G * sum(masses))).toBeLessThan(0.05);
    });
  });

  test("a removed angle lets the arm fall", () => {
    const world = new World();
    const { tip, angle } = addElbow(space, world, 0, {}, { drag: 4 });
    run(world, 0.5);
    angle.remove();
    run(world, 6);
    expect(tip.position).toBeNear(v(0, -1), 0.01);
  });
});

test("a 2D angle is signed, from +x toward +y", () => {
  const world = new flatSpace.World();
  const { tip, angle } = addElbow(flatSpace, world, 0.5, { min: -1, max: 1 });
  expect(angle.current).toBeNear(0.5, 1e-6);
  run(world, 3);
  expect(tip.position).toBeNear({ x: Math.cos(1), y: -Math.sin(1) }, 0.002);
});

inEachSpace((space) => {
  test.each([1e-3, 0.1])("a limit far from met, on an unlinked arm of %d m, is reached without a fling", (arm) => {
    const world = new space.World({ gravity: space.v(0, 0) });
    const joints = [space.v(1, 0), space.v(0, 0), space.v(arm, arm / 100)].map((position) =>
      world.addParticle({ position }),
    );
    const angle = world.addAngle(joints[0], joints[1], joints[2], { min: 0, max: 0.5 });
    for (let i = 0; i < 30; i++) world.step();
    expect(Math.abs(angle.current - 0.25)).toBeLessThan(0.26);
    for (const { position } of joints) expect(Math.hypot(...Object.values(position))).toBeLessThan(2);
  });
});

inEachSpace(({ World, v }) => {
  test("an angle with a link of no length for an arm lets the other arm swing freely", () => {
    const world = new World();
    const pin = addPin(world, v(0, 0));
    const [joint, tip] = [0, 1].map((x) => world.addParticle({ position: v(x, 0), drag: 0 }));
    joint.position = v(0.5, 0.2);
    world.addLink(joint, tip, { length: 1 });
    world.addAngle(pin, joint, tip);
    world.addLink(pin, joint, { length: 0 });
    run(world, 0.5);
    const energies = record(world, 3, () => energy([tip]));
    expect(highest(energies) - lowest(energies)).toBeLessThan(0.05 * G);
  });
});
