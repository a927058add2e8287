import { cpSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { type DefaultTheme, defineConfig } from "vitepress";

/** The README's table of the docs. A row with a first cell begins a group. */
const sidebar: DefaultTheme.SidebarItem[] = [];
const rows = readFileSync("README.md", "utf8").matchAll(/^\|([^|]*)\| \[(.+?)\]\(docs\/(.+?)\.md\)/gm);
for (const [, group, text, page] of rows) {
  if (group.trim()) sidebar.push({ text: group.trim(), items: [] });
  sidebar.at(-1)?.items?.push({ text, link: `/${page}` });
}

/** Files of the repository that pages link to. The site has a copy of each as text, so a link to a folder fails. */
const sources = new Set<string>();

export default defineConfig({
  title: "tautly",
  description: "A physics engine for ropes, cloth, jelly and rigid shapes, in 2D and 3D",
  srcDir: "..",
  srcExclude: ["scripts/**"],
  rewrites: (page) => (page === "README.md" ? "index.md" : page.replace("docs/", "")),
  cacheDir: "../node_modules/.vite/manual",
  // scripts/site/links.ts checks them all, with their anchors.
  ignoreDeadLinks: true,
  markdown: {
    config(markdown) {
      markdown.core.ruler.push("repository links", ({ tokens, env }) => {
        const folder = env.relativePath === "index.md" ? "." : "docs";
        for (const link of tokens.flatMap((token) => token.children ?? [])) {
          const href = link.attrGet("href");
          if (!href || /^(#|\w+:)/.test(href)) continue;
          const file = posix.join(folder, href);
          if (file.startsWith("docs/")) link.attrSet("href", file.replace("docs/", ""));
          else {
            sources.add(file);
            link.attrSet("href", `source/${file}.txt`);
          }
        }
      });
    },
  },
  buildEnd({ outDir }) {
    for (const file of sources) cpSync(file, join(outDir, "source", `${file}.txt`));
  },
  transformHead: ({ siteData }) => [["link", { rel: "icon", href: `${siteData.base}api/assets/favicon.svg` }]],
  themeConfig: {
    // With a target, the router leaves them to the browser.
    nav: [
      { text: "API reference", link: "/api/index.html", target: "_self" },
      { text: "Playground", link: "/../", target: "_self" },
    ],
    sidebar,
    // Code and tables need the width.
    aside: false,
    search: { provider: "local" },
  },
});
