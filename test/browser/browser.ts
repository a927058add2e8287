import { fileURLToPath } from "node:url";
import type { Browser, BrowserContext, BrowserContextOptions, Page } from "playwright-core";
import { createServer, type ViteDevServer } from "vite";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchChromium } from "./chromium.js";

export const DESKTOP = { viewport: { width: 1000, height: 700 } };
export const PHONE = { viewport: { width: 360, height: 700 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };

/** Runs in the page. Frames come only when a test asks, so that no result depends on the machine's speed. */
function takeOverFrames(): void {
  const waiting: FrameRequestCallback[] = [];
  const requestRealFrame = window.requestAnimationFrame.bind(window);
  let now = 0;
  window.realFrame = () => new Promise(requestRealFrame);
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.catchUpWithClock = () => {
    now = performance.now();
  };
  window.runFrames = (count) => {
    for (let frame = 0; frame < count; frame++) {
      now += 1000 / 60;
      for (const callback of waiting.splice(0)) callback(now);
    }
  };
}

declare global {
  interface Window {
    runFrames(count: number): void;
    /** For a host that compares a frame's time with `performance.now()`, as p5 does. */
    catchUpWithClock(): void;
    realFrame(): Promise<number>;
  }
}

export const runFrames = (page: Page, count: number) => page.evaluate((frames) => window.runFrames(frames), count);

/** Stops, and reports, whatever a page asks of any server but the test's own. */
async function keepLocal(context: BrowserContext, { host }: URL, errors: string[]): Promise<void> {
  const isOutside = (url: URL): boolean => /^(http|ws)s?:$/.test(url.protocol) && url.host !== host;
  await context.route(isOutside, (route) => {
    errors.push(`A request to another server: ${route.request().url()}`);
    return route.abort();
  });
  await context.routeWebSocket(isOutside, (socket) => {
    errors.push(`A socket to another server: ${socket.url()}`);
    return socket.close();
  });
}

/** Opens pages for a file's tests. A test fails if a page reports an error, or asks another server for anything. */
export function useChromium(): (url: string, device?: BrowserContextOptions) => Promise<Page> {
  let browser: Browser;
  const errors: string[] = [];

  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());

  return async (url, device = DESKTOP) => {
    const page = await browser.newPage(device);
    await keepLocal(page.context(), new URL(url), errors);
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(String(error)));
    await page.addInitScript(takeOverFrames);
    await page.goto(url);
    return page;
  };
}

/** Serves a folder of the repository to a file's tests, and opens its pages by their paths. */
export function useBrowser(folder: string): (path: string, device?: BrowserContextOptions) => Promise<Page> {
  let server: ViteDevServer;
  beforeAll(async () => {
    const root = fileURLToPath(new URL(`../../${folder}`, import.meta.url));
    server = await createServer({ root, logLevel: "warn", server: { open: false, port: 0, watch: null } });
    await server.listen();
  });
  afterAll(() => server?.close());
  const visit = useChromium();
  return (path, device) => visit(`${server.resolvedUrls?.local[0]}${path}`, device);
}
