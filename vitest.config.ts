import { defineConfig } from "vitest/config";
import { alias } from "./scripts/source-aliases.js";

export default defineConfig({
  resolve: { alias },
  test: {
    include: ["test/*.test.ts"],
    setupFiles: ["test/support/matchers.ts"],
    // The memory tests collect garbage before they measure.
    execArgv: ["--expose-gc"],
    // The default leaves a core idle, which on two cores is half of them.
    maxWorkers: "100%",
    expect: { requireAssertions: true },
    // Only there to end a hang.
    testTimeout: 120_000,
  },
});
