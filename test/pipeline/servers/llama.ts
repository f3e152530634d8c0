import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import which from "which";
import { PYTHON } from "../training/fixtures";
import { freePort, startProgram } from "./loopback";

const ROOT = resolve(__dirname, "../../..");
const MODEL_FILE = join(ROOT, ".cache", "smollm2-135m-instruct-q8.gguf");

/** For `describe.skipIf`. In CI a missing program is a failure, not a reason to skip. */
export const lacksLlama = !process.env.CI && !which.sync("llama-server", { nothrow: true });

/** Serves SmolLM2-135M-Instruct with llama.cpp on loopback. It knows no Sanskrit: it shows only that the wire works. */
export async function startLlama(key?: string) {
  if (!existsSync(MODEL_FILE)) {
    await promisify(execFile)(PYTHON, [join(__dirname, "convert_small_llm.py"), MODEL_FILE]);
  }
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const args = `--host 127.0.0.1 --port ${port} --threads 1 --ctx-size 8192 --parallel 2 --no-warmup`.split(" ");
  args.push("--model", MODEL_FILE, ...(key ? ["--api-key", key] : []));
  const stop = await startProgram(await which("llama-server"), args, `${origin}/health`);
  return { url: `${origin}/v1`, model: "smollm2", stop };
}
