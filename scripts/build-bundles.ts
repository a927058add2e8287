// Single files for a page with no bundler: a module, and a plain script that sets the global `tautly`.
import { build } from "vite";

for (const [name, input] of Object.entries({ "2d": "scripts/bundles/2d.js", "3d": "dist/3d.js" })) {
  await build({
    configFile: false,
    logLevel: "warn",
    build: {
      outDir: "dist/bundles",
      emptyOutDir: false,
      license: { fileName: `tautly-${name}.licenses.md` },
      lib: { entry: input, name: "tautly" },
      rolldownOptions: {
        output: [
          { format: "es", entryFileNames: `tautly-${name}.js`, minify: true },
          { format: "iife", name: "tautly", entryFileNames: `tautly-${name}.global.js`, minify: true },
        ],
      },
    },
  });
}
