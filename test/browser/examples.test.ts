import { existsSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { runFrames, useBrowser } from "./browser.js";

const open = useBrowser("examples");
const folder = new URL("../../examples/", import.meta.url);
const pages = readdirSync(folder).filter((name) => existsSync(new URL(`${name}/index.html`, folder)));

/** Some pages load pictures first, and draw only then. */
async function expectToMove(page) {
  const picture = page.locator("canvas, svg").first();
  await picture.waitFor({ timeout: 0 });
  await page.evaluate(() => catchUpWithClock());
  const pictures = new Set();
  const look = async () => {
    await runFrames(page, 5);
    return pictures.add((await page.screenshot({ clip: await picture.boundingBox() })).toString("base64")).size;
  };
  // The first two may be an empty canvas and its background.
  await expect.poll(look, { interval: 1, timeout: 60_000 }).toBeGreaterThan(3);
}

test.each(pages)("%s draws something that moves, with no error", async (name) => {
  await expectToMove(await open(`${name}/`));
});

test("the page with no bundler runs from a file", async () => {
  const page = await open("html/");
  await page.goto(new URL("html/index.html", folder).href);
  await expectToMove(page);
});

test("the bundled modules import nothing", async () => {
  const page = await open("html/");
  const found = [];
  for (const name of ["2d", "3d"]) {
    // Straight from the disk, so that Vite cannot resolve anything for them.
    await page.route(`**/${name}.js`, (route) =>
      route.fulfill({ path: fileURLToPath(new URL(`../dist/bundles/tautly-${name}.js`, folder)) }),
    );
    found.push(
      await page.evaluate(`import("/${name}.js").then(({ World }) => {
        const world = new World();
        const ball = world.addParticle({ position: { x: 0, y: 0, z: 0 }, drag: 0 });
        for (let step = 0; step < 60; step++) world.step();
        return ball.velocity.y;
      })`),
    );
  }
  expect(found).toEqual([expect.closeTo(-9.81, 2), expect.closeTo(-9.81, 2)]);
});
