import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vite";
import { alias } from "../scripts/source-aliases.js";

const dist = fileURLToPath(new URL("../dist", import.meta.url));

// On import, p5 looks beside the page for its error messages in the browser's language, and failing that asks a CDN.
// No setting stops it, and the minified build does the same. An empty list leaves them in English.
const noP5Translations: Plugin = {
  name: "no-p5-translations",
  configureServer({ middlewares }) {
    middlewares.use("/p5", ({ url }, response, next) => (url?.endsWith(".json") ? response.end("{}") : next()));
  },
};

// Each folder is a page that imports the package by its public names, which here lead to the source.
export default defineConfig({
  appType: "mpa",
  plugins: [noP5Translations],
  resolve: {
    alias: [
      // The page with no bundler names a built file by its path.
      { find: /^\/dist\//, replacement: `${dist}/` },
      ...alias,
    ],
  },
});
