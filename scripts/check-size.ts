// What a user's bundler makes of each core entry, minified and gzipped. Fails if one has outgrown its budget.
import { gzipSync } from "node:zlib";
import { build } from "rolldown";

const BUDGETS_KB = { "2d": 150, "3d": 150 };

for (const [entry, budget] of Object.entries(BUDGETS_KB)) {
  const { output } = await build({ input: `./dist/${entry}.js`, write: false, output: { minify: true } });
  const size = gzipSync(output[0].code, { level: 9 }).length / 1000;
  console.log(`tautly/${entry}: ${size.toFixed(1)} kB gzipped, of a budget of ${budget}`);
  if (size > budget) process.exitCode = 1;
}
