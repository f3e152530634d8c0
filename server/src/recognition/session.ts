import type { InferenceSession } from "onnxruntime-node";

export type Runtime = typeof import("onnxruntime-node");

export interface OpenSession {
  session: InferenceSession;
  /** The device that is really in use. */
  device: string;
}

export async function loadRuntime(): Promise<Runtime> {
  process.env.ORT_DISABLE_TELEMETRY = "1";
  return import("onnxruntime-node");
}

/** Opens an ONNX file on the CPU. `sample` is a realistic input, on which devices can be compared. */
export async function openSession(
  path: string,
  device: string,
  sample: () => InferenceSession.FeedsType,
): Promise<OpenSession> {
  const runtime = await loadRuntime();
  void [device, sample];
  return { session: await runtime.InferenceSession.create(path), device: "cpu" };
}
