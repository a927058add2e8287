import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { PALETTE } from "../../scenes/scene.js";
import type { Vector } from "../../src/2d.js";
import { DESKTOP, PHONE, runFrames, useBrowser } from "./browser.js";
import { colorAt, distance, fingers, mouse, sweep } from "./canvas.js";

const open = useBrowser("playground");

const pixelOf = (page: Page, point: Vector) => page.evaluate((at) => stage.view.toPixel(at), point);
/** The particle that is drawn last, so that no other covers it. In the rope scene it is the weight. */
const topBall = (page: Page) =>
  page.evaluate(() => stage.view.toPixel(stage.world.particles.slice(-1)[0].drawPosition));
const linkCount = (page: Page) => page.evaluate(() => stage.world.bodies[0].edges.length / 2);
const bodyCount = (page: Page) => page.evaluate(() => stage.world.bodies.length);
const click = (page: Page, name: string) => page.getByRole("button", { name }).click();

describe.each([
  { name: "by mouse", device: DESKTOP, handOn: async (page: Page) => mouse(page) },
  { name: "by touch on a phone", device: PHONE, handOn: fingers },
])("$name", ({ device, handOn }) => {
  async function play(scene: string) {
    const page = await open(`#${scene}`, device);
    const hand = await handOn(page);
    await runFrames(page, 1);
    const stroke = async (from: Vector, to: Vector, frames?: number) =>
      sweep(page, hand, await pixelOf(page, from), await pixelOf(page, to), frames);
    return { page, hand, stroke };
  }

  test("the page fits the screen, and the canvas has the screen's density", async () => {
    const { page } = await play("cloth");
    const size = await page.evaluate(() => [
      document.documentElement.scrollWidth,
      document.documentElement.scrollHeight,
    ]);
    expect(size).toEqual([device.viewport.width, device.viewport.height]);
    const density = await page.locator("canvas").evaluate((it: HTMLCanvasElement) => it.width / it.clientWidth);
    expect(density).toBe(await page.evaluate(() => devicePixelRatio));
  });

  test("the weight is drawn where it swings to, and nowhere else", async () => {
    const { page } = await play("rope");
    const start = await topBall(page);
    expect(await colorAt(page, start)).toBe(PALETTE.amber);
    await runFrames(page, 55);
    expect(await colorAt(page, start)).toBeUndefined();
    expect(await colorAt(page, await topBall(page))).toBe(PALETTE.amber);
  });

  test.each(["rope", "particles"])("a ball in the %s scene follows a drag, and falls when let go", async (scene) => {
    const { page, hand } = await play(scene);
    const target = await pixelOf(page, { x: 450, y: 100 });
    await sweep(page, hand, await topBall(page), target);
    await runFrames(page, 60);
    expect(distance(await topBall(page), target)).toBeLessThan(5);
    await hand.lift();
    await runFrames(page, 25);
    expect((await topBall(page)).y).toBeGreaterThan(target.y + 30);
  });

  test("a cut drops the weight, and reset brings the rope back", async () => {
    const { page, hand, stroke } = await play("rope");
    await click(page, "Cut");
    await stroke({ x: 455, y: 0 }, { x: 455, y: 150 });
    await hand.lift();
    expect(await bodyCount(page)).toBe(2);
    await runFrames(page, 180);
    expect((await topBall(page)).y).toBeGreaterThan((await pixelOf(page, { x: 0, y: 350 })).y);
    await click(page, "Reset");
    expect(await bodyCount(page)).toBe(1);
    expect(await page.getByRole("button", { pressed: true }).textContent()).toBe("Cut");
  });

  test("the cloth bears its weight and a gentle pull, and tears under a hard one", async () => {
    const { page, hand, stroke } = await play("cloth");
    const intact = await linkCount(page);
    await runFrames(page, 120);
    await stroke({ x: 340, y: 300 }, { x: 400, y: 260 }, 30);
    await hand.lift();
    expect(await linkCount(page)).toBe(intact);
    await stroke({ x: 340, y: 220 }, { x: 360, y: 540 });
    await runFrames(page, 10);
    expect(await linkCount(page)).toBeLessThan(intact);
  });

  test("the part of the cloth below a cut falls out of the picture", async () => {
    const { page, stroke } = await play("cloth");
    const knot = await page.evaluate(() => stage.view.toPixel(stage.world.bodies[0].particle(600).drawPosition));
    expect(await colorAt(page, knot)).toBe(PALETTE.sky);
    await click(page, "Cut");
    await stroke({ x: 20, y: 150 }, { x: 660, y: 150 }, 2);
    await runFrames(page, 120);
    expect(await colorAt(page, knot)).toBeUndefined();
  });

  test("the particles are drawn, and stay on the canvas", async () => {
    const { page } = await play("particles");
    await runFrames(page, 240);
    expect(await colorAt(page, await topBall(page))).toBe(PALETTE.violet);
    const onCanvas = await page
      .locator("canvas")
      .evaluate(({ clientWidth, clientHeight }) =>
        stage.world.particles
          .map((particle) => stage.view.toPixel(particle.position))
          .filter(({ x, y }) => x > 0 && x < clientWidth && y > 0 && y < clientHeight),
      );
    expect(onCanvas).toHaveLength(120);
  });
});

async function playFor(scene: string, seconds: number): Promise<Page> {
  const page = await open(`#${scene}`);
  // Only the last frame is drawn, which is most of a frame's cost.
  await page.evaluate((frames) => {
    for (let frame = 0; frame < frames; frame++) stage.advance(1 / 60);
  }, 60 * seconds);
  await runFrames(page, 1);
  return page;
}

describe("the scenes with colliders", () => {
  const heights = (page: Page) => page.evaluate(() => stage.world.particles.map(({ position }) => position.y));

  test("the pulley's ball lifts the weight, and neither reaches the floor", async () => {
    const [weight, ball] = await heights(await playFor("pulley", 1));
    expect(weight).toBeLessThan(400);
    expect(ball).toBeGreaterThan(150);
    expect(ball).toBeLessThan(350);
  });

  test("the bridge holds the boulder", async () => {
    const [boulder] = await heights(await playFor("bridge", 8));
    expect(boulder).toBeGreaterThan(240);
    expect(boulder).toBeLessThan(350);
  });

  test("the balls fill the pit to some depth", async () => {
    const page = await playFor("ball-pit", 4);
    const depth = await page.evaluate(() => {
      const ys = stage.world.bodies.flatMap(({ positions }) => [...positions].filter((_, i) => i % 2));
      return Math.max(...ys) - ys.sort((a, b) => a - b)[ys.length >> 1];
    });
    expect(depth).toBeGreaterThan(50);
  });

  test("left alone, the grappler crosses the level", async () => {
    const page = await playFor("grapple", 0);
    const furthest = await page.evaluate(() => {
      const xs = Array.from({ length: 900 }, () => {
        stage.advance(1 / 60);
        return stage.world.particles.slice(-1)[0].position.x;
      });
      return Math.max(...xs);
    });
    expect(furthest).toBeGreaterThan(700);
  });

  test("a press hooks the rock that it aims at, and lifting lets go", async () => {
    const page = await playFor("grapple", 0);
    const hand = mouse(page);
    await hand.press(await pixelOf(page, { x: 195, y: 60 }));
    await runFrames(page, 10);
    const hook = await page.evaluate(() => ({ ...stage.world.bodies[0].particle(0).position }));
    expect(distance(hook, { x: 208, y: 32 })).toBeLessThan(5);
    await hand.lift();
    expect(await bodyCount(page)).toBe(0);
  });

  test("the drape lies on its ball, and can be pulled and cut", async () => {
    const page = await playFor("drape", 1);
    const middle = () => page.evaluate(() => ({ ...stage.world.bodies[0].particle(420).position }));
    expect((await middle()).y).toBeCloseTo(1.41, 1);
    const top = await page.evaluate((point) => stage.camera.project(point), await middle());
    expect(await colorAt(page, { x: top.x, y: top.y + 20 })).toBeDefined();

    const hand = mouse(page);
    await sweep(page, hand, top, { x: top.x, y: top.y - 100 });
    await runFrames(page, 20);
    expect((await middle()).y).toBeGreaterThan(1.6);
    await hand.lift();

    const intact = await linkCount(page);
    await sweep(page, mouse(page, "right"), { x: top.x - 300, y: top.y + 40 }, { x: top.x + 300, y: top.y + 40 }, 2);
    expect(await linkCount(page)).toBeLessThan(intact);
  });
});

describe("the scenes with shapes", () => {
  /** The mean of each body's particles. */
  const middles = (page: Page) =>
    page.evaluate(() =>
      stage.world.bodies.map(({ positions, count }) => {
        const [x, y] = [0, 1].map((axis) =>
          positions.reduce((sum, value, i) => sum + (i % 2 === axis ? value / count : 0), 0),
        );
        return { x, y };
      }),
    );

  test("the wrecking ball fells the tower, and the pyramid's base stays", async () => {
    const boxes = await middles(await playFor("box-stack", 4));
    expect(boxes[35].y).toBeGreaterThan(240);
    for (const { y } of boxes.slice(0, 7)) expect(y).toBeCloseTo(498, 0);
  });

  test("a doll that is lifted by its head hangs together", async () => {
    const page = await playFor("ragdoll", 5);
    const target = { x: 600, y: 80 };
    await sweep(page, mouse(page), await pixelOf(page, (await middles(page))[2]), await pixelOf(page, target), 30);
    await runFrames(page, 90);
    const parts = (await middles(page)).slice(0, 11);
    expect(distance(parts[2], target)).toBeLessThan(25);
    expect(Math.max(...parts.map((part) => distance(part, parts[2])))).toBeLessThan(160);
  });

  test("the car drives over the hill and back", async () => {
    const page = await playFor("jelly-car", 0);
    const xs = await page.evaluate(() =>
      Array.from({ length: 600 }, () => {
        stage.advance(1 / 60);
        return stage.world.bodies[0].positions[0];
      }),
    );
    const furthest = Math.max(...xs);
    expect(furthest).toBeGreaterThan(520);
    expect(Math.min(...xs.slice(xs.indexOf(furthest)))).toBeLessThan(200);
  });

  test.each(["flag", "cape"])("the %s is drawn, and moves", async (scene) => {
    const page = await playFor(scene, 2);
    const middle = () => page.evaluate(() => stage.camera.project(stage.world.bodies[0].particle(140).position));
    const before = await middle();
    expect(await colorAt(page, before)).toBeDefined();
    await runFrames(page, 30);
    expect(distance(await middle(), before)).toBeGreaterThan(2);
  });
});

test("the right button cuts while the tool is drag", async () => {
  const page = await open("#rope");
  const [from, to] = await Promise.all([0, 150].map((y) => pixelOf(page, { x: 455, y })));
  await sweep(page, mouse(page, "right"), from, to);
  expect(await bodyCount(page)).toBe(2);
});

test("the links switch scenes", async () => {
  const page = await open("#no-such-scene");
  expect(await page.locator("[aria-current=true]").textContent()).toBe("jelly-letters");
  await page.getByRole("link", { name: "Particles" }).click();
  await page.locator("[aria-current=true]", { hasText: "Particles" }).waitFor();
  expect(await page.evaluate(() => stage.world.particles.length)).toBe(120);
});
