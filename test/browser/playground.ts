// Working the playground's page.
import type { BrowserContextOptions, Page } from "playwright-core";
import type { Vector } from "../../src/2d.js";
import { DESKTOP, PHONE, useBrowser } from "./browser.js";
import { fingers, type Hand, mouse, sweep } from "./canvas.js";

export const DEVICES = [
  { name: "by mouse", device: DESKTOP, handOn: async (page: Page) => mouse(page) },
  { name: "by touch on a phone", device: { ...PHONE, deviceScaleFactor: 2 }, handOn: fingers },
];

const whenReady = (page: Page) => page.locator("body[aria-busy=false]").waitFor();

export function usePlayground(): (route: string, device?: BrowserContextOptions) => Promise<Page> {
  const open = useBrowser("playground");
  return async (route, device) => {
    const page = await open(`#${route}`, device);
    await whenReady(page);
    return page;
  };
}

export async function goTo(page: Page, route: string): Promise<void> {
  await page.evaluate((hash) => {
    document.body.ariaBusy = "true";
    location.hash = hash;
  }, route);
  await whenReady(page);
}

/** Only the last frame is drawn, which is most of a frame's cost. */
export const play = (page: Page, seconds: number) =>
  page.evaluate((frames) => {
    for (let frame = 0; frame < frames; frame++) player.advance(1 / 60);
    window.runFrames(1);
  }, 60 * seconds);

export const click = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
export const pixelOf = (page: Page, point: Vector) => page.evaluate((at) => player.stage.projector()(at), point);
export const hashOf = (page: Page) => page.evaluate(() => player.stage.world.hash());
export const bodyCount = (page: Page) => page.evaluate(() => player.stage.world.bodies.length);

/** Between two points of the world. It does not lift. */
export const stroke = async (page: Page, hand: Hand, from: Vector, to: Vector, frames = 2) =>
  sweep(page, hand, await pixelOf(page, from), await pixelOf(page, to), frames);

export const widthOf = (page: Page) => page.evaluate(() => document.documentElement.scrollWidth);
