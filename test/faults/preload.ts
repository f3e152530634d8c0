import { join } from "node:path";
import { vi } from "vitest";

/** Every Node process that this test starts from now on first loads a script of this folder. */
export function preload(script: string, variables: Record<string, string>) {
  vi.stubEnv("NODE_OPTIONS", `--require ${JSON.stringify(join(__dirname, script))}`);
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
}

export function pretendGpu(faults: Record<string, [fault: string, goodRuns?: number]> = {}) {
  preload("pretend-gpu.cjs", { PRETEND_GPU: JSON.stringify(faults) });
}
