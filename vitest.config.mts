import { resolve } from "node:path";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // Tests run side by side, so each model gets one thread. Extra certificates would delay every process.
    env: {
      ORT_DISABLE_TELEMETRY: "1",
      OMP_NUM_THREADS: "1",
      NODE_EXTRA_CA_CERTS: "",
      NAMADIPA_CACHE: resolve(".cache/test-cache"),
    },
    testTimeout: 60_000,
    hookTimeout: 180_000,
    projects: [
      {
        extends: true,
        test: { name: "node", include: ["test/**/*.test.ts"], exclude: ["test/{editor,browser}/**"] },
      },
      {
        // Each file starts an editor and a browser, and one of those at a time is all that a small machine can run.
        extends: true,
        test: { name: "browser", include: ["test/browser/**/*.test.ts"], fileParallelism: false, testTimeout: 180_000 },
      },
    ],
  },
});
