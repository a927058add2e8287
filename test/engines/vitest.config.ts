import { defineConfig } from "vitest/config";

// The timeouts only catch a hang.
export default defineConfig({ test: { hookTimeout: 300_000, testTimeout: 300_000 } });
