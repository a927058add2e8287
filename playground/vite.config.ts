import { defineConfig } from "vite";
import { alias } from "../scripts/source-aliases.js";

export default defineConfig({
  base: "./",
  // The first chunk holds both kernels, as base64.
  build: { chunkSizeWarningLimit: 1500 },
  // Its own, so that going between this and the examples does not bundle the libraries again.
  cacheDir: "../node_modules/.vite/playground",
  // The scan misses what is imported by a `#` name, and finding it late can reload the page.
  optimizeDeps: { include: ["@kninnug/constrainautor"] },
  resolve: { alias },
  // Set here, and not by a flag in `npm start`, so that `--no-open` can turn it off.
  server: { open: true },
});
