// The playground, the manual and the API reference as one static site. Give the path that it is served at, if not "/".
import { posix, resolve } from "node:path";
import { build as buildPlayground } from "vite";
import { build as buildManual } from "vitepress";
import { checkLinks } from "./site/links.js";
import { buildReference } from "./site/reference.js";

const base = posix.join("/", process.argv[2] ?? "", "/");
const folder = resolve("site");

await buildPlayground({ root: "playground", logLevel: "warn", build: { outDir: folder, emptyOutDir: true } });
await buildManual("docs", { base: `${base}manual/`, outDir: `${folder}/manual` });
await buildReference(`${folder}/manual/api`, base);
checkLinks(folder, base);
console.log(`Serve ${folder} at ${base}`);
