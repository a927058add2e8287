import fc from "fast-check";
import { expect, test } from "vitest";
import { at, cutAt, G, HOSTS, hang, inEachHost, pointOf, run, v } from "./support/hosts.js";
import { distance, norm } from "./support/vectors.js";

const TOP = v(0, 0.2);
const addFloor = (rig, top) => rig.addBox({ y: top - 0.5, width: 20, height: 1, type: "fixed" });

inEachHost((make) => {
  function hangUntilAsleep(options) {
    const rig = make();
    const hung = hang(rig, { offset: TOP, ...options });
    run(rig, 4);
    expect([rig.isAsleep(hung.body), rig.world.asleep]).toEqual([true, true]);
    return { rig, ...hung };
  }

  test("a sleeping body keeps its weight on the tie, and falls at once when the rope is cut", () => {
    const { rig, body, tie } = hangUntilAsleep();
    expect(tie.tension).toBeWithinPercent(5 * G, 0.5);
    cutAt(rig, -1.03);
    run(rig, 0.25);
    expect(rig.velocity(body).y).toBeWithinPercent(-G / 4, 10);
  });

  test("a rope that is pulled aside while its body sleeps takes the body along", () => {
    const { rig, rope, body } = hangUntilAsleep();
    rig.damp(body, 3);
    run(rig, 4, () => rope.particle(10).applyForce(v(5.075 * G * 0.1, 0)));
    expect(rig.position(body).x).toBeWithinPercent(0.1, 3);
  });

  test("a rope that sleeps on a fixed body wakes when that is teleported", () => {
    const rig = make();
    const hook = rig.addBox({ y: 0.2, type: "fixed" });
    const rope = rig.world.addRope({ from: v(0, 0), to: v(0, -2) });
    rig.coupling.tie(rope.first, hook);
    run(rig, 3);
    expect(rig.world.asleep).toBe(true);
    rig.teleport(hook, v(0, 0.21));
    run(rig, 1);
    expect(at(rope.last)).toBeNear(v(0, -1.99), 0.001);
  });

  test("a sleeping body rises with its rope's pin", () => {
    const { rig, rope, body } = hangUntilAsleep();
    run(rig, 1, (time) => rope.first.moveTo(v(0, 0.05 * time)));
    expect(rig.position(body).y).toBeNear(-2.15, 0.003);
  });

  test("a sleeping body that the host strikes swings on its rope", () => {
    const { rig, rope, body } = hangUntilAsleep();
    rig.setVelocity(rig.addBox({ x: -0.5, y: -2.15 }), v(3, 0));
    let furthest = 0;
    run(rig, 0.7, () => {
      furthest = Math.max(furthest, rig.position(body).x);
      expect(distance(at(rope.last), pointOf(rig, body, TOP))).toBeLessThan(1e-3);
      expect(norm(at(rope.last))).toBeLessThan(2.002);
    });
    expect(furthest).toBeGreaterThan(0.4);
  });

  test("a swinging body wakes and knocks on a sleeping one", () => {
    const rig = make();
    addFloor(rig, -2.25);
    const target = rig.addBox({ x: 0.3, y: -2.05, mass: 1 });
    run(rig, 3);
    expect(rig.isAsleep(target)).toBe(true);
    hang(rig, { end: v(-1.9 * Math.sin(1), -1.9 * Math.cos(1)), mass: 50 });
    run(rig, 1.3);
    expect(rig.position(target).x).toBeGreaterThan(0.8);
  });

  test("a small swing is not put to sleep", () => {
    const rig = make();
    const { body } = hang(rig, { end: v(0.02, -2) });
    rig.damp(body, 0);
    let furthest = 0;
    run(rig, 6, (time) => (furthest = time > 4 ? Math.max(furthest, Math.abs(rig.position(body).x)) : 0));
    expect(furthest).toBeWithinPercent(0.02, 5);
  });

  test("a rope that is reeled in lifts a body off the host's floor, and lets it down again", () => {
    const rig = make();
    addFloor(rig, -2.4);
    const { rope, body, tie } = hang(rig, { offset: TOP, mass: 50, rope: { length: 2.2, drag: 2 } });
    rig.damp(body, 2);
    run(rig, 2);
    expect(tie.tension).toBeLessThan(1);
    run(rig, 2, (time) => (rope.length = 2.2 - 0.35 * time));
    run(rig, 2);
    expect(rig.position(body).y).toBeNear(-1.7, 0.01);
    expect(tie.tension).toBeWithinPercent(50 * G, 2);
    run(rig, 2, (time) => (rope.length = 1.5 + 0.35 * time));
    run(rig, 1);
    expect(rig.position(body).y).toBeNear(-2.2, 0.02);
    expect(tie.tension).toBeLessThan(1);
  });

  test.each([2, 25])("a load of %d kg on a 5 kg swing reaches its ropes through the host's contact", (mass) => {
    const rig = make();
    // In Matter a sleeping load weighs nothing.
    rig.engine.enableSleeping = false;
    const plank = rig.addBox({ y: -2, width: 2, height: 0.2 });
    const ties = [-1, 1].map((x) => {
      const rope = rig.world.addRope({ from: v(x, 0), to: v(x, -1.5), mass: 0.1 });
      rope.first.pin();
      return rig.coupling.tie(rope.last, plank);
    });
    const load = rig.addBox({ x: 0.5, y: -1.7, mass });
    for (const body of [plank, load]) rig.damp(body, 2);
    run(rig, 7);
    // A heavy load may slide as it settles.
    const { x, y } = rig.position(load);
    expect(ties[0].tension + ties[1].tension).toBeWithinPercent((5 + mass) * G, 2);
    expect(ties[1].tension).toBeWithinPercent((2.5 + ((1 + x) / 2) * mass) * G, 2);
    expect(y).toBeNear(-1.7, 0.02);
  });

  test("two bodies on one rope share their momentum when it snaps taut", () => {
    const rig = make({ mirror: false });
    const [light, heavy] = [rig.addBox({ mass: 2 }), rig.addBox({ x: 1, mass: 6 })];
    const rope = rig.world.addRope({ from: v(0, 0), to: v(1, 0), length: 1.2, mass: 0.001, drag: 0 });
    for (const body of [light, heavy]) rig.damp(body, 0);
    rig.coupling.tie(rope.first, light);
    rig.coupling.tie(rope.last, heavy);
    rig.setVelocity(heavy, v(2, 0));
    run(rig, 0.3);
    expect(2 * rig.velocity(light).x + 6 * rig.velocity(heavy).x).toBeWithinPercent(12, 1);
    expect(rig.velocity(light).x).toBeGreaterThan(1.45);
  });

  test("a tie to a kinematic body carries the rope along", () => {
    const rig = make();
    const hook = rig.addBox({ y: 0.2, type: "kinematic" });
    const rope = rig.world.addRope({ from: v(0, 0), to: v(0, -2), mass: 1, drag: 0 });
    const tie = rig.coupling.tie(rope.first, hook);
    rig.setVelocity(hook, v(0, 0.5));
    run(rig, 2);
    expect(at(rope.last)).toBeNear(v(0, -1), 0.005);
    expect(tie.tension).toBeWithinPercent(G, 2);
  });

  test.each([
    ["a new mass", (rig, body) => rig.setMass(body, 15), () => {}],
    ["a force", () => {}, (rig, body) => rig.applyForce(body, v(0, -10 * G))],
  ])("the tie feels %s", (_, once, eachStep) => {
    const { rig, body, tie } = hangUntilAsleep();
    once(rig, body);
    rig.wake(body);
    run(rig, 1, () => eachStep(rig, body));
    expect(tie.tension).toBeWithinPercent(15 * G, 1);
  });

  test("a body that cannot turn hangs level from an off-centre tie", () => {
    const rig = make();
    const { body, tie } = hang(rig, { offset: v(0.2, 0.2) });
    rig.lockRotation(body);
    run(rig, 2);
    expect(rig.angle(body)).toBeNear(0, 1e-6);
    expect(rig.position(body)).toBeNear(v(-0.2, -2.2), 0.002);
    expect(tie.tension).toBeWithinPercent(5 * G, 1);
  });

  test("a body that is teleported within its rope's reach is not thrown", () => {
    const { rig, body } = hangUntilAsleep();
    rig.teleport(body, v(1, -1));
    run(rig, 0.2);
    expect(rig.position(body)).toBeNear(v(1, -1 - 0.02 * G), 0.05);
  });

  test.each([
    ["the tie", ({ tie }) => tie.remove()],
    ["the rope", ({ rope }) => rope.remove()],
    ["the coupling", ({ rig }) => rig.coupling.dispose()],
  ])("removing %s drops a sleeping body, and leaves nothing behind", (what, remove) => {
    const hung = hangUntilAsleep();
    const { rig, body, tie } = hung;
    remove(hung);
    for (let i = 0; i < 15; i++) what === "the coupling" ? rig.stepHost() : rig.coupling.step();
    expect(rig.velocity(body).y).toBeWithinPercent(-G / 4, 15);
    expect([tie.removed, tie.tension, rig.coupling.ties]).toEqual([true, 0, []]);
    expect(rig.world.links).toEqual([]);
  });

  test("removing the body frees the rope", () => {
    const { rig, rope, body, tie } = hangUntilAsleep();
    rig.remove(body);
    run(rig, 0.5);
    expect(tie.removed).toBe(true);
    expect(rope.tension).toBeLessThan(0.1 * G);
    expect(rig.world.colliders).toEqual([]);
  });

  test("stepping the host by hand gives what step does", () => {
    const ends = [false, true].map((byHand) => {
      const rig = make();
      const { body } = hang(rig, { end: v(1, -1), offset: TOP });
      for (let i = 0; i < 30; i++) {
        if (!byHand) {
          rig.coupling.step();
          continue;
        }
        rig.coupling.beforeStep();
        rig.stepHost();
        rig.coupling.afterStep();
      }
      return rig.position(body);
    });
    expect(ends[0].x).toBeLessThan(0.6);
    expect(ends[1]).toBeNear(ends[0], 1e-5);
  });

  test.each([
    ["30 a second", () => 1 / 30],
    ["144 a second", () => 1 / 144],
    ["uneven length", (i) => (1 + 0.3 * Math.sin(i * i)) / 60],
  ])("the tie carries the weight with steps of %s", (_, secondsOf) => {
    const rig = make();
    const { body, tie } = hang(rig, { offset: TOP });
    for (let i = 0; i < 40; i++) rig.coupling.step(secondsOf(i));
    expect(tie.tension).toBeWithinPercent(5 * G, 2);
    expect(rig.position(body)).toBeNear(v(0, -2.2), 0.002);
  });

  test("under random edits a body stays on its tie, and gains no speed from nowhere", () => {
    const edits = [
      ({ tie }) => tie.remove(),
      ({ rope }) => rope.removed || rope.remove(),
      ({ rig, body }, amount) => rig.setMass(body, 1 + 100 * amount),
      ({ rig, body }, amount) => rig.setVelocity(body, v(4 * amount - 2, 1)),
      ({ rig }, amount) => cutAt(rig, -2 * amount),
      ({ rig }) => rig.coupling.refresh(),
    ];
    const share = fc.integer({ min: 1, max: 99 }).map((percent) => percent / 100);
    const property = fc.property(fc.array(fc.tuple(fc.constantFrom(...edits), share), { maxLength: 4 }), (script) => {
      const rig = make();
      const hung = { rig, ...hang(rig, { end: v(1, -1.5), offset: v(0.1, 0.2), rope: { segments: 6 } }) };
      for (const [edit, amount] of script) {
        edit(hung, amount);
        run(rig, 0.15);
        expect(norm(rig.velocity(hung.body))).toBeLessThan(2.3 + G * rig.world.time);
        if (hung.tie.removed) continue;
        expect(distance(at(hung.tie.particle), pointOf(rig, hung.body, v(0.1, 0.2)))).toBeLessThan(1e-3);
      }
    });
    fc.assert(property, { seed: 5, numRuns: 15 });
  });

  test("bad input is refused, and changes nothing", () => {
    const rig = make();
    const { coupling } = rig;
    const { rope, body, tie } = hang(rig);
    const [other, end] = [make(), rope.last];
    expect(() => coupling.tie(rope, body)).toThrow(/first argument must be a Particle/);
    expect(() => coupling.tie(end, undefined)).toThrow(/second argument must be a body/);
    expect(() => coupling.tie(end, other.addBox())).toThrow(/second argument must be a body/);
    expect(() => coupling.tie(other.world.addParticle(), body)).toThrow(/another world/);
    expect(() => coupling.tie(end, body, { pont: TOP })).toThrow(/an option must be one of/);
    expect(() => coupling.tie(end, body, { point: v(NaN, 0) })).toThrow(/point must be a vector/);
    expect(() => coupling.tie(end, body, { point: TOP, localPoint: TOP })).toThrow(/only one/);
    expect(() => coupling.step(16.7)).toThrow(/not milliseconds/);
    expect(() => coupling.afterStep()).toThrow(/Call beforeStep/);
    expect(() => make({ scale: 0 })).toThrow(/scale must be/);
    run(rig, 0.2);
    expect(coupling.ties).toEqual([tie]);
    expect(tie.tension).toBeWithinPercent(5 * G, 1);
    coupling.dispose();
    expect(() => coupling.step()).toThrow(/disposed/);
  });
});

test.each(["Rapier 2D", "Rapier 3D"])("in %s a tied body may be fixed, freed, and kept to a rail", (name) => {
  const rig = HOSTS[name]();
  const { body, tie } = hang(rig, { end: v(1.2, -1.6) });
  const [dynamic, fixed] = [0, 1];
  run(rig, 0.1);
  body.setBodyType(fixed, true);
  const held = rig.position(body);
  run(rig, 0.5);
  expect(rig.position(body)).toEqual(held);
  body.setBodyType(dynamic, true);
  body.setEnabledTranslations(false, true, ...(name === "Rapier 3D" ? [false] : []), true);
  run(rig, 2);
  expect(rig.position(body)).toBeNear(held, 0.005);
  expect(tie.tension).toBeWithinPercent((5 * G * 2) / -held.y, 2);
});

test("the world follows Matter's time scale", () => {
  const rig = HOSTS.Matter();
  const { tie } = hang(rig);
  rig.engine.timing.timeScale = 0.25;
  run(rig, 1);
  expect(rig.world.time).toBeNear(0.25, 1e-6);
  expect(tie.tension).toBeWithinPercent(5 * G, 1);
});
