/** Which device a model should run on. */
import { fork } from "node:child_process";
import type { InferenceSession, Tensor } from "onnxruntime-node";
import { bundledPath } from "./model-folder";

/** The values of the `device` setting: after `auto` and `cpu`, ONNX Runtime's names for its execution providers. */
export const DEVICES = ["auto", "cpu", "cuda", "tensorrt", "dml", "coreml", "webgpu"] as const;

/** In the order in which `auto` tries them. TensorRT compiles for minutes, so it has to be named. */
const PLATFORM_PROVIDERS: Record<string, string[]> = {
  "linux-x64": ["cuda", "webgpu"],
  "win32-x64": ["dml", "webgpu"],
  "win32-arm64": ["dml", "webgpu"],
  "darwin-arm64": ["coreml", "webgpu"],
};
/** A smaller gain is within the noise of a busy machine. */
const LEAST_SPEED_UP = 1.2;
const LONGEST_TRIAL_MS = 300_000;

export interface Trial {
  path: string;
  provider: string;
  sample: Record<string, Pick<Tensor, "type" | "data" | "dims">>;
}

/** How many times as fast as the CPU a provider is that agrees with it, or else why it cannot be used. */
export type Verdict = { speedUp: number } | { failure: string };

/** The first provider that agrees with the CPU and is faster. */
export async function findFasterProvider(
  judge: (provider: string) => Promise<Verdict>,
  providers = PLATFORM_PROVIDERS[`${process.platform}-${process.arch}`] ?? [],
): Promise<string | undefined> {
  for (const provider of providers) {
    const verdict = await judge(provider);
    if ("speedUp" in verdict && verdict.speedUp >= LEAST_SPEED_UP) return provider;
  }
  return undefined;
}

/**
 * Runs a trial in a process of its own, because a graphics driver may block, crash, or print to standard error.
 * A trial with a `background` signal ends with that signal, and does not keep this process alive.
 */
export function judgeProvider(trial: Trial, background?: AbortSignal): Promise<Verdict> {
  return new Promise((resolve) => {
    if (background?.aborted) return resolve({ failure: "the model was closed" });
    const child = fork(bundledPath("dist", "device-trial.js"), {
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      signal: background,
    });
    const stop = (): boolean => child.kill();
    const timer = setTimeout(stop, LONGEST_TRIAL_MS).unref();
    const finish = (verdict: Verdict): void => {
      clearTimeout(timer);
      process.off("exit", stop);
      stop();
      resolve(verdict);
    };
    process.on("exit", stop);
    child.on("message", finish);
    child.on("error", ({ message }) => finish({ failure: message }));
    child.on("close", () => finish({ failure: "its trial run crashed or hung" }));
    child.send(trial);
    if (background) for (const handle of [child, child.channel]) handle?.unref();
  });
}

/** Whether two runs gave the same outputs, but for the rounding in which devices differ. */
export function agrees(expected: InferenceSession.ReturnType, actual: InferenceSession.ReturnType): boolean {
  return Object.entries(expected).every(([name, { dims, data }]) => {
    const other = actual[name];
    if (String(other?.dims) !== String(dims)) return false;
    return Array.from(data as ArrayLike<unknown>, Number).every((value, at) => {
      const otherValue = Number(other.data[at]);
      return value === otherValue || Math.abs(value - otherValue) <= 0.01 + 0.001 * Math.abs(value);
    });
  });
}
