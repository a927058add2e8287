import { describe, expect, test } from "vitest";
import { World as World3d } from "../src/3d.js";
import {
  drawnPoints,
  furthestApart,
  gap,
  particlesOf,
  positionsOf,
  record,
  run,
  topSpeed,
} from "./support/measures.js";
import { addCurtain, addHangingRope, rowOf, weightless } from "./support/scenes.js";
import { inEachSpace } from "./support/spaces.js";
import { distance, flat, highest, lowest, minus, plus, range, times } from "./support/vectors.js";

describe("self-collision of a cape", () => {
  const sheet = {
    origin: { x: -0.3, y: 1.55, z: -0.2 },
    across: { x: 0.6, y: 0, z: 0 },
    down: { x: 0, y: -1.1, z: 0 },
  };

  test("leaves no knot after its wearer turns about in one frame at a run", () => {
    const world = new World3d({ wind: { x: 0, y: 0, z: 2 } });
    const cape = world.addCloth({ ...sheet, columns: 13, rows: 21, terminalSpeed: 2 });
    for (const pin of rowOf(cape, 0)) pin.pin();
    const torso = world.addCollider({
      shape: "capsule",
      from: { x: 0, y: 1, z: 0 },
      to: { x: 0, y: 1.45, z: 0 },
      radius: 0.17,
    });
    const follower = cape.follow({ normals: { x: 0, y: 0, z: -1 } });
    const move = (time) => {
      const position = { x: 0, y: 0, z: 6 * Math.max(0, 1 - Math.abs(time - 1)) };
      const rotation = { x: 0, y: Number(time > 1), z: 0, w: Number(time <= 1) };
      for (const thing of [follower, torso]) thing.moveTo(position, rotation);
    };
    expect(record(world, 4, () => world.worstStretch, move).at(-1)).toBeLessThan(0.005);
    for (const { position } of rowOf(cape, 20)) {
      expect(position.y).toBeLessThan(0.9);
      expect(position.z).toBeGreaterThan(0.19);
    }
  });

  test.each([
    ["is off by default", {}, false, false],
    ["stays on if asked for", { selfCollides: true }, false, true],
    ["comes back when the follower goes", {}, true, true],
    ["stays off if asked for", { selfCollides: false }, true, false],
  ])("%s", (_, options, isTakenOff, isOn) => {
    const world = new World3d();
    world.addCollider({ shape: "plane", normal: { x: 0, y: 1, z: 0 } });
    const cape = world.addCloth({ ...sheet, down: { x: 0, y: -1.1, z: 0.01 }, columns: 6, rows: 16, ...options });
    world.step();
    const follower = cape.follow();
    world.step();
    if (isTakenOff) follower.remove();
    const touchesItself = () => Number(world.touches.some(({ normal }) => Math.abs(normal.y) < 0.999));
    expect(highest(record(world, 1.5, touchesItself))).toBe(Number(isOn));
  });
});

inEachSpace((space) => {
  const { World, v, xOf, dimension } = space;
  /** About the vertical in 3D. */
  const HALF_TURN = dimension === 3 ? { x: 0, y: 1, z: 0, w: 0 } : Math.PI;
  const halfTurned = ({ x, y, z }) => (dimension === 3 ? { x: -x, y, z: -z } : { x: -x, y: -y });
  const forward = dimension === 3 ? v(0, 0, 1) : v(1, 0);

  const addCape = (world, options = {}) =>
    addCurtain(space, world, { across: v(0.6, 0), down: v(0, -1.2), columns: 10, rows: 16, ...options });
  const firstRowStretch = (cape) => highest(rowOf(cape, 0).map((pin, i) => gap(pin, cape.at(i, 1)) / 0.08 - 1));

  describe("a cape on an anchor at 30 m/s stretches under 2% in its first row", () => {
    test.each([
      ["forward", forward],
      ["sideways", v(-1, 0)],
    ])("when it follows a pose that starts dead and goes %s", (_, direction) => {
      const world = new World();
      const cape = addCape(world);
      const follower = cape.follow();
      const move = (time) => follower.moveTo(times(direction, 30 * time));
      expect(highest(record(world, 2, () => firstRowStretch(cape), move))).toBeLessThan(0.02);
      expect(cape.at(0, 0).position).toBeNear(times(direction, 60), 1e-9);
    });

    test.each([
      ["forward", forward],
      ["sideways", v(-1, 0)],
      ["up", v(0, 1)],
    ])("when its bare pins start dead, go %s and stop dead", (_, direction) => {
      const world = new World();
      const cape = addCape(world);
      const pins = rowOf(cape, 0);
      const starts = positionsOf(pins);
      const move = (time) =>
        pins.forEach((pin, i) => void pin.moveTo(plus(starts[i], times(direction, 30 * Math.min(time, 0.5)))));
      expect(highest(record(world, 1, () => firstRowStretch(cape), move))).toBeLessThan(0.02);
    });

    test("when its pins are moved one by one", () => {
      const world = new World();
      const cape = addCape(world, { velocity: times(forward, 30) });
      const pins = rowOf(cape, 0);
      const starts = positionsOf(pins);
      const move = (time) => pins.forEach((pin, i) => void pin.moveTo(plus(starts[i], times(forward, 30 * time))));
      expect(highest(record(world, 2, () => firstRowStretch(cape), move))).toBeLessThan(0.02);
    });
  });

  describe("teleport", () => {
    test.each([60, 144])("by 100 m and 180° keeps a running cape's shape and relative speed, at %d Hz", (rate) => {
      const [plain, moved] = range(2).map(() => {
        const world = new World();
        const cape = addCape(world);
        return { world, cape, follower: cape.follow({ maxDistance: 0.8, inertia: 0.8, normals: times(forward, -1) }) };
      });
      const anchorAt = (frame) => times(forward, (30 * frame) / rate);
      const jump = rate + 1;
      for (const frame of range(jump)) {
        for (const { world, follower } of [plain, moved]) {
          follower.moveTo(anchorAt(frame + 1));
          world.advance(1 / rate);
        }
      }
      const [about, offset] = [anchorAt(jump), v(100, 0)];
      const placed = (point) => plus(plus(about, offset), halfTurned(minus(point, about)));
      moved.cape.teleport({ offset, rotation: HALF_TURN, about });
      moved.world.gravity = halfTurned(plain.world.gravity);
      const velocities = ({ cape }) => particlesOf(cape).map(({ velocity }) => velocity);
      const expectAlike = (near, fast) => {
        const expected = positionsOf(particlesOf(plain.cape)).map(placed);
        expect(furthestApart(positionsOf(particlesOf(moved.cape)), expected)).toBeLessThan(near);
        expect(furthestApart(velocities(moved), velocities(plain).map(halfTurned))).toBeLessThan(fast);
      };
      expectAlike(1e-9, 1e-9);
      for (const frame of range(rate / 4)) {
        plain.follower.moveTo(anchorAt(jump + frame + 1));
        moved.follower.moveTo(placed(anchorAt(jump + frame + 1)), HALF_TURN);
        for (const { world } of [plain, moved]) world.advance(1 / rate);
      }
      expectAlike(0.001, 0.05);
    });

    test("turns about the middle by default, and takes a clamp with it", () => {
      const world = weightless(space);
      const rope = world.addRope({ from: v(0, 0), to: v(2, 0), bendStiffness: 5 });
      rope.clamp("first", v(1, 0));
      rope.teleport({ rotation: HALF_TURN });
      expect(drawnPoints(rope)[0]).toBeNear(v(2, 0), 1e-6);
      run(world, 0.5);
      expect(rope.last.position).toBeNear(v(0, 0), 1e-4);
    });
  });

  describe("follow", () => {
    const addHair = (world, options = {}) => addHangingRope(space, world, { to: v(0, -1), segments: 10, ...options });

    test("keeps each particle within its maxDistance, and pins those that have none", () => {
      const world = new World({ wind: v(20, 0) });
      const hair = world.addRope({ from: v(0, 0), to: v(0, -1), segments: 10, terminalSpeed: 2 });
      const rest = positionsOf(particlesOf(hair));
      const maxDistance = range(11).map((i) => 0.03 * i);
      const follower = hair.follow({ maxDistance });
      let targets = rest;
      const move = (time) => {
        targets = rest.map((point) => plus(point, v(Math.sin(6 * time), 0)));
        follower.setTargets(flat(targets));
      };
      const excess = () => highest(particlesOf(hair).map((p, i) => distance(p.position, targets[i]) - maxDistance[i]));
      expect(highest(record(world, 2, excess, move))).toBeLessThan(1e-5);
      expect(distance(hair.last.position, targets[10])).toBeGreaterThan(0.25);
      expect(particlesOf(hair).map(({ pinned }) => pinned)).toEqual(range(11).map((i) => i === 0));
    });

    test("keeps particles in front of a backstop, which turns with the pose", () => {
      const world = new World({ gravity: v(-10, -3) });
      const hair = addHair(world, { selfCollides: false });
      const follower = hair.follow({ normals: v(1, 0), backstop: 0.1 });
      const deepest = () => lowest(positionsOf(particlesOf(hair)).map(xOf));
      expect(lowest(record(world, 2, deepest))).toBeWithinPercent(-0.1, 0.1);
      expect(topSpeed(particlesOf(hair))).toBeLessThan(0.1);
      follower.moveTo(v(0, 0), HALF_TURN);
      expect(lowest(record(world, 2, deepest))).toBeLessThan(-0.8);
    });

    test("takes its targets from the pose that it was given, to the next", () => {
      const world = new World();
      const hair = world.addRope({ from: v(2, 0), to: v(3, 0), segments: 2 });
      const turn = (angle) => (dimension === 2 ? angle : { ...v(0, 0, Math.sin(angle / 2)), w: Math.cos(angle / 2) });
      const follower = hair.follow({ maxDistance: 0, position: v(1, 0), rotation: turn(0.3) });
      follower.moveTo(v(0, 5), turn(0.3 + Math.PI / 2));
      world.step();
      expect(hair.last.position).toBeNear(v(0, 7), 1e-9);
    });

    test("inertia scales the swing that the anchor's motion gives, air included", () => {
      const [none, half, all] = [0, 0.5, 1].map((inertia) => {
        const world = new World();
        const hair = addHair(world, { terminalSpeed: 10 });
        const follower = hair.follow({ inertia });
        const swing = () => Math.abs(xOf(minus(hair.last.position, hair.first.position)));
        return highest(record(world, 1, swing, (time) => follower.moveTo(v(0.5 * time * time, 0))));
      });
      expect(all).toBeGreaterThan(0.1);
      expect(half).toBeWithinPercent(all / 2, 10);
      expect(none).toBeLessThan(0.001);
    });

    test("gives the same state at the same step at any frame rate", () => {
      const [slow, ...others] = [60, 20, 240].map((rate) => {
        const world = new World();
        const hair = addHair(world);
        const follower = hair.follow({ maxDistance: 0.1, inertia: 0.5 });
        // The anchor stops halfway, and is then left alone.
        for (const frame of range(rate)) {
          if (frame < rate / 2) follower.moveTo(v((3 * (frame + 1)) / rate, 0));
          world.advance(1 / rate);
        }
        return positionsOf(particlesOf(hair));
      });
      for (const other of others) expect(furthestApart(other, slow)).toBeLessThan(1e-4);
    });

    test("lets go of what is cut off, and of everything once it is removed", () => {
      const world = new World();
      const hair = world.addRope({ from: v(0, 0), to: v(1, 0) });
      const follower = hair.follow({ maxDistance: 0.05 });
      const [{ pieces }] = space.cut(world, [0.52, 1], [0.52, -1]);
      run(world, 1);
      expect(hair.first.position.y).toBeNear(-0.05, 0.001);
      expect(pieces[1].last.position.y).toBeLessThan(-4);
      follower.remove();
      run(world, 1);
      expect(hair.first.position.y).toBeLessThan(-4);
      expect(() => follower.moveTo(v(0, 0))).toThrow("Follower.moveTo: it has been removed");
    });

    test("refuses bad input, and keeps the follower that it had", () => {
      const hair = addHair(new World());
      const follower = hair.follow();
      expect(() => hair.follow({ maxDistance: [1, 2] })).toThrow("Body.follow: maxDistance must hold 11 numbers");
      expect(() => hair.follow({ inertia: 2 })).toThrow("Body.follow: inertia must be");
      expect(() => follower.setTargets(range(dimension))).toThrow("Follower.setTargets: positions must hold");
      expect(() => hair.teleport({ rotation: "left" })).toThrow("Body.teleport: rotation must be");
      expect(follower.removed).toBe(false);
      hair.remove();
      expect(follower.removed).toBe(true);
    });
  });
});
