import { describe, expect, test } from "vitest";
import { acceleration, addBlock, addSlab, tilt, tilted, wander } from "./support/contacts.js";
import { G, gap, momentum, particlesOf, period, record, run } from "./support/measures.js";
import { addHangingRope, weightless } from "./support/scenes.js";
import { flatSpace, inEachSpace, solidSpace } from "./support/spaces.js";
import { cross, distance, highest, lowest, minus, norm, plus, radians, range, sum, times } from "./support/vectors.js";

const kineticEnergy = (particles) => sum(particles.map(({ mass, velocity }) => (mass * norm(velocity) ** 2) / 2));

inEachSpace((space) => {
  const { World, v, aligned, xOf, dimension } = space;
  const addBox = (world, x, y, [width, height] = [1, 1], options = {}) =>
    world.addRigid({
      shape: "box",
      size: aligned(width, height, width),
      position: v(x, y),
      rotation: tilt(space),
      ...options,
    });
  /** About the axis that stands on the scene's plane. */
  const spin = (rate) => (dimension === 2 ? rate : v(0, 0, rate));
  const axis = dimension === 2 ? {} : { axis: v(0, 0, 1) };

  function onFloor(options) {
    const world = new World(options);
    addSlab(space, world, "plane");
    return world;
  }

  function expectStanding(world, boxes, size, seconds) {
    const starts = boxes.map(({ position }) => position);
    const drift = () => highest(boxes.map(({ position }, i) => distance(position, starts[i])));
    const drifts = range(seconds).map(() => {
      run(world, 1);
      return drift();
    });
    expect(highest(drifts) / size).toBeLessThan(0.01);
  }

  describe.each([
    { size: 1, gravity: G },
    { size: 0.3, gravity: G },
    { size: 40, gravity: 980 },
    { size: 0.2, gravity: G, seconds: 10 },
    { size: 0.05, gravity: G, seconds: 10 },
    { size: 10, gravity: 980, seconds: 10 },
  ])("boxes of size $size", ({ size, gravity, seconds = 60 }) => {
    test(`stand ten high for ${seconds} s`, () => {
      const world = onFloor({ gravity: v(0, -gravity) });
      const boxes = range(10).map((i) => addBox(world, 0.02 * size * (i % 3), (i + 0.5) * size, [size, size]));
      expectStanding(world, boxes, size, seconds);
    });
  });

  test("a pyramid of 55 boxes stands", () => {
    const world = onFloor();
    const boxes = range(10).flatMap((row) =>
      range(10 - row).map((i) => addBox(world, 1.05 * (i + row / 2), row + 0.5)),
    );
    expectStanding(world, boxes, 1, dimension === 2 ? 60 : 10);
  });

  test("a light box carries one that is fifty times as heavy", () => {
    const world = onFloor();
    expectStanding(world, [addBox(world, 0, 0.5), addBox(world, 0.1, 1.5, [1, 1], { mass: 50 })], 1, 10);
  });

  test("a box that is dropped on its corner ends flat and still", () => {
    const world = onFloor();
    const box = addBox(world, 0, 3, [1, 1], { rotation: tilt(space, 0.6) });
    run(world, 5);
    expect(box.position.y).toBeNear(0.5, 1e-3);
    expect(wander(world, 1, [box])).toBeLessThan(1e-4);
  });

  test("a box at 100 m/s does not pass a thin wall, or another box", () => {
    const world = weightless(space);
    addBlock(space, world, [5, -5], [5.01, 5]);
    const boxes = [addBox(world, 0, 0, [0.3, 0.3], { velocity: v(100, 0) }), addBox(world, 2, 0.05, [0.3, 0.3])];
    const frames = record(world, 0.3, () => boxes.map(({ position }) => xOf(position)));
    expect(highest(frames.flat())).toBeLessThan(5);
    expect(lowest(frames.slice(0, 4).map(([a, b]) => b - a))).toBeGreaterThan(0.2);
  });

  describe.each([20, 35])("on a slope of %d°", (degrees) => {
    const angle = radians(degrees);
    const local = tilted(space, -angle);
    function slide(shape) {
      const world = new World();
      addSlab(space, world, "plane", { angle: -angle });
      const body = world.addRigid({ ...shape, position: local(0, 0.25), rotation: tilt(space, -angle) });
      return acceleration(world, 2, () => xOf(body.position) / Math.cos(angle));
    }

    test("a box holds or slides as friction says", () => {
      const expected = Math.max(0, G * (Math.sin(angle) - 0.5 * Math.cos(angle)));
      expect(slide({ shape: "box", size: aligned(1, 0.5, 1) })).toBeNear(expected, 0.02 * expected + 1e-4);
    });

    test("a ball rolls", () => {
      const inertia = dimension === 2 ? 1 / 2 : 2 / 5;
      expect(slide({ shape: "ball", radius: 0.25 })).toBeWithinPercent((G * Math.sin(angle)) / (1 + inertia), 1);
    });
  });

  test("a body in flight keeps its spin, and reports its turn", () => {
    const world = new World();
    const box = addBox(world, 0, 0, [1, 0.4], { angularVelocity: spin(20), velocity: v(3, 0) });
    run(world, 1);
    expect(box.position).toBeNear(v(3, -G / 2), 1e-3);
    const { angularVelocity, rotation } = box;
    expect(dimension === 2 ? angularVelocity : norm(angularVelocity)).toBeWithinPercent(20, 0.1);
    if (dimension === 2) expect(rotation).toBeNear(20 - 6 * Math.PI, 0.01);
    else expect(Math.abs(rotation.w)).toBeNear(Math.abs(tilt(space, 20).w), 0.01);
  });

  test("a torque turns a box by its inertia", () => {
    const world = weightless(space);
    const box = addBox(world, 0, 0, [2, 1], { mass: 6 });
    run(world, 1, () => box.applyTorque(spin(5)));
    expect(dimension === 2 ? box.angularVelocity : norm(box.angularVelocity)).toBeWithinPercent(5 / 2.5, 0.5);
    expect(box.position).toBeNear(v(0, 0), 1e-4);
  });

  test("two bodies that collide off centre keep their momentum", () => {
    const world = weightless(space);
    const bodies = [addBox(world, 0, 0, [1, 1], { velocity: v(4, 0), mass: 3 }), addBox(world, 2, 0.7)];
    const particles = bodies.flatMap(particlesOf);
    const start = kineticEnergy(particles);
    run(world, 1);
    expect(momentum(particles)).toBeWithinPercent(v(12, 0), 0.01);
    expect(kineticEnergy(particles)).toBeLessThan(start);
    expect(norm(bodies[1].velocity)).toBeGreaterThan(1);
  });

  test.each([2, 200])("a %d kg box hangs level from a rope that is tied above its centre", (mass) => {
    const world = new World();
    const rope = addHangingRope(space, world);
    const box = addBox(world, 0, -2.25, [0.5, 0.5], { mass });
    const tie = world.addLink(rope.last, box.pointAt(v(0, -2)));
    run(world, 3);
    expect(box.position).toBeNear(v(0, -2.25), 0.002);
    expect(tie.tension).toBeWithinPercent(mass * G, 2);
  });

  test("a box that is tied by a corner swings until its centre is under the rope", () => {
    const world = new World();
    const rope = addHangingRope(space, world);
    const box = addBox(world, 0.25, -2.25, [0.5, 0.5], { mass: 20, drag: 2 });
    const corner = box.pointAt(v(0, -2));
    world.addLink(rope.last, corner);
    expect(highest(record(world, 8, () => gap(rope.last, corner)))).toBeLessThan(0.005);
    expect(box.position).toBeNear(v(0, -2 - 0.25 * Math.SQRT2), 0.005);
  });

  test.each(["hinged", "pinned"])("a bar that is %s at its end swings as a physical pendulum", (how) => {
    const world = new World();
    const local = tilted(space, 0.05);
    const bar = addBox(world, 0, 0, [0.1, 2], { position: local(0, -1), rotation: tilt(space, 0.05) });
    if (how === "hinged") world.addHinge(bar, undefined, { point: v(0, 0), ...axis });
    else bar.pointAt(v(0, 0)).pin();
    const expected = 2 * Math.PI * Math.sqrt((1 + 4.01 / 12) / G);
    expect(period(world, 10, () => xOf(bar.position))).toBeWithinPercent(expected, 0.5);
  });

  test("a motor turns at its speed, and stalls at its torque", () => {
    const world = new World();
    const [free, stalled] = [0, 5].map((x) => {
      const arm = addBox(world, x + 1, 0, [2, 0.1], { drag: x });
      return world.addHinge(arm, undefined, { point: v(x, 0), speed: 2, maxTorque: x ? G / 2 : 100, ...axis });
    });
    run(world, 5);
    expect(free.angle).toBeWithinPercent(10, 1);
    expect(stalled.angle).toBeLessThan(-radians(59));
  });

  test("a brake holds a loaded arm where it is", () => {
    const world = new World({ sleep: false });
    const brake = world.addHinge(addBox(world, 1, 0, [2, 0.1]), undefined, { point: v(0, 0), speed: 0, ...axis });
    run(world, 10);
    expect(Math.abs(brake.angle)).toBeLessThan(radians(0.1));
  });

  test.each([0, 0.7, 2, 4])("a ragdoll that falls 5 m, turned by %d, keeps its knees between 0° and 150°", (turn) => {
    const world = onFloor();
    const local = tilted(space, turn);
    const at = (y, z = 0) => plus(v(0, 5), local(0, y, z));
    const limb = (y, length, mass) =>
      addBox(world, 0, 0, [0.14, length], { position: at(y), rotation: tilt(space, turn), mass });
    const [torso, thigh, shin] = [limb(0.35, 0.7, 35), limb(-0.22, 0.44, 9), limb(-0.66, 0.44, 4)];
    world.addHinge(thigh, torso, { point: at(0), min: -2, max: 0.3, ...axis });
    const knee = world.addHinge(shin, thigh, { point: at(-0.44), min: 0, max: radians(150), ...axis });
    const [above, below] = [thigh, shin].map((body) => body.pointAt(at(-0.44)));
    const frames = record(world, 4, () => [knee.angle, gap(above, below)]);
    expect(lowest(frames.map(([angle]) => angle))).toBeGreaterThan(radians(-2));
    expect(highest(frames.map(([angle]) => angle))).toBeLessThan(radians(152));
    expect(highest(frames.map(([, apart]) => apart))).toBeLessThan(0.01);
  });

  test("a box lies on a rope bridge, and loose balls lie on the box", () => {
    const world = new World();
    const sides = dimension === 2 ? [0] : [-0.3, 0.3];
    for (const z of sides)
      addHangingRope(space, world, { from: v(-2, 0, z), to: v(2, 0, z), length: 4.05, mass: 2 }).last.pin();
    const box = addBox(world, 0, 0, [1, 0.3], { mass: 20 });
    const ball = world.addParticle({ position: v(0.1, 0.4), radius: 0.1 });
    run(world, 4);
    // The ropes run straight from their pins to its corners.
    expect(box.position.y).toBeNear(0.15 + 0.04 - Math.sqrt(1.525 ** 2 - 1.5 ** 2), 0.01);
    expect(ball.position.y - box.position.y).toBeNear(0.25, 0.02);
  });

  test.each([
    ["a box", (world) => addBox(world, 0.6, 0.3)],
    ["a ball", (world) => world.addParticle({ position: v(0.3, 0.1), radius: 0.05 })],
  ])("%s that is made inside a box leaves it gently", (_, add) => {
    const world = weightless(space);
    const [box, other] = [addBox(world, 0, 0), add(world)];
    expect(highest(record(world, 4, () => norm(other.velocity)))).toBeLessThan(1);
    const apart = minus(other.position, box.position);
    expect(norm(apart)).toBeGreaterThan("pointAt" in other ? 0.99 : 0.54);
  });

  test("a body can be moved, turned and set going", () => {
    const world = weightless(space);
    const box = addBox(world, 0, 0);
    const corner = box.particle(0);
    const lever = corner.position;
    box.position = v(100, 5);
    box.rotation = tilt(space, Math.PI);
    box.velocity = v(1, 0);
    run(world, 1);
    expect(box.drawPosition).toBeNear(v(101, 5), 1e-4);
    expect(corner.position.y).toBeNear(5 - lever.y, 1e-4);
    corner.position = plus(corner.position, v(0, 10));
    world.step();
    expect(box.position.y).toBeNear(15, 1e-4);
    expect(box.velocity).toBeNear(v(1, 0), 1e-3);
  });

  test.runIf(dimension === 3)("a hinge with no axis refuses a motor later, as it does when it is made", () => {
    const world = new World();
    const hinge = world.addHinge(addBox(world, 0, 0), undefined, { point: v(0, 0) });
    for (const key of ["speed", "maxTorque"]) {
      expect(() => Object.assign(hinge, { [key]: 2 })).toThrow(new RegExp(`Hinge.${key}.*axis`));
      expect(hinge[key]).toBe(0);
    }
  });

  test("bad input is refused, and a hinge goes with its body", () => {
    const world = new World();
    const box = addBox(world, 0, 0);
    expect(() => world.addRigid({ shape: "capsule" })).toThrow(/addRigid: shape must be one of/);
    expect(() => world.addRigid({ shape: "ball" })).toThrow(/addRigid.*radius/);
    expect(() => addBox(world, 0, 0, [1, 1], { sise: 1 })).toThrow(/addRigid.*"sise"/);
    expect(() => world.addHinge(box, box, { point: v(0, 0) })).toThrow(/same body/);
    expect(() => box.particle(0).remove()).toThrow(/rigid body/);
    expect(() => world.addLink(box.particle(0), box.particle(1))).toThrow(/one rigid body/);
    const hinge = world.addHinge(box, undefined, { point: v(0, 0) });
    box.remove();
    world.step();
    expect([hinge.removed, world.bodies.length]).toEqual([true, 0]);
  });
});

describe("rigid polygons", () => {
  const { World, v } = flatSpace;
  const cup = [v(0, 0), v(3, 0), v(3, 2), v(2.5, 2), v(2.5, 0.5), v(0.5, 0.5), v(0.5, 2), v(0, 2)];

  test.each(["as it is", "reversed"])("a concave outline far out, %s, keeps its place and holds a box", (how) => {
    const at = v(3200, 2464);
    const world = new World();
    addSlab(flatSpace, world, "plane", { at });
    const outline = (how === "reversed" ? [...cup].reverse() : cup).map((point) => plus(point, at));
    const body = world.addRigid({ outline: [...outline, outline[0]] });
    const box = world.addRigid({ shape: "box", size: v(1, 1), position: plus(at, v(1.5, 3)) });
    run(world, 3);
    for (const [i, point] of outline.entries()) expect(body.particle(i).position).toBeNear(point, 0.005);
    expect(minus(box.position, at)).toBeNear(v(1.5, 1), 0.01);
    expect(minus(body.position, at)).toBeNear(v(1.5, 0.75), 0.005);
  });

  test("a ball rests in a hole", () => {
    const world = new World();
    addSlab(flatSpace, world, "plane");
    const square = (half) => [v(-half, 1 - half), v(half, 1 - half), v(half, 1 + half), v(-half, 1 + half)];
    const frame = world.addRigid({ outline: square(1), holes: [square(0.6)] });
    expect([...frame.edges]).toEqual([0, 1, 1, 2, 2, 3, 3, 0, 4, 7, 7, 6, 6, 5, 5, 4]);
    expect(() => world.addRigid({ outline: square(1), holes: [square(2)] })).toThrow(/holes\[0\] is not inside/);
    const ball = world.addRigid({ shape: "ball", radius: 0.2, position: v(0, 1.2) });
    run(world, 2);
    expect(ball.position).toBeNear(v(0, 0.6), 0.005);
  });

  test("an outline that crosses itself is refused", () => {
    const outline = [v(0, 0), v(1, 1), v(1, 0), v(0, 1)];
    expect(() => new World().addRigid({ outline })).toThrow(/addRigid: outline crosses/);
  });
});

describe("rigid bodies in 3D", () => {
  const { World, aligned } = solidSpace;

  test("a tumbling box keeps its angular momentum and its energy", () => {
    const world = weightless(solidSpace);
    const box = world.addRigid({ shape: "box", size: aligned(1, 0.5, 0.2), angularVelocity: aligned(0.1, 8, 0.1) });
    const particles = particlesOf(box);
    const angular = () =>
      particles.map(({ position, velocity, mass }) => times(cross(position, velocity), mass)).reduce(plus);
    const [start, work] = [angular(), kineticEnergy(particles)];
    run(world, 10);
    expect(angular()).toBeWithinPercent(start, 1);
    expect(kineticEnergy(particles)).toBeWithinPercent(work, 1);
  });

  test("two bars that cross rest on each other, edge on edge", () => {
    const world = new World();
    addSlab(solidSpace, world, "plane");
    world.addRigid({ shape: "box", size: aligned(3, 0.4, 0.4), position: aligned(0, 0.2) });
    const top = world.addRigid({ shape: "box", size: aligned(0.4, 0.4, 3), position: aligned(0, 1) });
    run(world, 3);
    expect(top.position).toBeNear(aligned(0, 0.6), 0.01);
  });

  test("a hull lands on a face", () => {
    const world = new World();
    addSlab(solidSpace, world, "plane");
    const points = [aligned(0, 0, 0), aligned(1, 0, 0), aligned(0, 0, 1), aligned(0, 1, 0), aligned(0.1, 0.1, 0.1)];
    const hull = world.addRigid({ shape: "hull", points, position: aligned(0, 1) });
    run(world, 3);
    expect(hull.position.y).toBeNear(0.25, 0.003);
  });
});
