import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scenes } from "../scenes/index.js";
import { BLOCK, Header, VERSION } from "../src/snapshot/format.js";
import { altered, asFromAnotherBuild } from "./support/altered.js";
import { handlesOf, portraitOf, worldOfEverything } from "./support/everything.js";
import { everyParticle, furthestApart, positionsOf, record, run } from "./support/measures.js";
import { addHangingRope } from "./support/scenes.js";
import { search } from "./support/search.js";
import { flatSpace, inEachSpace, solidSpace } from "./support/spaces.js";
import { checkStructure, simulationOf } from "./support/structure.js";
import { range } from "./support/vectors.js";

const futureOf = (world, seconds = 0.2) =>
  record(world, seconds, () => [world.hash(), ...world.contactEvents.map(({ type }) => type)].join());

test.each(Object.entries(scenes))("the scene %s has the same future after a restore into a new world", (_, scene) => {
  const { world } = scene.create(scene.bounds);
  run(world, 0.05);
  const copy = new world.constructor();
  copy.restore(world.snapshot());
  expect(futureOf(copy, 0.05)).toEqual(futureOf(world, 0.05));
});

inEachSpace((space) => {
  const { World, v, dimension } = space;

  test("a rollback undoes cuts, removals and settings, with the same handles and the same future", () => {
    const world = worldOfEverything(space);
    const [rope, tie, crate] = ["rope", "tie", "crate"].map((name) => world.find(name));
    crate.userData = { score: 1 };
    const handles = handlesOf(world);
    const drawn = rope.positions.slice();
    const bytes = world.snapshot();
    const portrait = portraitOf(world);
    const future = futureOf(world);

    const piece = rope.cut(1);
    for (const thing of [tie, crate, world.find("floor")]) thing.remove();
    world.grabs[0].release();
    Object.assign(world, { gravity: v(0, 3), substeps: 2, bounds: undefined });
    const late = world.addParticle({ name: "late" });
    run(world, 0.1);
    world.restore(bytes);

    expect(portraitOf(world)).toEqual(portrait);
    expect(handlesOf(world).filter((handle, i) => handle !== handles[i])).toEqual([]);
    expect([piece.removed, late.removed, world.find("late")]).toEqual([true, true, undefined]);
    expect([crate.userData, rope.positions]).toEqual([{ score: 1 }, drawn]);
    expect(futureOf(world)).toEqual(future);
    world.addParticle();
    expect(() => late.position).toThrow(/has been removed/);
  });

  test("a particle that has gone over to a piece of its rope keeps its handle through a rollback", () => {
    const world = new World();
    const rope = addHangingRope(space, world);
    const { last } = rope;
    const piece = rope.cut(1);
    const bytes = world.snapshot();
    world.addParticle();
    world.restore(bytes);
    expect(piece.last).toBe(last);
  });

  test("a new world finds everything by name, and can work it", () => {
    const source = worldOfEverything(space);
    const world = new World();
    world.restore(source.snapshot().buffer);
    expect(portraitOf(world)).toEqual(portraitOf(source));
    for (const each of [source, world]) {
      expect(each.find("knot")).toBe(each.find("rope").particle(3));
      expect(each.find("tie").b).toBe(each.find("weight"));
      each.find("rope").length = 1.9;
      each.find("axle").speed = -1;
      each.find("cape").follower.moveTo(v(0.3, 0));
      each.find("lift").moveTo(v(-9, 3.2));
      each.find("crate").pointAt(v(-3, 1)).applyImpulse(v(1, 1));
    }
    expect(futureOf(world)).toEqual(futureOf(source));
  });

  test("hundreds of colliders and rigid bodies are all saved, and all count in the hash", () => {
    const source = new World();
    for (const i of range(300)) {
      source.addCollider({ shape: "ball", position: v(i, 0), radius: 0.3 });
      source.addRigid({ shape: "ball", position: v(i + 0.1, 0.61), radius: 0.3 });
    }
    const world = new World();
    world.restore(source.snapshot());
    expect(futureOf(world, 0.1)).toEqual(futureOf(source, 0.1));
    world.colliders[299].position = v(400, 0);
    expect(world.hash()).not.toBe(source.hash());
  });

  test("a sleeping world is restored asleep, and wakes alike", () => {
    const source = new World();
    addHangingRope(space, source, { name: "rope" });
    run(source, 3);
    const world = new World();
    world.restore(source.snapshot());
    expect([source.asleep, world.asleep]).toEqual([true, true]);
    for (const each of [source, world]) each.find("rope").last.applyImpulse(v(0.1, 0));
    expect(futureOf(world)).toEqual(futureOf(source));
  });

  test("the hash tells the last bit of a velocity, and nothing of names or of how steps fall into frames", () => {
    const [stepped, advanced, nudged] = range(3).map(() => new World());
    for (const [i, world] of [stepped, advanced, nudged].entries())
      addHangingRope(space, world, { name: `rope ${i}` }).last.velocity = v(world === nudged ? 1 + 2e-7 : 1, 0);
    for (const world of [stepped, nudged]) run(world, 0.1);
    for (const _ of range(7)) advanced.advance(0.015);
    expect(stepped.hash()).toMatch(/^[0-9a-f]{16}$/);
    expect(advanced.hash()).toBe(stepped.hash());
    expect(nudged.hash()).not.toBe(stepped.hash());
  });

  test("a reused array is written in place, and replaced when it is too small", () => {
    const world = worldOfEverything(space);
    const fresh = world.snapshot();
    const roomy = new Uint8Array(fresh.length + 101).fill(7).subarray(1);
    const inPlace = world.snapshot(roomy);
    expect(inPlace.buffer).toBe(roomy.buffer);
    for (const bytes of [inPlace, world.snapshot(new Uint8Array(9))]) expect(Buffer.compare(bytes, fresh)).toBe(0);
    const hash = world.hash();
    world.step();
    world.restore(inPlace);
    expect(world.hash()).toBe(hash);
  });

  test("a bad snapshot is refused with its cause, and the world is unchanged", () => {
    const world = worldOfEverything(space);
    const bytes = world.snapshot();
    world.step();
    const before = world.snapshot();
    const other = dimension === 2 ? solidSpace : flatSpace;
    for (const [bad, message] of [
      [undefined, /must be a Uint8Array/],
      [[...bytes], /must be a Uint8Array/],
      [new Uint8Array(0), /not a snapshot/],
      [new TextEncoder().encode('{ "version": 1 }'), /not a snapshot/],
      [bytes.subarray(0, 6), /truncated/],
      [bytes.subarray(0, -1), /truncated/],
      [Buffer.concat([bytes, Buffer.from("\n")]), /were given/],
      [bytes.with(bytes.length >> 1, 99), /damaged/],
      [altered(bytes, (_, view) => view.setUint32(Header.version, VERSION + 1, true)), /newer .* Update tautly/],
      [new other.World().snapshot(), `tautly/${other.dimension}d`],
    ])
      expect(() => world.restore(bad)).toThrow(message);
    expect(Buffer.compare(world.snapshot(), before)).toBe(0);
  });

  test("any damage to a snapshot is noticed", () => {
    const world = worldOfEverything(space);
    const bytes = world.snapshot();
    const place = fc.oneof(fc.nat(BLOCK), fc.noBias(fc.nat(bytes.length - 1)));
    const harms = {
      flip: (copy, at, other) => copy.with(at, copy[at] ^ (1 << (other % 8))),
      flipTwo: (copy, at, other) => copy.with(at, copy[at] ^ 128).with(other, copy[other] ^ 128),
      zero: (copy, at, other) => copy.fill(0, at, at + other),
      repeat: (copy, at, other) => copy.copyWithin(at & -64, other & -64, (other & -64) + 512),
      swap: (copy, at, other) => copy.with(at, copy[other]).with(other, copy[at]),
      cut: (copy, at) => copy.subarray(0, at),
    };
    const property = fc.property(fc.constantFrom(...Object.values(harms)), place, place, (harm, at, other) => {
      const bad = harm(bytes.slice(), at, other);
      fc.pre(Buffer.compare(bad, bytes) !== 0);
      expect(() => world.restore(bad)).toThrow(/^restore: /);
    });
    fc.assert(property, search(500));
    expect(Buffer.compare(world.snapshot(), bytes)).toBe(0);
  });

  test("with nonsense before its tables and a checksum to match, a snapshot is taken or refused, never half taken", () => {
    const own = worldOfEverything(space).snapshot();
    const lengths = ["description", "numbers", "notes"].map((name) =>
      new DataView(own.buffer).getUint32(Header[name], true),
    );
    const end = lengths.reduce((sum, length) => sum + length, BLOCK);
    const place = fc.oneof(fc.nat(BLOCK), fc.noBias(fc.nat(end)));
    const property = fc.property(fc.boolean(), place, fc.nat(255), (isOwn, at, value) => {
      const bytes = isOwn ? own : asFromAnotherBuild(own);
      const world = new World();
      const rope = addHangingRope(space, world);
      const hash = world.hash();
      try {
        world.restore(altered(bytes, (copy) => copy.fill(value, at, at + 1)));
        expect(rope.removed).toBe(true);
      } catch (error) {
        expect(error.message).toMatch(/^restore: /);
        expect([world.hash(), rope.removed]).toEqual([hash, false]);
      }
      world.dispose();
    });
    fc.assert(property, search(150));
  });

  test("a column that this release does not know is skipped, and one that it misses starts from zero", () => {
    const source = new World();
    source.addParticle({ name: "ball", radius: 0.5, mass: 3, velocity: v(1, 0) });
    const world = new World();
    world.restore(
      altered(asFromAnotherBuild(source.snapshot()), (bytes) => {
        const text = Buffer.from(bytes.buffer);
        text.write("girths", text.indexOf("radius"));
      }),
    );
    run(world, 1);
    expect(world.find("ball")).toMatchObject({ radius: 0, mass: 3 });
    expect(world.find("ball").position).toBeNear(v(1, -9.81 / 2), 0.001);
  });

  test.each(range(VERSION).map((i) => i + 1))("a snapshot of format %i opens whole, and carries on", (version) => {
    const file = new URL(`fixtures/snapshot-v${version}-${dimension}d.json.gz`, import.meta.url);
    const { snapshot, portrait, seconds, future } = JSON.parse(gunzipSync(readFileSync(file)).toString());
    const world = new World();
    const sim = simulationOf(world);
    world.restore(asFromAnotherBuild(new Uint8Array(Buffer.from(snapshot, "base64"))));
    expect(portraitOf(world)).toEqual(portrait);
    run(world, seconds);
    checkStructure(sim);
    expect(furthestApart(positionsOf(everyParticle(world)), future)).toBeLessThan(0.02);
  });
});
