// The JavaScript of dist: each entry, and a few chunks that they share. Loading every source file would take far longer.
import { isAbsolute } from "node:path";
import { build } from "rolldown";
import manifest from "../package.json" with { type: "json" };

const published = JSON.stringify([manifest.exports, manifest.bin]).matchAll(/dist\/([\w/]+)\.js"/g);
const entries = [...Array.from(published, ([, name]) => name), "threads/web-worker", "threads/node-worker"];

await build({
  input: Object.fromEntries(entries.map((name) => [name, `./src/${name}.ts`])),
  external: (id) => !id.startsWith(".") && !isAbsolute(id),
  transform: { target: "es2022" },
  output: { dir: "dist", cleanDir: true, chunkFileNames: "chunks/[name].js", comments: { jsdoc: false } },
});
