import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/{unit,protocol,cli,pipeline,browser}/**/*.test.ts"],
    env: { ORT_DISABLE_TELEMETRY: "1" },
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
