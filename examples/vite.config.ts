import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const src = fileURLToPath(new URL("../src", import.meta.url));

// Each folder is a page that imports the package by its public names, which here lead to the source.
export default defineConfig({
  appType: "mpa",
  resolve: {
    alias: [
      { find: /^tautly\/(2d|3d|svg)$/, replacement: `${src}/$1.ts` },
      { find: /^tautly\/(.+)$/, replacement: `${src}/adapters/$1.ts` },
    ],
  },
});
