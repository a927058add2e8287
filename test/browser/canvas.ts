// Seeing and touching a page's canvas. Pixels are CSS pixels, from the canvas's corner.
import type { Page } from "playwright-core";
import type { Vector } from "../../src/2d.js";
import { runFrames } from "./browser.js";

/** As `#rrggbb`, or `undefined` where nothing is drawn. */
export function colorAt(page: Page, pixel: Vector): Promise<string | undefined> {
  return page
    .locator("canvas")
    .first()
    .evaluate((canvas: HTMLCanvasElement, { x, y }) => {
      const context = canvas.getContext("2d") as CanvasRenderingContext2D;
      const [red, green, blue, alpha] = context.getImageData(x * devicePixelRatio, y * devicePixelRatio, 1, 1).data;
      return alpha ? `#${((red << 16) | (green << 8) | blue).toString(16).padStart(6, "0")}` : undefined;
    }, pixel);
}

export interface Hand {
  press(...pixels: Vector[]): Promise<void>;
  move(...pixels: Vector[]): Promise<void>;
  lift(): Promise<void>;
}

async function inViewport(page: Page, pixels: Vector[]): Promise<Vector[]> {
  const corner = (await page.locator("canvas").first().boundingBox()) as Vector;
  return pixels.map(({ x, y }) => ({ x: corner.x + x, y: corner.y + y }));
}

export function mouse(page: Page, button: "left" | "right" = "left"): Hand {
  const move = async (pixel: Vector) => {
    const [{ x, y }] = await inViewport(page, [pixel]);
    await page.mouse.move(x, y);
  };
  return {
    async press(pixel) {
      await move(pixel);
      await page.mouse.down({ button });
    },
    move,
    lift: () => page.mouse.up({ button }),
  };
}

/** One finger for each pixel. Playwright itself can only tap. */
export async function fingers(page: Page): Promise<Hand> {
  const session = await page.context().newCDPSession(page);
  const send = async (type: "touchStart" | "touchMove" | "touchEnd", pixels: Vector[]) => {
    const touchPoints = (await inViewport(page, pixels)).map((point, id) => ({ ...point, id }));
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    // Chromium holds a touch move back until its next frame.
    await page.evaluate(() => window.realFrame());
  };
  return {
    press: (...pixels) => send("touchStart", pixels),
    move: (...pixels) => send("touchMove", pixels),
    lift: () => send("touchEnd", []),
  };
}

/** Presses, and moves along a line with a frame for each move. It does not lift. */
export async function sweep(page: Page, hand: Hand, from: Vector, to: Vector, frames = 10): Promise<void> {
  await hand.press(from);
  for (let frame = 1; frame <= frames; frame++) {
    const share = frame / frames;
    await hand.move({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) });
    await runFrames(page, 1);
  }
}
