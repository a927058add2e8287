import { expect, test } from "vitest";
import { World } from "../src/2d.js";
import { Coupling, Vec } from "../src/adapters/coupling.js";
import { at, cutAt, G, hang, inEachHost, pointOf, run, v } from "./support/hosts.js";
import { distance, norm, range } from "./support/vectors.js";

const swungBy = (angle) => v(2 * Math.sin(angle), -2 * Math.cos(angle));

/** From the pin, along the rope, to a point on the host's body. */
function lengthTo(rope, point) {
  const points = [...range(rope.count).map((i) => at(rope.particle(i))), point];
  return points.slice(1).reduce((sum, next, i) => sum + distance(points[i], next), 0);
}

function periodOf(rig, body, seconds) {
  const crossings = [];
  let last = rig.position(body).x;
  run(rig, seconds, (time) => {
    const { x } = rig.position(body);
    if (last > 0 && x <= 0) crossings.push(time - x / (x - last) / 60);
    last = x;
  });
  return (crossings.at(-1) - crossings[0]) / (crossings.length - 1);
}

inEachHost((make) => {
  for (const mass of [5, 500]) {
    test.each([
      ["its centre", v(0, 0)],
      ["its top", v(0, 0.2)],
    ])(`${mass} kg tied by %s to a 0.1 kg rope rests with its weight on the tie`, (_, offset) => {
      const rig = make();
      const { rope, body, tie } = hang(rig, { mass, offset });
      run(rig, 3);
      expect(tie.tension).toBeWithinPercent(mass * G, 0.5);
      expect(rope.tension).toBeWithinPercent((mass + 0.1) * G, 0.5);
      expect(lengthTo(rope, rig.position(body)) - offset.y).toBeWithinPercent(2, 0.1);
      expect(norm(rig.velocity(body))).toBeLessThan(1e-3);
    });

    test(`${mass} kg that drops on a slack rope is caught, and comes to rest`, () => {
      const rig = make();
      // The jerk plucks the rope, which rings on unless it is damped as the body is.
      const slack = { length: 2, drag: 2 };
      const { rope, body, tie } = hang(rig, { mass, end: v(0.02, -1.5), offset: v(0, 0.2), rope: slack });
      rig.damp(body, 2);
      let longest = 0;
      run(rig, 6, () => (longest = Math.max(longest, norm(rig.position(body)) - 0.2)));
      expect(longest).toBeWithinPercent(2, 1);
      expect(tie.tension).toBeWithinPercent(mass * G, 2);
      expect(lengthTo(rope, rig.position(body)) - 0.2).toBeWithinPercent(2, 0.1);
      expect(norm(rig.velocity(body))).toBeLessThan(0.01);
    });

    test(`${mass} kg swings at a pendulum's period`, () => {
      const rig = make();
      const { body } = hang(rig, { mass, end: swungBy(0.2) });
      expect(periodOf(rig, body, 7)).toBeWithinPercent(2 * Math.PI * Math.sqrt(2 / G) * (1 + 0.2 ** 2 / 16), 1);
    });

    test(`${mass} kg falls when the rope is cut`, () => {
      const rig = make();
      const { body, tie } = hang(rig, { mass });
      const twin = rig.addBox({ x: 5, y: -2, mass });
      run(rig, 3, () => {
        rig.teleport(twin, v(5, -2));
        rig.setVelocity(twin, v(0, 0));
      });
      cutAt(rig, -1.03);
      run(rig, 1);
      expect(rig.position(body).y + 2).toBeWithinPercent(rig.position(twin).y + 2, 2);
      expect(rig.position(body).y).toBeLessThan(-5.9);
      expect(tie.tension).toBeLessThan(1);
    });

    test(`an off-centre tie turns ${mass} kg until its centre is below the tie`, () => {
      const rig = make();
      const { rope, body, tie } = hang(rig, { mass, offset: v(0.2, 0.2) });
      rig.damp(body, 3);
      run(rig, 8);
      expect(rig.angle(body)).toBeNear(Math.PI / 4, 0.01);
      expect(rig.position(body)).toBeNear(v(0, -2 - 0.2 * Math.SQRT2), 0.005);
      expect(at(rope.last)).toBeNear(v(0, -2), 0.005);
      expect(tie.tension).toBeWithinPercent(mass * G, 2);
    });

    test(`${mass} kg that swings and tumbles keeps its energy, and stays on its tie`, () => {
      const rig = make();
      const { rope, body } = hang(rig, { mass, end: swungBy(1), offset: v(0.1, 0.2) });
      rig.damp(body, 0);
      const start = rig.position(body).y;
      let [highest, gap] = [-Infinity, 0];
      run(rig, 6, (time) => {
        gap = Math.max(gap, distance(at(rope.last), pointOf(rig, body, v(0.1, 0.2))));
        if (time > 3) highest = Math.max(highest, rig.position(body).y);
      });
      expect(gap).toBeLessThan(1e-3);
      expect(highest).toBeLessThan(start + 0.02);
      expect(highest).toBeGreaterThan(start - 0.2);
    });
  }
});

test("an engine of a few lines can be a host", () => {
  const dot = { position: new Vec().from(swungBy(0.2)), velocity: new Vec(), force: new Vec() };
  const host = {
    step(seconds) {
      dot.position.addScaled(dot.velocity.addScaled(v(0, -G), seconds).addScaled(dot.force, seconds / 5), seconds);
      dot.force.set(0, 0);
    },
    readBody({ position, velocity }, state) {
      state.mass = 5;
      state.position.copy(position);
      state.velocity.copy(velocity);
      state.acceleration.set(0, -G);
      return true;
    },
    writeBody({ position, velocity }, state) {
      position.copy(state.position);
      velocity.copy(state.velocity);
    },
    push: (body, force) => body.force.add(force),
  };
  const world = new World();
  expect(() => new Coupling(world, { ...host, push: undefined })).toThrow(/the host's push must be a function/);
  const rope = world.addRope({ from: v(0, 0), to: dot.position, mass: 0.1 });
  rope.first.pin();
  const coupling = new Coupling(world, host);
  coupling.tie(rope.last, dot);
  const period = periodOf({ coupling, position: ({ position }) => position }, dot, 7);
  expect(period).toBeWithinPercent(2 * Math.PI * Math.sqrt(2 / G), 1);
});
