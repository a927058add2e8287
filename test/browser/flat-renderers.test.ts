// What PixiJS and Phaser draw. The texture is red and green above, and blue and yellow below.
import { describe, expect, test } from "vitest";
import { distance } from "../support/vectors.js";
import { useBrowser } from "./browser.js";
import { fingers, mouse } from "./canvas.js";

const open = useBrowser("test");
const IN_WEBGL = ["PixiJS", "Phaser 3 in WebGL", "Phaser 4 in WebGL"];
const CORNERS = "red green blue yellow";

/** The world is weightless and far out, so that every test covers `world.origin`. `at` takes a pixel there. */
async function openHost(name, device?) {
  const page = await open("browser/renderers/index.html", device);
  await page.evaluate(async (name) => {
    await start(name);
    window.at = (x, y) => ({ x: 1e6 + x, y });
    window.world = new host.World({ gravity: { x: 0, y: 0 }, origin: at(0, 0) });
    window.seeAround = (x, y, dx, dy = dx) =>
      see([x - dx, y - dy], [x + dx, y - dy], [x - dx, y + dy], [x + dx, y + dy]);
  }, name);
  return page;
}

function drawRope() {
  const rope = world.addRope({ from: at(40, 50), to: at(360, 50), segments: 8, radius: 10 });
  const mesh = host.show(rope, { textureLength: 80 });
  const seen = { first: seeAround(80, 50, 20, 5), last: seeAround(320, 50, 20, 5), beside: seeAround(80, 50, 20, 12) };
  const offcut = rope.cut(100);
  offcut.translate({ x: 0, y: 100 });
  Object.assign(seen, {
    kept: seeAround(80, 50, 20, 5),
    offcut: seeAround(160, 150, 10, 5),
    gap: see([140, 100], [200, 50]),
  });
  world.addParticles({ positions: Array.from({ length: 40_000 }, (_, i) => i), collides: false });
  offcut.translate({ x: 0, y: 100 });
  world.step();
  seen.grown = seeAround(160, 250, 10, 5);
  rope.remove();
  seen.removed = see([60, 45], [150, 245]);
  mesh.destroy();
  seen.destroyed = see([150, 245]);
  offcut.remove();
  return seen;
}

function drawCloth() {
  const size = { across: { x: 200, y: 0 }, down: { x: 0, y: 200 }, columns: 10, rows: 10 };
  const cloth = world.addCloth({ origin: at(100, 20), ...size });
  host.show(cloth);
  const seen = { whole: seeAround(200, 120, 90), middle: seeAround(200, 120, 5), beside: seeAround(200, 120, 103) };
  world.cut(at(0, 130), at(400, 130));
  // Each triangle goes with the side that its middle is on.
  const { triangles, positions } = cloth;
  const below = new Set(
    triangles.filter((_, i) => [0, 1, 2].some((k) => positions[2 * triangles[i - (i % 3) + k] + 1] > 140)),
  );
  for (const i of below) cloth.particle(i).position = at(positions[2 * i], positions[2 * i + 1] + 60);
  world.step();
  seen.cut = see([110, 30], [290, 30], [110, 270], [290, 270], [200, 160]);
  cloth.remove();
  seen.removed = see([110, 30]);
  return seen;
}

function drawJelly(call) {
  const jelly = world[call]({ outline: [at(50, 50), at(150, 50), at(150, 150), at(50, 150)] });
  host.show(jelly);
  jelly.translate({ x: 200, y: 100 });
  const seen = `${seeAround(300, 200, 30)} ${see([100, 100])}`;
  jelly.remove();
  return seen;
}

function drawSprites() {
  const box = world.addRigid({ shape: "box", position: at(100, 100), size: { x: 64, y: 64 } });
  const ball = world.addParticle({ position: at(0, 0) });
  host.follow(box);
  const stop = host.follow(ball);
  box.rotation = Math.PI / 2;
  ball.position = at(200, 100);
  const seen = { turned: seeAround(100, 100, 20), moved: seeAround(200, 100, 20) };
  stop();
  ball.remove();
  box.remove();
  return { ...seen, removed: see([80, 80]), stopped: see([180, 80]) };
}

/** A tear, a cut, a reel and a removal, each of which a restore undoes. */
function drawRestored() {
  world.gravity = { x: 980, y: 0 };
  const rope = world.addRope({ from: at(20, 20), to: at(180, 20), segments: 8, radius: 10 });
  const size = { across: { x: 100, y: 0 }, down: { x: 0, y: 100 }, columns: 5, rows: 5 };
  const cloth = world.addCloth({ origin: at(20, 150), ...size, mass: 1, breakForce: 5000 });
  for (const pin of [rope.first, ...[0, 1, 2, 3, 4].map((row) => cloth.at(0, row))]) pin.pin();
  host.show(rope, { textureLength: 80 });
  host.show(cloth);
  const lookAtRope = () => `${seeAround(140, 20, 3, 5)} ${see([185, 15], [143, 75])}`;
  const lookAtCloth = () => `${seeAround(70, 200, 45)} ${see([125, 155])}`;
  const whole = world.snapshot();
  const seen = { whole: [lookAtRope(), lookAtCloth()] };

  for (let row = 0; row < 5; row++) cloth.at(4, row).mass = 100;
  for (let step = 0; step < 200; step++) {
    rope.length = Math.min(333, rope.length + 2);
    world.step();
  }
  seen.reeled = `${seeAround(313, 20, 3, 5)} ${see([350, 15], [356, 15])}`;
  seen.torn = see([118, 200], [200, 200], [390, 200]);
  world.restore(whole);
  seen.mended = [lookAtRope(), lookAtCloth()];

  rope.cut(90).translate({ x: 0, y: 60 });
  const cut = world.snapshot();
  seen.cut = lookAtRope();
  world.restore(whole);
  rope.cut(30).remove();
  rope.remove();
  cloth.remove();
  seen.removed = see([30, 15], [25, 155]);
  world.restore(cut);
  seen.cutAgain = [lookAtRope(), lookAtCloth()];
  for (const body of world.bodies) body.remove();
  return seen;
}

function drawUnderCamera() {
  const size = { across: { x: 50, y: 0 }, down: { x: 0, y: 50 }, columns: 64, rows: 64 };
  host.show(world.addCloth({ origin: at(1000, 500), ...size }));
  host.lookAt(1000, 500, 2);
  return `${seeAround(250, 200, 45)} ${see([195, 200], [305, 200])}`;
}

test.each([...IN_WEBGL, "Phaser 3 on a canvas", "Phaser 4 on a canvas"])("%s draws", async (name) => {
  const page = await openHost(name);
  const NOTHING = "none none none none";
  expect.soft(await page.evaluate(drawRope)).toEqual({
    ...{ first: CORNERS, last: CORNERS, beside: NOTHING, kept: CORNERS, offcut: CORNERS, gap: "none none" },
    ...{ grown: CORNERS, removed: "none red", destroyed: "none" },
  });
  expect
    .soft(await page.evaluate(drawCloth))
    .toEqual({ whole: CORNERS, middle: CORNERS, beside: NOTHING, cut: `${CORNERS} none`, removed: "none" });
  for (const call of ["addBlob", "addSoftBody"])
    expect.soft(await page.evaluate(drawJelly, call)).toBe(`${CORNERS} none`);
  expect
    .soft(await page.evaluate(drawSprites))
    .toEqual({ turned: "blue red yellow green", moved: CORNERS, removed: "none", stopped: "red" });
  const whole = [`${CORNERS} none none`, `${CORNERS} none`];
  const cut = `${NOTHING} none green`;
  expect.soft(await page.evaluate(drawRestored)).toEqual({
    ...{ whole, reeled: `${CORNERS} green none`, torn: "none none none", mended: whole },
    ...{ cut, removed: "none none", cutAgain: [cut, whole[1]] },
  });
  expect.soft(await page.evaluate(drawUnderCamera)).toBe(`${CORNERS} none none`);
});

test.each(IN_WEBGL)("%s drags with a mouse or a finger, under a camera that moves", async (name) => {
  const page = await openHost(name, { hasTouch: true });
  await page.evaluate(() => {
    window.ball = world.addParticle({ position: at(0, 0), radius: 5 });
    window.dragger = host.drag(world);
  });
  const settle = (...camera) =>
    page.evaluate((camera) => {
      host.lookAt(...camera);
      for (let frame = 0; frame < 3; frame++) host.render();
      for (let step = 0; step < 120; step++) world.step();
      return { ...ball.drawPosition, isDragging: dragger.isDragging };
    }, camera);
  for (const hand of [mouse(page), await fingers(page)]) {
    await page.evaluate(() => void Object.assign(ball, { position: at(1000, 500), velocity: { x: 0, y: 0 } }));
    await settle(1000, 500, 2);
    await hand.press({ x: 200, y: 150 });
    await hand.move({ x: 300, y: 190 });
    expect(distance(await settle(1000, 500, 2), { x: 1050, y: 520 })).toBeLessThan(1);
    expect(distance(await settle(1100, 500, 1), { x: 1200, y: 540 })).toBeLessThan(1);
    await hand.lift();
    const dropped = await settle(0, 0, 1);
    expect(dropped.isDragging).toBe(false);
    expect(distance(dropped, { x: 1200, y: 540 })).toBeLessThan(1);
  }
  await settle(1200, 540, 1);
  await page.evaluate(() => dragger.destroy());
  await mouse(page).press({ x: 200, y: 150 });
  expect((await settle(1200, 540, 1)).isDragging).toBe(false);
});

test.each(["Phaser 3 on a canvas", "Phaser 4 on a canvas"])("%s makes colliders of a tilemap", async (name) => {
  const page = await openHost(name);
  const found = await page.evaluate(() => {
    const map = host.scene.make.tilemap({ data: [[0, -1, 1, 2]], tileWidth: 16, tileHeight: 16 });
    const layer = map.createLayer(0, map.addTilesetImage("atlas"), 100, 200).setScale(2);
    layer.setCollision(0);
    layer.getTileAt(3, 0).setCollision(false, false, true, false);
    const tiles = new host.TilemapCollider(world, layer);
    world.gravity = { x: 0, y: 980 };
    const ballAt = (column, y, speed = 0) =>
      world.addParticle({ position: at(116 + 32 * column, y), velocity: { x: 0, y: speed }, radius: 4 });
    const balls = [ballAt(0, 150), ballAt(1, 150), ballAt(2, 150), ballAt(3, 260, -450)];
    const settle = () => {
      for (let step = 0; step < 90; step++) world.step();
      return balls.map(({ position }) => (position.y > 300 ? "fell" : Math.round(position.y)));
    };
    const before = settle();
    const saved = world.snapshot();
    layer.removeTileAt(0, 0);
    tiles.refresh();
    const after = settle();
    world.restore(saved);
    layer.destroy();
    return { before, after, left: world.colliders.length };
  });
  expect(found).toEqual({ before: [196, "fell", "fell", 196], after: ["fell", "fell", "fell", 196], left: 0 });
});

describe("what the hosts share", () => {
  test("a texture stays on a rope that is reeled out and in", async () => {
    const page = await openHost("PixiJS");
    const seen = await page.evaluate(() => {
      world.gravity = { x: 980, y: 0 };
      const rope = world.addRope({ from: at(20, 50), to: at(180, 50), segments: 8, radius: 10 });
      rope.first.pin();
      host.show(rope, { textureLength: 80 });
      return [163, 171, 340, 333, 127].map((length) => {
        for (let step = 0; step < 150; step++) {
          rope.length += Math.max(-2, Math.min(2, length - rope.length));
          world.step();
        }
        // The last whole copy of the picture ends at the rope's end.
        return `${seeAround(20 + length - 40, 50, 2, 5)} ${see([18 + length, 45], [22 + length, 45], [18, 45])}`;
      });
    });
    expect(seen).toEqual(Array(5).fill(`${CORNERS} green none none`));
  });

  test("a cut blob is only its skin, and a sprite turns with a soft body, until a restore", async () => {
    const page = await openHost("PixiJS");
    const seen = await page.evaluate(() => {
      const square = (x) => [at(x, 50), at(x + 100, 50), at(x + 100, 150), at(x, 150)];
      const blob = world.addBlob({ outline: square(50), radius: 4 });
      const jelly = world.addSoftBody({ outline: square(250) });
      host.show(blob);
      host.follow(jelly);
      const saved = world.snapshot();
      world.cut(at(100, 0), at(100, 60));
      for (const [i, { x, y }] of Array.from(
        { length: jelly.count },
        (_, i) => jelly.particle(i).drawPosition,
      ).entries())
        jelly.particle(i).position = at(400 - y, x - 200);
      const turned = seeAround(300, 100, 20);
      const skin = see([90, 90], [50, 70], [130, 150]);
      jelly.remove();
      host.render();
      world.restore(saved);
      return [skin, turned, seeAround(300, 100, 20), see([90, 90])];
    });
    expect(seen).toEqual(["none red yellow", "blue red yellow green", CORNERS, "red"]);
  });

  test.each(["PixiJS", "Phaser 4 on a canvas"])("%s refuses bad input by name", async (name) => {
    const page = await openHost(name);
    const messages = await page.evaluate(() => {
      const rope = world.addRope({ from: at(0, 0), to: at(100, 0) });
      const cloth = world.addCloth({
        origin: at(0, 0),
        across: { x: 9, y: 0 },
        down: { x: 0, y: 9 },
        columns: 2,
        rows: 2,
      });
      return [
        () => host.show(rope, { widht: 2 }),
        () => host.show(rope, { width: -1 }),
        () => host.show(rope, { textureLength: 1e-9 }),
        () => host.show(cloth, { width: 2 }),
        () => host.show(cloth, { uvs: [0, 0] }),
        () => host.show(rope.first),
        () => host.follow({}),
        () => host.drag({}),
      ].map((call) => {
        try {
          return call() && "accepted";
        } catch (error) {
          return error.message;
        }
      });
    });
    const expected = [
      /BodyMesh: an option .* "widht"/,
      /width must be a number above 0, got -1/,
      /textureLength must be longer/,
      /width is only for ropes/,
      /uvs.length must be 8/,
      /body must be a rope, cloth/,
      /follow: target/,
      /PointerDrag: world/,
    ];
    expect(messages).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  });
});
