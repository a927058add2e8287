import { defineConfig } from "vite";
import { alias } from "../scripts/source-aliases.js";

export default defineConfig({
  base: "./",
  resolve: { alias },
  // Set here, and not by a flag in `npm start`, so that `--no-open` can turn it off.
  server: { open: true },
});
