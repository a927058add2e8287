import { defineConfig } from "vite";
import { alias } from "../scripts/source-aliases.js";

export default defineConfig({
  base: "./",
  // three.js, which only the 3D scenes download, is one chunk of about 600 kB.
  build: { chunkSizeWarningLimit: 800 },
  resolve: { alias },
  // Set here, and not by a flag in `npm start`, so that `--no-open` can turn it off.
  server: { open: true },
});
