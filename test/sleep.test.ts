import { describe, expect, test } from "vitest";
import { everyParticle, furthestApart, G, period, positionsOf, record, run, stateOf } from "./support/measures.js";
import { addHangingRope, addPendulum, addPin, weightless } from "./support/scenes.js";
import { addBox, addFloor, runUntilAsleep, settlers } from "./support/settling.js";
import { inEachSpace } from "./support/spaces.js";
import { range } from "./support/vectors.js";

const placesIn = (world) => positionsOf(everyParticle(world));

inEachSpace((space) => {
  const { World, v, aligned, xOf } = space;

  function settled(build, k = 1, options = {}) {
    const world = new World({ gravity: v(0, -G * k), ...options });
    addFloor(space, world);
    return { world, bodies: build(space, world, k) };
  }

  describe.each(Object.entries(settlers))("%s", (_name, build) => {
    test("falls asleep where it would have stayed, and at the same time in pixels", () => {
      const [metres, pixels] = [1, 64].map((k) => settled(build, k));
      const { world, bodies } = metres;
      runUntilAsleep(world);
      runUntilAsleep(pixels.world);
      expect(pixels.world.time).toBeWithinPercent(world.time, 25);
      expect([...bodies, ...everyParticle(world)].every(({ asleep }) => asleep)).toBe(true);

      const places = placesIn(world);
      run(world, 1);
      expect(furthestApart(placesIn(world), places)).toBe(0);
      world.sleep = false;
      expect(world.asleep).toBe(false);
      expect(Math.max(...record(world, 2, () => furthestApart(placesIn(world), places)))).toBeLessThan(0.003);
      expect(bodies.some(({ asleep }) => asleep)).toBe(false);
    });
  });

  test.each(Object.entries(settlers))(
    "%s has the same future from a snapshot, nearly or fast asleep",
    (_name, build) => {
      const { world } = settled(build);
      const snapshots = [];
      while (!world.asleep && world.time < 60) {
        snapshots.push(world.snapshot());
        run(world, 0.4);
      }
      for (const bytes of [...snapshots.slice(-2), world.snapshot()]) {
        const [own, other] = [world, new World()].map((each) => {
          each.restore(bytes);
          run(each, 1);
          const wasAsleep = each.asleep;
          everyParticle(each).at(-1).applyImpulse(v(0.01, 0.01));
          return [wasAsleep, ...record(each, 0.2, () => each.hash())];
        });
        expect(own[0]).toBe(true);
        expect(other).toEqual(own);
      }
    },
  );

  test("a restore keeps the future of the world that the snapshot was taken from, whoever reads `asleep`", () => {
    const { world, bodies } = settled(settlers["a box stack"]);
    const future = (look) =>
      record(
        world,
        3,
        () => world.hash(),
        (time) => {
          for (const sign of time > 2 ? [1, -1] : []) {
            bodies[3].particle(0).applyForce(v(sign, 0));
            look();
          }
          if (time > 2.5) bodies[3].velocity = v(1, 0);
        },
      );
    run(world, 0.9);
    const bytes = world.snapshot();
    const first = future(() => {});
    world.restore(bytes);
    expect(future(() => world.asleep)).toEqual(first);
  });

  test("until something sleeps, the motion is that of a world without sleep, to the bit", () => {
    const [on, off] = [true, false].map((sleep) => {
      const { world } = settled(settlers["a swinging rope"], 1, { sleep });
      run(world, 3);
      return JSON.stringify(stateOf(world));
    });
    expect(on).toBe(off);
  });

  describe("never freezes", () => {
    test.each([1e-2, 1e-6])("a drift of %s m/s with no gravity", (speed) => {
      const world = weightless(space);
      const ball = world.addParticle({ velocity: v(speed, 0), radius: 0.5, drag: 0 });
      const box = addBox(space, world, 0, 5, 1, { velocity: v(speed, 0), drag: 0 });
      run(world, 10);
      for (const thing of [ball, box]) expect(xOf(thing.position)).toBeWithinPercent(10 * speed, 1);
    });

    test("a puck that glides over ice at 1 mm/s", () => {
      const world = new World();
      addFloor(space, world, { friction: 0 });
      const puck = world.addParticle({ position: v(0, 0.1), velocity: v(0.001, 0), radius: 0.1, drag: 0 });
      run(world, 10);
      expect(xOf(puck.position)).toBeWithinPercent(0.01, 1);
    });

    test("a ball that starts from rest on a slope of 1 in 10,000", () => {
      const world = new World();
      addFloor(space, world, { friction: 0, normal: v(1e-4, 1) });
      const ball = world.addParticle({ position: v(0, 0.1), radius: 0.1, drag: 0 });
      run(world, 10);
      expect(xOf(ball.position)).toBeWithinPercent((G * 1e-4 * 100) / 2, 3);
    });

    // The shortest two swing in time with the checks for sleep.
    test.each([0.0155, 0.0621, 1, 100])("a pendulum of %s m that swings by a degree", (length) => {
      const world = new World();
      const position = v(length * Math.sin(0.0175), -length * Math.cos(0.0175));
      const { bob } = addPendulum(space, world, { position, drag: 0 });
      const expected = 2 * Math.PI * Math.sqrt(length / G);
      const swing = period(world, Math.max(10, 3 * expected), () => (bob.asleep ? Number.NaN : xOf(bob.position)));
      expect(swing).toBeWithinPercent(expected, 1);
      expect(bob.asleep).toBe(false);
    });

    test("a wheel that a motor turns once in two hours", () => {
      const world = new World();
      const wheel = addBox(space, world, 0, 0);
      const axis = space.dimension === 3 ? { axis: aligned(0, 0, 1) } : {};
      const hinge = world.addHinge(wheel, undefined, { point: v(0, 0), speed: 0.001, maxTorque: 100, ...axis });
      run(world, 10);
      expect(Math.abs(hinge.angle)).toBeWithinPercent(0.01, 3);
    });

    test("a load that is hoisted, or carried, at 0.1 mm/s", () => {
      const world = new World();
      const rope = addHangingRope(space, world);
      const platform = world.addCollider({ shape: "box", position: aligned(5, -0.5), size: aligned(4, 1, 4) });
      const box = addBox(space, world, 5, 0.5);
      runUntilAsleep(world);
      const [low, start] = [rope.last.position.y, box.position.x];
      run(world, 10, (time) => {
        rope.length = 2 - 1e-4 * time;
        platform.moveTo(aligned(5 + 1e-4 * time, -0.5));
      });
      expect(rope.last.position.y - low).toBeWithinPercent(0.001, 5);
      expect(box.position.x - start).toBeWithinPercent(0.001, 5);
    });

    test("a flag in gusts", () => {
      const { world } = settled(settlers["a curtain"], 1, { wind: v(0.3, 0, 0.3), gusts: {} });
      expect(record(world, 10, () => world.asleep)).not.toContain(true);
    });
  });

  test("ropes on one pin, and boxes on one floor, sleep and wake apart", () => {
    const world = new World();
    addFloor(space, world, { point: v(0, -5) });
    const pin = addPin(world, v(0, 0));
    const [near, far] = [1, 2].map((length) => world.addParticle({ position: v(0, -length), drag: 2 }));
    for (const bob of [near, far]) world.addLink(pin, bob);
    const boxes = [0, 3].map((x) => addBox(space, world, x, -4.5));
    runUntilAsleep(world);
    near.applyImpulse(v(1, 0));
    boxes[0].wake();
    const sleepers = () => [world, near, far, ...boxes].map(({ asleep }) => asleep);
    expect(sleepers()).toEqual([false, false, true, false, true]);
    run(world, 0.5);
    expect(sleepers()).toEqual([false, false, true, false, true]);
    runUntilAsleep(world);
  });

  test("a sleeper that is struck takes the blow as if it were awake", () => {
    const world = weightless(space);
    const ball = (x, speed) =>
      world.addParticle({ position: v(x, 0), velocity: v(speed, 0), radius: 0.1, restitution: 1, drag: 0 });
    const [target, cue] = [ball(0, 0), ball(-40, 20)];
    run(world, 1.5);
    expect([target.asleep, cue.asleep]).toEqual([true, false]);
    run(world, 1);
    expect(target.velocity).toBeNear(v(20, 0), 0.4);
    expect(cue.velocity).toBeNear(v(0, 0), 0.4);
  });

  test.each(Object.entries(settlers))("a ball that is thrown at %s wakes it", (_name, build) => {
    const { world } = settled(build);
    runUntilAsleep(world);
    const target = everyParticle(world).findLast(({ pinned }) => !pinned);
    const { x, y, z } = target.position;
    world.addParticle({ position: aligned(x + 0.02, y + 5, z), velocity: v(0, -10), radius: 0.15, mass: 0.5 });
    const sleeping = record(world, 0.7, () => target.asleep);
    expect([sleeping[0], sleeping.at(-1)]).toEqual([true, false]);
  });

  test("a sleeper keeps its tension and its contacts, and reports no events", () => {
    const world = new World();
    const { link } = addPendulum(space, world, { position: v(0, -1), mass: 10 });
    const floor = addFloor(space, world, { point: v(0, -5) });
    world.addParticle({ position: v(0, -4.9), radius: 0.1, contactEvents: true });
    const types = (seconds) => record(world, seconds, () => world.contactEvents.map(({ type }) => type)).flat();
    expect(types(3)).toEqual(["begin"]);
    expect(world.asleep).toBe(true);
    expect(link.tension).toBeWithinPercent(10 * G, 0.1);
    world.wake();
    expect(types(0.1)).toEqual([]);
    expect(link.tension).toBeWithinPercent(10 * G, 0.1);
    runUntilAsleep(world);
    floor.remove();
    expect(types(0.1)).toEqual(["end"]);
  });

  test("a frame loop that keeps assigning the same values lets the world sleep", () => {
    const world = new World();
    const rope = addHangingRope(space, world);
    const wall = world.addCollider({ shape: "ball", position: v(3, 0), radius: 1 });
    const grab = world.grab(v(0, -2));
    for (const _ of range(300)) {
      Object.assign(world, { gravity: world.gravity, wind: world.wind, substeps: 8, iterations: 1, sleep: true });
      rope.first.moveTo(v(0, 0));
      rope.last.applyForce(v(0, 0));
      wall.moveTo(v(3, 0));
      grab.moveTo(v(0, -2));
      world.advance(0.02);
    }
    expect(world.asleep).toBe(true);
    expect(world.time).toBeNear(6, 0.02);
  });

  test("what sleeps is drawn where it is, also after the origin moves", () => {
    const { world, bodies } = settled(settlers["a dropped rope"]);
    const [rope] = bodies;
    void rope.positions;
    for (let frame = 0; frame < 3000 && !world.asleep; frame++) world.advance(0.011);
    expect(rope.positions[1]).toBe(Math.fround(rope.first.position.y));
    world.origin = v(0, 1);
    expect(rope.positions[1]).toBeNear(rope.first.position.y - 1, 1e-6);
  });

  test("a world with nothing in it is asleep after a step", () => {
    const world = new World();
    addFloor(space, world);
    run(world, 0.05);
    expect(world.asleep).toBe(true);
    world.addParticle();
    expect(world.asleep).toBe(false);
  });
});
