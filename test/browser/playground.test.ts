import { readdirSync } from "node:fs";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { PALETTE } from "../../scenes/scene.js";
import { distance } from "../support/vectors.js";
import { runFrames } from "./browser.js";
import { colorAt, mouse, sweep } from "./canvas.js";
import {
  bodyCount,
  click,
  DEVICES,
  goTo,
  hashOf,
  pixelOf,
  play,
  stroke,
  usePlayground,
  widthOf,
} from "./playground.js";

const open = usePlayground();

const weight = (page: Page) =>
  page.evaluate(() => player.stage.projector()(player.stage.world.particles[0].drawPosition));
const timeOf = (page: Page) => page.evaluate(() => player.stage.world.time);
const linkCount = (page: Page) => page.evaluate(() => player.stage.world.bodies[0].edges.length / 2);
const picture = (page: Page) => page.locator("#canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
/** The movable particle that is nearest to the middle of the canvas. */
const target = (page: Page) =>
  page.locator("#canvas").evaluate(({ clientWidth, clientHeight }) => {
    const { particles, bodies } = player.stage.world;
    const all = [
      ...particles,
      ...bodies.flatMap((body) => Array.from({ length: body.count }, (_, i) => body.particle(i))),
    ];
    const gap = ({ x, y }) => Math.hypot(x - clientWidth / 2, y - clientHeight / 2);
    const pixels = all
      .filter(({ inverseMass }) => inverseMass > 0)
      .map(({ drawPosition }) => drawPosition)
      .map(player.stage.projector());
    return pixels.sort((a, b) => gap(a) - gap(b))[0];
  });

test("every scene has a picture and its source, takes a drag and a cut, and goes back in time", {
  timeout: 600_000,
}, async () => {
  const page = await open("no-such-scene");
  const names = await page
    .locator("#gallery a")
    .evaluateAll((cards: HTMLAnchorElement[]) => cards.map(({ hash }) => hash.slice(1)));
  expect(names.map((name) => `${name}.webp`).sort()).toEqual(
    readdirSync(new URL("../../playground/thumbnails", import.meta.url)).sort(),
  );
  expect(await page.locator("#gallery [aria-current=true]").getAttribute("href")).toBe(`#${names[0]}`);
  for (const name of names) {
    await goTo(page, name);
    expect(await page.locator("#source code").textContent(), name).toMatch(/World } from "tautly\/[23]d"/);
    const start = await hashOf(page);
    const from = await target(page);
    await sweep(page, mouse(page), from, { x: from.x + 20, y: from.y - 20 }, 1);
    // These two have pointers of their own.
    const grabs = ["puzzle", "grapple"].includes(name) ? 0 : 1;
    expect(await page.evaluate(() => player.stage.world.grabs.length), name).toBe(grabs);
    await mouse(page).lift();
    const blade = mouse(page, "right");
    await blade.press({ x: 10, y: from.y - 30 });
    await blade.move({ x: 2 * from.x, y: from.y - 30 });
    await blade.lift();
    await page.evaluate(() => {
      for (let frame = 0; frame < 15; frame++) player.advance(1 / 60);
      player.stage.draw(["tension", "contacts", "sleep"]);
    });
    expect(await hashOf(page), name).not.toBe(start);
    await page.getByRole("slider", { name: "Go back in time" }).fill("0");
    await runFrames(page, 1);
    expect(await hashOf(page), name).toBe(start);
  }
});

describe.each(DEVICES)("$name", ({ device, handOn }) => {
  test("the weight is drawn, dragged, pinned and cut loose, and reset brings it back", async () => {
    const page = await open("rope", device);
    const hand = await handOn(page);
    expect(await widthOf(page)).toBe(device.viewport.width);
    expect(await colorAt(page, await weight(page))).toBe(PALETTE.amber);

    const held = await pixelOf(page, { x: 560, y: 100 });
    await sweep(page, hand, await weight(page), held, 2);
    await play(page, 1.5);
    expect(distance(await weight(page), held)).toBeLessThan(5);
    await hand.lift();

    await click(page, "Pin");
    for (const isPinned of [true, false]) {
      await hand.press(await weight(page));
      await hand.lift();
      expect(await page.evaluate(() => player.stage.world.particles[0].pinned)).toBe(isPinned);
    }

    await click(page, "Cut");
    await stroke(page, hand, { x: 420, y: 0 }, { x: 420, y: 300 });
    await hand.lift();
    await play(page, 3);
    expect((await weight(page)).y).toBeGreaterThan((await pixelOf(page, { x: 0, y: 350 })).y);
    await click(page, "Reset");
    await expect.poll(() => bodyCount(page)).toBe(1);
    expect(await page.evaluate(() => player.stage.tool)).toBe("cut");
  });

  test("the page that compares methods fits, and its errors follow the slider", async () => {
    const page = await open("why", device);
    const captions = () => page.locator("#why figcaption span").allTextContents();
    expect(await widthOf(page)).toBe(device.viewport.width);
    // Half of g, times the substep, times the 2 s of flight.
    expect((await captions())[0]).toBe("off by 160 mm");
    await page.getByRole("slider", { name: "Step size" }).press("ArrowLeft");
    await runFrames(page, 2);
    expect((await captions())[0]).toBe("off by 82 mm");
    expect((await captions())[6]).toMatch(/^blows up/);
  });
});

test("keys pause, step, slow down and rewind, and move the settings", async () => {
  const page = await open("rope");
  await play(page, 1);
  await page.keyboard.press("Space");
  const [paused, hash] = [await timeOf(page), await hashOf(page)];
  await play(page, 1);
  expect(await timeOf(page)).toBe(paused);
  await page.keyboard.press(".");
  expect(await timeOf(page)).toBeCloseTo(paused + 1 / 60, 9);
  await page.keyboard.press(",");
  expect(await hashOf(page)).toBe(hash);
  for (const key of ["s", "k"]) await page.keyboard.press(key);
  await play(page, 1);
  expect(await timeOf(page)).toBeCloseTo(paused + 0.2, 6);

  await page.getByRole("slider", { name: "Substeps" }).press("ArrowRight");
  await page.getByRole("slider", { name: "Gravity" }).press("Home");
  expect(await page.evaluate(() => [player.stage.world.substeps, player.stage.world.gravity.y])).toEqual([9, -980]);
  await page.getByRole("slider", { name: "Go back in time" }).press("Home");
  await runFrames(page, 1);
  expect(await timeOf(page)).toBe(0);
  expect(await page.getByRole("slider", { name: "Substeps" }).inputValue()).toBe("8");
});

test("the plots give the energy, and each overlay marks the picture", async () => {
  const page = await open("rope");
  const height = await page.evaluate(() => player.stage.world.bounds.max.y - 40);
  const energy = await page.evaluate(() => player.timeline.moments[0].energy);
  expect(energy / (51 * 980 * height)).toBeCloseTo(1, 2);
  await play(page, 1);
  expect(await page.locator("#step-plot b").textContent()).toMatch(/^\d+\.\d\d ms$/);

  for (const [scene, seconds, name] of [
    ["cloth", 0.5, "Tension"],
    ["bridge", 2, "Contacts"],
    ["box-stack", 0.1, "Sleep"],
  ] as const) {
    await goTo(page, scene);
    // With no rope, the ball leaves the boxes in peace.
    if (name === "Sleep")
      await page.evaluate(() => player.stage.world.bodies.slice(-2).map((body) => body.remove()).length);
    await play(page, name === "Sleep" ? 4 : seconds);
    await click(page, "Pause");
    const plain = await picture(page);
    await click(page, name);
    await runFrames(page, 1);
    expect(await picture(page), name).not.toBe(plain);
    await click(page, name);
  }
});

test("the cloth tears under a hard pull, the hook bites where it is aimed, and a 3D cloth is cut", async () => {
  const page = await open("cloth");
  const hand = mouse(page);
  const intact = await linkCount(page);
  await play(page, 2);
  expect(await linkCount(page)).toBe(intact);
  await stroke(page, hand, { x: 340, y: 220 }, { x: 360, y: 540 });
  await play(page, 0.5);
  await hand.lift();
  expect(await linkCount(page)).toBeLessThan(intact);

  await goTo(page, "grapple");
  await hand.press(await pixelOf(page, { x: 195, y: 60 }));
  const hook = await page.evaluate(() => ({ ...player.stage.world.bodies[0].particle(0).position }));
  expect(distance(hook, { x: 208, y: 32 })).toBeLessThan(5);
  await hand.lift();
  expect(await bodyCount(page)).toBe(0);

  await goTo(page, "flag");
  const [whole, middle] = [await linkCount(page), await target(page)];
  await click(page, "Cut");
  await sweep(page, hand, { x: middle.x, y: 10 }, middle, 1);
  expect(await linkCount(page)).toBeLessThan(whole);
});

test("a swipe in the puzzle cuts, and a miss is called", async () => {
  const page = await open("puzzle");
  expect(await page.getByRole("button", { name: "Drag" }).isDisabled()).toBe(true);
  await stroke(page, mouse(page), { x: 60, y: 120 }, { x: 480, y: 120 }, 1);
  await play(page, 1.5);
  expect(await page.locator("#status").textContent()).toMatch(/^Missed/);
});
