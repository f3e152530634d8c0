import { availableParallelism } from "node:os";
import type { InferenceSession } from "onnxruntime-node";

export type Runtime = typeof import("onnxruntime-node");

/** More threads gain little on models this small, and the user is working on the same machine. */
const MOST_THREADS = 4;
const FATAL_ONLY = 4;

export async function loadRuntime(): Promise<Runtime> {
  process.env.ORT_DISABLE_TELEMETRY = "1";
  return import("onnxruntime-node");
}

/** Names one provider alone: given a list, the runtime may use the CPU and not say so. */
export async function createSession(path: string, provider: string): Promise<InferenceSession> {
  const runtime = await loadRuntime();
  return runtime.InferenceSession.create(path, {
    executionProviders: [provider],
    intraOpNumThreads: Number(process.env.OMP_NUM_THREADS) || Math.min(MOST_THREADS, availableParallelism()),
    // DirectML does not support memory patterns.
    enableMemPattern: provider !== "dml",
    // Every error is also thrown, and is reported from there.
    logSeverityLevel: FATAL_ONLY,
    extra: { session: { intra_op: { allow_spinning: "0" } } },
  });
}

/** The cause in one of the runtime's messages, without the C++ source location and signature before it. */
export function describeFailure(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  const [line] = message.trim().split("\n");
  return line.replace(/^.*(?:was false\.|ERR:|_Cuda:|_TensorRT\w*:)\s*/, "").replace(/\.$/, "");
}
