// What a renderer reads in every frame.
import { expect, test } from "vitest";
import { inEachSpace } from "./support/spaces.js";

inEachSpace(({ World, v }) => {
  const addRope = (world) => world.addRope({ from: v(0, 0), to: v(4, 0), segments: 4, radius: 0.25, name: "rope" });

  test("the reads into arrays agree with the particles' own properties", () => {
    const world = new World({ origin: v(1, 2) });
    const rope = addRope(world);
    rope.first.pin();
    Object.assign(rope.last, { mass: 4, radius: 0.5 });
    rope.first.moveTo(v(0, 0.1));
    world.advance(0.04);
    const out = new Float32Array(6);
    rope.readRadii(out);
    expect([...out]).toEqual([0.25, 0.25, 0.25, 0.25, 0.5, 0]);
    rope.readInverseMasses(out);
    expect([out[0], out[4]]).toEqual([0, 0.25]);
    const place = [7, 0, 0, 0];
    rope.particle(1).readDrawPosition(place, 1);
    const { x, y, z = 0 } = rope.particle(1).drawPosition;
    expect(place).toEqual([7, x, y, z]);
    expect(() => rope.readRadii(new Float32Array(4))).toThrow(/readRadii: out must be at least 5 numbers long/);
    expect(() => rope.last.readDrawPosition(place, 3)).toThrow(/readDrawPosition: out must be at least/);
  });

  test("a world's version rises when a particle is hidden", () => {
    const world = new World();
    const particle = world.addParticle();
    const { version } = world;
    particle.hidden = true;
    expect(world.version).toBeGreaterThan(version);
  });

  test("a restore lists a rope's offcuts again, in its own world or in a new one", () => {
    const world = new World();
    const rope = addRope(world);
    const whole = world.snapshot();
    rope.cut(1.5).cut(1);
    const cut = world.snapshot();
    world.restore(whole);
    rope.cut(3.5);
    for (const each of [world, new World()]) {
      each.restore(cut);
      const pieces = each.find("rope").offcuts.filter(({ removed }) => !removed);
      expect(pieces.map(({ length }) => length)).toEqual([expect.closeTo(1), expect.closeTo(1.5)]);
    }
  });
});
