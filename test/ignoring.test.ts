import { expect, test } from "vitest";
import { run } from "./support/measures.js";
import { inEachSpace } from "./support/spaces.js";

inEachSpace(({ World, v }) => {
  function build() {
    const world = new World();
    const floor = world.addCollider({ shape: "plane", normal: v(0, 1) });
    const rope = world.addRope({ from: v(1, 0.05), to: v(2, 0.05), radius: 0.02 });
    const ball = world.addParticle({ position: v(0, 0.1), radius: 0.1 });
    return { world, floor, rope, ball };
  }

  test("a collider that ignores a particle drops its whole body, and nothing else", () => {
    const { world, floor, rope, ball } = build();
    run(world, 3);
    floor.ignore([rope.last]);
    run(world, 0.5);
    expect(rope.first.position.y).toBeLessThan(-1);
    expect(ball.position.y).toBeNear(0.1, 0.002);
  });

  test("a new list replaces the last, and a restore brings that back", () => {
    const { world, floor, rope, ball } = build();
    floor.ignore([ball]);
    const saved = world.snapshot();
    floor.ignore([rope.last]);
    run(world, 0.5);
    expect([ball, rope.first].map(({ position }) => position.y > 0)).toEqual([true, false]);
    world.restore(saved);
    run(world, 0.5);
    expect([ball, rope.first].map(({ position }) => position.y > 0)).toEqual([false, true]);
  });

  test("what is made after an ignored particle was removed is not ignored", () => {
    const { world, floor, ball } = build();
    floor.ignore([ball]);
    ball.remove();
    world.step();
    const next = world.addParticle({ position: v(0, 0.2), radius: 0.1 });
    run(world, 0.5);
    expect(next.position.y).toBeNear(0.1, 0.002);
  });

  test("ignore refuses anything but particles of its own world", () => {
    const { floor, rope } = build();
    expect(() => floor.ignore(rope)).toThrow(/particles must be an array of particles/);
    expect(() => floor.ignore([rope])).toThrow(/particles\[0\] must be a Particle/);
    expect(() => floor.ignore([build().ball])).toThrow(/another world/);
  });
});
