import { fork } from "node:child_process";
import { mkdtempSync, rm } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import { bundledPath } from "../../support/bundled-path";
import { within } from "../../support/within";
import type { Reply } from "./device-process";
import type { Accelerator } from "./devices";
import { fromPlain, loadRuntime, type PlainTensors, type Session, toPlain } from "./runtime";

export interface DeviceSession extends Session {
  readonly accelerator: Accelerator;
  /** Those that the provider could not take. Known after the first run. */
  readonly operatorsOnCpu: string[];
}

const LONGEST_RUN_SECONDS = 60;
/** TensorRT compiles the model, and again for inputs of a new size. */
const LONGEST_TENSORRT_RUN_SECONDS = 300;

/**
 * A model on a provider, in a process of its own, because a graphics driver may crash, hang, or print to standard
 * error. Each of these, like a failure to load, only makes a run reject.
 */
export function openDeviceSession(path: string, accelerator: Accelerator): DeviceSession {
  const { provider, adapter } = accelerator;
  const profileFolder = mkdtempSync(join(tmpdir(), "namadipa-profile-"));
  const child = fork(bundledPath("dist", "device-process.js"), [path, provider, String(adapter), profileFolder], {
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  const seconds = provider === "tensorrt" ? LONGEST_TENSORRT_RUN_SECONDS : LONGEST_RUN_SECONDS;
  const inTurn = pLimit(1);
  let answer: ((reply: Reply) => void) | undefined;
  let ended: Reply | undefined;
  let operatorsOnCpu: string[] = [];

  function end(failure: string): Reply {
    ended ??= { failure };
    process.off("exit", close);
    child.kill("SIGKILL");
    removeProfile();
    answer?.(ended);
    return ended;
  }

  async function ask(feeds: PlainTensors): Promise<Reply> {
    if (ended) return ended;
    const reply = new Promise<Reply>((resolve) => (answer = resolve));
    child.send(feeds);
    return (await within(seconds * 1000, reply)) ?? end(`it gave no answer in ${seconds} seconds`);
  }

  // Windows may refuse while the process has the file open. It is tried again when that has ended.
  const removeProfile = (): void => rm(profileFolder, { recursive: true, force: true }, () => {});
  const close = (): unknown => end("it was closed");
  process.on("exit", close);
  child.on("message", (reply: Reply) => answer?.(reply)).once("message", removeProfile);
  for (const event of ["error", "exit"]) child.on(event, () => end("its process crashed"));
  // While a reply is awaited, its time-out keeps this process alive.
  for (const handle of [child, child.channel]) handle?.unref();

  return {
    accelerator,
    get operatorsOnCpu() {
      return operatorsOnCpu;
    },
    async run(feeds) {
      const reply = await inTurn(ask, toPlain(feeds));
      if ("failure" in reply) throw new Error(reply.failure);
      operatorsOnCpu = reply.operatorsOnCpu;
      return fromPlain(await loadRuntime(), reply.outputs);
    },
    release: async () => void close(),
  };
}
