// Each edit is made to a sleeping world, and to a twin with sleep turned off, which gives the right answer.
import fc from "fast-check";
import { expect, test } from "vitest";
import { anyEdit, applyEdit, newScene } from "./support/edits.js";
import { everyParticle, furthestApart, positionsOf, run } from "./support/measures.js";
import { addCurtain, addHangingRope, addPin } from "./support/scenes.js";
import { addBox, addFloor, block, runUntilAsleep } from "./support/settling.js";
import { inEachSpace } from "./support/spaces.js";
import { checkStructure, simulationOf } from "./support/structure.js";
import { distance, plus } from "./support/vectors.js";

/** One of most things, each made close to rest. */
function furnish(space, world) {
  const { v, aligned, dimension } = space;
  const floor = addFloor(space, world, { point: v(0, -2) });
  const shelf = world.addCollider({ shape: "box", position: aligned(-2.5, 0), size: aligned(1, 0.2, 1) });
  const ball = world.addParticle({ position: aligned(-2.5, 0.3), radius: 0.2 });
  const [base, top] = [-3.5, -2.5].map((y) => addBox(space, world, -5, y, 0.5));
  const rope = addHangingRope(space, world, { from: v(0, 3), to: v(0, 2), segments: 5 });
  const pin = addPin(world, v(1, 3));
  const [elbow, bob] = [2.5, 2].map((y) => world.addParticle({ position: v(1, y) }));
  const [link] = [world.addLink(pin, elbow), world.addLink(elbow, bob)];
  const angle = world.addAngle(pin, elbow, bob);
  const cloth = addCurtain(space, world, { origin: v(2, 3), columns: 4, rows: 4 });
  const cape = addCurtain(space, world, { origin: v(2, 1), columns: 3, rows: 3 });
  const follower = cape.follow({ maxDistance: 0.1 });
  const door = addBox(space, world, -3, 4, 0.5);
  const axis = dimension === 3 ? { axis: aligned(0, 0, 1) } : {};
  const hinge = world.addHinge(door, undefined, { point: aligned(-1.5, 2.2), speed: 0, maxTorque: 100, ...axis });
  const jelly = world.addSoftBody(block(space, 3, -3.99, 0.5));
  const line = world.addRope({ points: [v(-1, 1), v(0, 0.5), v(1, 1)] });
  for (const end of [line.first, line.last]) end.pin();
  const slider = world.addSlider(world.addParticle({ position: v(0, 0.5), mass: 0.1 }), line);
  const held = world.addParticle({ position: v(0, -1) });
  const grab = world.grab(v(0, -1), { reach: 0.1 });
  const things = { floor, shelf, ball, base, top, rope, pin, bob, link, angle, cloth, cape, follower };
  return { ...things, door, hinge, jelly, line, slider, held, grab };
}

/** A scene that has gone to sleep, and a function that puts it back as it was then. */
function sleeper(space, sleep) {
  const scene = newScene(space);
  const sim = simulationOf(scene.world);
  const things = furnish(space, scene.world);
  runUntilAsleep(scene.world);
  scene.world.sleep = sleep;
  const bytes = scene.world.snapshot();
  return () => {
    scene.world.restore(bytes);
    return {
      ...scene,
      ...things,
      sim,
      angles: [things.angle],
      attractors: [],
      grabs: [things.grab],
      sliders: [things.slider],
    };
  };
}

inEachSpace((space) => {
  const { v, aligned, dimension } = space;
  const resets = [true, false].map((sleep) => sleeper(space, sleep));
  const twins = () => resets.map((reset) => reset());
  const set = (thing, key, value) => Object.assign(thing, { [key]: value });
  const spin = (rate) => (dimension === 2 ? rate : aligned(0, 0, rate));
  const nudged = ({ position }, x, y) => plus(position, aligned(x, y));
  const edits = {
    "a force": ({ bob }) => bob.applyForce(v(20, 0)),
    "an impulse": ({ rope }) => rope.last.applyImpulse(v(0.02, 0)),
    "a velocity": ({ ball }) => set(ball, "velocity", v(0, 2)),
    "a teleport": ({ ball }) => set(ball, "position", v(0, 5)),
    "a radius": ({ ball }) => set(ball, "radius", 0.1),
    "a mass": ({ slider }) => set(slider.particle, "mass", 0) && set(slider.particle, "position", v(0, 0.7)),
    "moving a pin": ({ pin }) => pin.moveTo(v(1, 3.05)),
    "teleporting a pin": ({ cloth }) => set(cloth.at(0, 0), "position", v(2.1, 3)),
    unpinning: ({ pin }) => pin.unpin(),
    "removing a pin": ({ pin }) => pin.remove(),
    "adding a link": ({ world, bob, rope }) => world.addLink(bob, rope.last, { length: 0.5, stiffness: 20 }),
    "removing a link": ({ link }) => link.remove(),
    "a link's length": ({ link }) => set(link, "length", 0.45),
    "an angle": ({ angle }) => set(angle, "angle", 0.5),
    "a reel": ({ rope }) => set(rope, "length", 1.1),
    "a clamp": ({ rope }) => rope.clamp("first", v(1, -1)),
    "cutting a rope": ({ rope }) => rope.cut(0.5),
    "cutting cloth": ({ world }) => space.cut(world, [1.5, 2.5], [3.5, 2.5]),
    "a new grab": ({ world }) => world.grab(v(0, 2)).moveTo(v(0.2, 2.2)),
    "moving a grab": ({ grab }) => grab.moveTo(v(0.2, -1)),
    "releasing a grab": ({ grab }) => grab.release(),
    "adding a collider": ({ world, ball }) =>
      world.addCollider({ shape: "ball", position: nudged(ball, 0.3, 0), radius: 0.2 }),
    "adding a body": ({ world, ball }) => world.addParticle({ position: nudged(ball, 0.3, 0), radius: 0.2, mass: 0 }),
    "lowering a collider": ({ shelf }) => shelf.moveTo(nudged(shelf, 0, -0.2)),
    "teleporting a collider away": ({ shelf }) => set(shelf, "position", v(9, 9)),
    "teleporting a collider in": ({ shelf, top }) => set(shelf, "position", nudged(top, 0.7, 0)),
    "removing a collider": ({ floor }) => floor.remove(),
    "a collider that ignores": ({ shelf, ball }) => shelf.ignore([ball]),
    "removing a support": ({ base }) => base.remove(),
    "teleporting a support": ({ base }) => base.translate(aligned(-2, 0)),
    "a spin": ({ top }) => set(top, "angularVelocity", spin(10)),
    "a torque": ({ top }) => top.applyTorque(spin(20)),
    "a motor's speed": ({ hinge }) => set(hinge, "speed", 1),
    "a motor's torque": ({ hinge }) => set(hinge, "maxTorque", 0) && set(hinge.a, "velocity", aligned(0.5, 0)),
    "removing a hinge": ({ hinge }) => hinge.remove(),
    "removing a slider": ({ slider }) => slider.remove(),
    "moving a follower": ({ follower }) => follower.moveTo(v(0, 0.05)),
    "an attractor": ({ world }) => world.addAttractor({ position: v(0.5, 2), strength: 1, range: 1 }),
    gravity: ({ world }) => set(world, "gravity", v(2, -9)),
    wind: ({ world }) => set(world, "wind", v(3, 0, 1)),
    bounds: ({ world }) => set(world, "bounds", { min: aligned(-2.72, -9, -9), max: aligned(9, 9, 9) }),
  };

  test("things that fall asleep one by one end where they would have without sleep", () => {
    const [ours, right] = [true, false].map((sleep) => {
      const world = new space.World({ sleep });
      furnish(space, world);
      run(world, 5);
      expect(world.asleep).toBe(sleep);
      return positionsOf(everyParticle(world));
    });
    expect(furthestApart(ours, right)).toBeLessThan(0.001);
  });

  test.each(Object.entries(edits))("%s wakes what it moves", (_name, edit) => {
    const scenes = twins();
    const before = new Map(everyParticle(scenes[0].world).map((particle) => [particle, particle.position]));
    for (const scene of scenes) {
      edit(scene);
      expect(scene.world.asleep).toBe(false);
      run(scene.world, 0.25);
    }
    const [ours, right] = scenes.map(({ world }) => everyParticle(world));
    const moved = Math.max(...ours.map((each) => distance(each.position, before.get(each) ?? each.position)));
    expect(moved).toBeGreaterThan(0.01);
    expect(furthestApart(positionsOf(ours), positionsOf(right))).toBeLessThan(0.002 + 0.03 * moved);
  });

  test("after any edits, what is still asleep would not have moved", () => {
    const property = fc.property(fc.array(anyEdit, { minLength: 1, maxLength: 3 }), (sequence) => {
      const scenes = twins();
      const [ours, right] = scenes.map(({ world }) => everyParticle(world));
      const twinsOfSleepers = new Map(ours.map((particle, i) => [particle, right[i]]));
      const inBoth = (act) => {
        for (const scene of scenes) act(scene);
        for (const particle of ours) if (particle.removed || !particle.asleep) twinsOfSleepers.delete(particle);
      };
      for (const edit of sequence) {
        // A link that broke in one alone would have the edit pick different things.
        fc.pre(new Set(scenes.map(({ world }) => everyParticle(world).length)).size === 1);
        inBoth((scene) => applyEdit(space, scene, edit));
        if (edit.frame) inBoth(({ world }) => (edit.frame === "step" ? world.step() : world.advance(edit.frame)));
      }
      for (let step = 0; step < 6; step++) inBoth(({ world }) => world.step());
      checkStructure(scenes[0].sim);
      for (const [particle, twin] of twinsOfSleepers) expect(twin.position).toBeNear(particle.position, 0.002);
    });
    fc.assert(property, {
      seed: Number(process.env.SEED ?? 1),
      numRuns: Number(process.env.RUNS ?? 60),
      includeErrorInReport: true,
    });
  });
});
