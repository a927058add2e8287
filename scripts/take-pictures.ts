// Takes the gallery's thumbnails and the manual's picture from the playground itself. Name scenes to take only those.
import { writeFileSync } from "node:fs";
import { createCanvas, loadImage } from "@napi-rs/canvas";
import { createServer } from "vite";
import { launchChromium } from "../test/browser/chromium.js";

const [WIDTH, HEIGHT] = [240, 180];
/** Seconds into each scene at which it looks its best. */
const MOMENTS: Record<string, number> = {
  rope: 0.45,
  "box-stack": 1,
  ragdoll: 0.8,
  "wrecking-ball": 1.15,
  jellies: 0.9,
};
const USUAL_MOMENT = 2;

const server = await createServer({ root: "playground", server: { open: false, port: 0, hmr: false } });
await server.listen();
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
page.setDefaultTimeout(120_000);
await page.addInitScript("requestAnimationFrame = (callback) => { window.nextFrame = callback; }");

async function show(name: string, seconds: number): Promise<void> {
  await page.evaluate(`document.body.ariaBusy = "true"`);
  await page.goto(`${server.resolvedUrls?.local[0]}#${name}`);
  await page.locator("body[aria-busy=false]").waitFor();
  await page.evaluate(`for (let i = 0; i < ${60 * seconds}; i++) player.advance(1 / 60); nextFrame(0)`);
}

try {
  await show("", 0);
  const all = await page
    .locator("#gallery a")
    .evaluateAll((cards) => cards.map((card) => (card as HTMLAnchorElement).hash.slice(1)));
  // A small stage, so that lines are still visible in a thumbnail.
  await page.addStyleTag({
    content: `#stage { width: ${1.5 * WIDTH}px; height: ${1.5 * HEIGHT}px; border-radius: 0 } #status { display: none }`,
  });
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : all) {
    await show(name, MOMENTS[name] ?? USUAL_MOMENT);
    const shot = await page.screenshot({ clip: (await page.locator("#stage").boundingBox()) ?? undefined });
    const canvas = createCanvas(WIDTH, HEIGHT);
    Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" }).drawImage(
      await loadImage(shot),
      0,
      0,
      WIDTH,
      HEIGHT,
    );
    writeFileSync(`playground/thumbnails/${name}.webp`, await canvas.encode("webp", 85));
  }
  await page.goto("about:blank");
  await show("hammock", 1.1);
  await page.screenshot({ path: "docs/playground.png" });
} finally {
  await browser.close();
  await server.close();
}
