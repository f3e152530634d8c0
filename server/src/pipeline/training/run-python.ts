import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { bundledPath } from "../../support/bundled-path";

export interface PythonOutcome {
  succeeded: boolean;
  /** The end of all that it wrote, and the signal if one killed it. */
  output: string;
}

export const TRAINING_PACKAGE = bundledPath("scripts", "training");
const KEPT_CHARACTERS = 20_000;
const LOOPBACK: Partial<Record<NodeJS.Platform, string>> = { linux: "lo", darwin: "lo0" };

/** Runs an interpreter to its end. After a cancellation it waits for the exit, so that a new run finds no old one. */
export async function runPython(
  interpreter: string,
  args: string[],
  signal?: AbortSignal,
  onLine?: (line: string) => void,
): Promise<PythonOutcome> {
  signal?.throwIfAborted();
  const child = spawn(interpreter, args, {
    // Python imports from its working folder, which therefore must never be the user's.
    cwd: TRAINING_PACKAGE,
    env: {
      // torchrun's processes are all on this machine, and would otherwise meet at its address on the network.
      GLOO_SOCKET_IFNAME: LOOPBACK[process.platform],
      ...process.env,
      // Or Windows' install manager would download a Python, unasked, when we merely look for one.
      PYTHON_MANAGER_AUTOMATIC_INSTALL: "false",
      PYTHONUTF8: "1",
      PYTHONDONTWRITEBYTECODE: "1",
      ORT_DISABLE_TELEMETRY: "1",
      HF_HUB_DISABLE_TELEMETRY: "1",
    },
    stdio: ["ignore", "pipe", "pipe"],
    windowsHide: true,
  });
  const stop = (): void => void child.kill();
  signal?.addEventListener("abort", stop);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (chunk: string) => (output = (output + chunk).slice(-KEPT_CHARACTERS)));
  }
  if (onLine) createInterface(child.stdout).on("line", onLine);
  try {
    const [status, killer] = await once(child, "close");
    signal?.throwIfAborted();
    if (killer)
      output += `\nPython was ended by ${killer}${killer === "SIGKILL" ? ", perhaps for lack of memory" : ""}.`;
    return { succeeded: status === 0, output };
  } finally {
    signal?.removeEventListener("abort", stop);
  }
}

export function lastLine(output: string): string {
  return output.trim().split("\n").at(-1)?.trim() ?? "";
}
