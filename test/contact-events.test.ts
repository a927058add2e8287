import { describe, expect, test } from "vitest";
import { G, record, run } from "./support/measures.js";
import { inEachSpace } from "./support/spaces.js";
import { distance, flat, range } from "./support/vectors.js";

const eventsOver = (world, seconds, beforeStep) => record(world, seconds, () => world.contactEvents, beforeStep).flat();
const typesOf = (events) => events.map(({ type }) => type);

inEachSpace(({ World, v, aligned, dimension }) => {
  const still = (options) => new World({ gravity: v(0, 0), ...options });
  const addFloor = (world, options) => world.addCollider({ shape: "plane", normal: v(0, 1), ...options });
  const addBall = (world, options) => world.addParticle({ position: v(0, 0.5), radius: 0.1, ...options });
  const turn = (angle) => (dimension === 2 ? angle : { x: 0, y: 0, z: Math.sin(angle / 2), w: Math.cos(angle / 2) });

  describe("contact events", () => {
    test("there are none unless asked for", () => {
      const world = new World();
      addFloor(world);
      addBall(world);
      expect(eventsOver(world, 1)).toEqual([]);
    });

    test("touches gives a resting ball's point, normal and weight unasked, and none for a ball in the air", () => {
      const world = new World({ sleep: false, bounds: { min: aligned(-5, 0, -5), max: aligned(5, 5, 5) } });
      expect(world.touches).toEqual([]);
      addBall(world, { mass: 2 });
      world.step();
      expect(world.touches).toEqual([]);
      run(world, 1);
      expect(world.touches).toHaveLength(1);
      const [{ point, normal, impulse }] = world.touches;
      expect(distance(point, v(0, 0))).toBeLessThan(0.005);
      expect(distance(normal, v(0, 1))).toBeLessThan(1e-6);
      expect(impulse / world.timeStep / (2 * G)).toBeCloseTo(1, 2);
    });

    test.each(["ball", "floor"])("a bounce has a begin with its impulse and an end, when the %s asks", (asker) => {
      const world = still();
      const floor = addFloor(world, { contactEvents: asker === "floor" });
      const ball = addBall(world, { mass: 2, velocity: v(0, -3.1), restitution: 0.5, contactEvents: asker === "ball" });
      const events = eventsOver(world, 1);
      expect(typesOf(events)).toEqual(["begin", "end"]);
      for (const { particle, collider, body, other, normal } of events) {
        expect(particle).toBe(ball);
        expect(collider).toBe(floor);
        expect([body, other]).toEqual([undefined, undefined]);
        expect(normal).toBeNear(v(0, 1), 1e-5);
      }
      expect(events[0].point).toBeNear(v(0, 0), 0.03);
      expect(events[0].impulse).toBeWithinPercent(2 * 1.5 * 3.1, 2);
      expect(events[1].impulse).toBe(0);
    });

    test("a resting ball begins once, with its weight, and ends when it is lifted", () => {
      const world = new World();
      addFloor(world);
      const ball = addBall(world, { position: v(0, 0.1), mass: 3, contactEvents: true });
      const events = eventsOver(world, 2);
      expect(typesOf(events)).toEqual(["begin"]);
      expect(events[0].impulse).toBeWithinPercent(3 * G * world.timeStep, 10);
      ball.velocity = v(0, 5);
      expect(typesOf(eventsOver(world, 0.2))).toEqual(["end"]);
    });

    test.each(["ball", "floor"])("a contact ends when the %s is removed", (which) => {
      const world = new World();
      const things = { floor: addFloor(world, { contactEvents: true }), ball: addBall(world) };
      run(world, 1);
      things[which].remove();
      // This takes the row of a removed ball.
      addBall(world, { position: v(0, 9) });
      world.step();
      expect(typesOf(world.contactEvents)).toEqual(["end"]);
      expect(world.contactEvents[0].particle).toBe(things.ball);
      expect(world.contactEvents[0].collider).toBe(things.floor);
    });

    test("a rope is one thing, and loose particles are one each", () => {
      const world = new World();
      addFloor(world, { contactEvents: true });
      const rope = world.addRope({ from: v(-3, 0.3), to: v(-1, 0.3) });
      const grains = world.addParticles({ positions: flat(range(3).map((i) => v(i, 0.3))), radius: 0.1 });
      const events = eventsOver(world, 2);
      expect(typesOf(events)).toEqual(range(4).map(() => "begin"));
      expect(events.filter(({ body }) => body === rope).length).toBe(1);
      expect(new Set(events.filter(({ body }) => body === grains).map(({ particle }) => particle)).size).toBe(3);
    });

    test.each([0, 1])("between two balls, the particle is the one that asked (%i)", (asker) => {
      const world = still();
      const balls = [-1, 1].map((side, i) =>
        addBall(world, {
          position: v(side, 0),
          velocity: v(-2.1 * side, 0),
          restitution: 1,
          contactEvents: i === asker,
        }),
      );
      const events = eventsOver(world, 1);
      expect(typesOf(events)).toEqual(["begin", "end"]);
      expect(events[0].particle).toBe(balls[asker]);
      expect(events[0].other).toBe(balls[1 - asker]);
      expect(events[0].normal).toBeNear(v(asker ? 1 : -1, 0), 1e-4);
      expect(events[0].impulse).toBeWithinPercent(4.2, 2);
    });

    test("a ball on a rope names the rope", () => {
      const world = new World();
      const rope = world.addRope({ from: v(-1, 0), to: v(1, 0), segments: 3, radius: 0.05, mass: 0 });
      const ball = addBall(world, { contactEvents: true });
      const [event] = eventsOver(world, 0.5);
      expect(event.particle).toBe(ball);
      expect(event.otherBody).toBe(rope);
      expect(event.normal).toBeNear(v(0, 1), 1e-3);
    });

    test("the bounds give none", () => {
      const world = new World({ bounds: { min: aligned(-1, 0, -1), max: aligned(1, 1, 1) } });
      const ball = addBall(world, { contactEvents: true });
      expect(eventsOver(world, 1)).toEqual([]);
      expect(ball.position.y).toBeNear(0.1, 0.005);
    });

    test("advance keeps those of all its steps, and a list that was read stays as it was", () => {
      const world = still();
      addFloor(world);
      addBall(world, { velocity: v(0, -5), restitution: 1, contactEvents: true });
      world.advance(0.2);
      const events = world.contactEvents;
      world.advance(0.001);
      expect(typesOf(events)).toEqual(["begin", "end"]);
      expect(world.contactEvents).toEqual([]);
    });
  });

  describe("sensors", () => {
    const SENSORS = [
      ["ball", { radius: 1 }],
      ["box", { size: aligned(2, 2, 2) }],
    ];

    test.each(SENSORS)("a %s reports from entry to exit, and changes nothing", (shape, options) => {
      const world = still();
      world.addCollider({ shape, ...options, sensor: true });
      const ball = addBall(world, { position: aligned(-2.1, 0), velocity: aligned(2, 0) });
      const log = record(world, 2, () => world.contactEvents.map((event) => ({ ...event, time: world.time }))).flat();
      expect(typesOf(log)).toEqual(["begin", "end"]);
      expect(log[0].time).toBeNear(0.5, 0.02);
      expect(log[1].time).toBeNear(1.6, 0.04);
      expect(log[0].impulse).toBe(0);
      expect(ball.velocity).toBeNear(aligned(2, 0), 1e-5);
    });

    test.each(SENSORS)("a %s notices what is made inside it", (shape, options) => {
      const world = still();
      world.addCollider({ shape, ...options, sensor: true });
      const ball = addBall(world, { position: v(0, 0.2) });
      expect(typesOf(eventsOver(world, 0.5))).toEqual(["begin"]);
      expect(ball.position).toBeNear(v(0, 0.2), 0);
    });

    test("a thin one notices what passes through within a step", () => {
      const world = still();
      world.addCollider({ shape: "box", size: aligned(0.01, 2, 2), sensor: true });
      addBall(world, { position: aligned(-2.4, 0), velocity: aligned(100, 0), radius: 0.02 });
      expect(typesOf(eventsOver(world, 0.1))).toEqual(["begin", "end"]);
    });
  });

  describe("filtering", () => {
    const CASES = [
      [{}, {}, true],
      [{ group: 2 }, { mask: 6 }, true],
      [{ group: 2 ** 31 }, { mask: 1 << 31 }, true],
      [{ group: 2 }, { mask: ~2 }, false],
      [{ mask: 2 }, { group: 5 }, false],
      [{ collides: false }, {}, false],
      [{}, { collides: false }, false],
    ];

    test.each(CASES)("a ball of %o on a floor of %o is held: %s", (own, theirs, isHeld) => {
      const world = new World();
      addFloor(world, theirs);
      const ball = addBall(world, { ...own, contactEvents: true });
      expect(eventsOver(world, 1).length).toBe(Number(isHeld));
      expect(ball.position.y).toBeNear(isHeld ? 0.1 : 0.5 - G / 2, 0.005);
    });

    test.each(CASES)("a ball of %o on a rope of %o is held: %s", (own, theirs, isHeld) => {
      const world = new World();
      world.addRope({ from: aligned(-1, 0), to: aligned(1, 0), segments: 3, radius: 0.05, mass: 0, ...theirs });
      const ball = addBall(world, own);
      run(world, 1);
      expect(ball.position.y).toBeNear(isHeld ? 0.15 : 0.5 - G / 2, 0.005);
    });

    test("bounds hold what collides with nothing", () => {
      const world = new World({ bounds: { min: aligned(-1, 0, -1), max: aligned(1, 1, 1) } });
      const balls = [{ collides: false }, { group: 0, mask: 0 }].map((options) => addBall(world, options));
      run(world, 1);
      for (const ball of balls) expect(ball.position.y).toBeNear(0.1, 0.005);
    });

    test("bad bits are refused", () => {
      expect(() => addBall(still(), { group: 1.5 })).toThrow("addParticle: group");
      expect(() => still().addRope({ from: v(0, 0), to: v(1, 0), mask: "all" })).toThrow("addRope: mask");
    });
  });

  describe("attach", () => {
    function buildCrane() {
      const world = new World();
      const collider = world.addCollider({ shape: "ball", radius: 0.2, position: aligned(1, 1), rotation: turn(1) });
      const rope = world.addRope({ from: aligned(2, 1), to: aligned(2, -1), segments: 8 });
      rope.first.attach(collider);
      return { world, collider, rope };
    }

    test("the particle follows moves and turns, and pulls its rope along", () => {
      const { world, collider, rope } = buildCrane();
      run(world, 0.5);
      expect(rope.first.pinned).toBe(true);
      expect(rope.first.position).toBeNear(aligned(2, 1), 1e-12);
      run(world, 1, (time) => collider.moveTo(aligned(1 + 3 * time, 1), turn(1 - (time * Math.PI) / 2)));
      expect(rope.first.position).toBeNear(aligned(4, 0), 1e-12);
      expect(distance(rope.first.position, rope.last.position)).toBeLessThan(2.002);
    });

    test("attaching after a move was asked for takes the particle along", () => {
      const { world, collider } = buildCrane();
      const particle = world.addParticle({ position: aligned(0, 0) });
      collider.moveTo(aligned(1, 1.5));
      particle.attach(collider);
      world.step();
      expect(particle.position).toBeNear(aligned(0, 0.5), 1e-12);
    });

    test.each(["before", "after"])("a teleport is no jolt, with the rope translated %s it", (order) => {
      const { world, collider, rope } = buildCrane();
      if (order === "before") rope.translate(aligned(100, 0));
      collider.position = aligned(101, 1);
      if (order === "after") rope.translate(aligned(100, 0));
      expect(rope.first.position).toBeNear(aligned(102, 1), 1e-12);
      run(world, 0.2);
      expect(rope.last.position).toBeNear(aligned(102, -1), 0.002);
    });

    test("moving the particle attaches it at the new place", () => {
      const { world, collider, rope } = buildCrane();
      rope.first.moveTo(aligned(2.1, 1));
      world.step();
      collider.moveTo(aligned(1, 1.1));
      world.step();
      expect(rope.first.position).toBeNear(aligned(2.1, 1.1), 1e-12);
    });

    test.each([
      ["unpinning", ({ rope }) => rope.first.unpin()],
      ["removing the collider", ({ collider }) => collider.remove()],
    ])("%s lets go, at the collider's speed", (_, letGo) => {
      const crane = buildCrane();
      const { world, collider, rope } = crane;
      run(world, 0.5, (time) => collider.moveTo(aligned(1, 1 + 2 * time)));
      letGo(crane);
      expect(rope.first.pinned).toBe(false);
      expect(rope.first.velocity).toBeNear(aligned(0, 2), 1e-3);
      const { position } = rope.first;
      rope.first.pin();
      (collider.removed ? world.addCollider({ shape: "ball", radius: 0.1 }) : collider).moveTo(aligned(-5, 0));
      world.step();
      expect(rope.first.position).toBeNear(position, 0);
    });

    test("only a collider of the same world will do", () => {
      const { world, collider, rope } = buildCrane();
      const particle = world.addParticle();
      expect(() => particle.attach(rope)).toThrow("must be a Collider");
      expect(() => particle.attach(buildCrane().collider)).toThrow("another world");
      collider.remove();
      expect(() => particle.attach(collider)).toThrow("has been removed");
      expect(particle.pinned).toBe(false);
    });
  });

  describe("a slider's handle", () => {
    test("goes with its particle, and refuses what is not a particle and another rope", () => {
      const world = still();
      const rope = world.addRope({ from: v(-1, 0), to: v(1, 0) });
      const rider = world.addParticle();
      expect(() => world.addSlider(rope, rider)).toThrow("addSlider: particle must be a Particle");
      expect(() => world.addSlider(rider, rider)).toThrow("addSlider: rope must be a Rope");
      expect(() => world.addSlider(rope.first, rope)).toThrow("part of that rope");
      const first = world.addSlider(rider, rope);
      expect(first.particle).toBe(rider);
      first.remove();
      const second = world.addSlider(rider, rope);
      expect([first.removed, second.removed]).toEqual([true, false]);
      rider.remove();
      expect(second.removed).toBe(true);
    });
  });
});
