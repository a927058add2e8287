import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const HOST = "http://site.invalid";

/** Throws if a page under `folder`, served at `base`, has a dead link or anchor, or loads something from outside. */
export function checkLinks(folder: string, base: string): void {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".html"));
  const pages = new Map(files.map((file) => [join(folder, file), readFileSync(join(folder, file), "utf8")]));

  function leadsSomewhere({ pathname, hash }: URL): boolean {
    if (!pathname.startsWith(base)) return false;
    const file = join(folder, decodeURI(pathname.slice(base.length)), pathname.endsWith("/") ? "index.html" : "");
    // The playground's hashes are routes, and not anchors.
    if (!hash || file === join(folder, "index.html") || !pages.has(file)) return existsSync(file);
    return pages.get(file)?.includes(`id="${decodeURIComponent(hash.slice(1))}"`) ?? false;
  }

  const faults = new Set<string>();
  for (const file of files) {
    const links = pages.get(join(folder, file))?.matchAll(/<(\w+)[^>]*?\s(?:href|src)="([^"]+)"/g) ?? [];
    for (const [, tag, link] of links) {
      const url = new URL(link, HOST + base + file);
      const isSound = url.origin === HOST ? leadsSomewhere(url) : tag === "a" || url.protocol === "data:";
      if (!isSound) faults.add(`${file}: ${link}`);
    }
  }
  if (faults.size > 0) throw new Error(`Dead links, or requests that leave the site:\n${[...faults].join("\n")}`);
}
