import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

/** It can look up no name but this machine's, which also stops the background requests that no page makes. */
export const LOCAL_ONLY = [
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
  "--no-proxy-server",
];

export function findChromium(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = process.env.CHROMIUM || names.flatMap((name) => folders.map((at) => join(at, name))).find(existsSync);
  if (!found) throw new Error("No Chromium on PATH. Install it, or set CHROMIUM to the path of its program");
  return found;
}

export const launchChromium = (): Promise<Browser> =>
  chromium.launch({ executablePath: findChromium(), args: LOCAL_ONLY });
