/** Starts the thread of `worker-main.ts`. It imports little, so that it can run before the rest of a program has loaded. */
import { SHARE_ENV, Worker } from "node:worker_threads";
import { bundledPath } from "../../support/bundled-path";

/** Little outlives its batch, so V8's usual 48 MB would only hold garbage. */
const YOUNG_GENERATION_MB = 12;

let waiting: Worker | undefined;

/** Lets a thread load its code and the runtime before it is known which model it is to hold. */
export function startThreadAhead(): void {
  const thread = (waiting = takeThread());
  const forget = (): void => {
    if (waiting === thread) waiting = undefined;
  };
  thread.on("error", forget).on("exit", forget).unref();
}

export function takeThread(): Worker {
  // The runtime's native code reads the process's own environment, in which the thread switches its telemetry off.
  const thread =
    waiting ??
    new Worker(bundledPath("dist", "analysis-worker.js"), {
      execArgv: [],
      env: SHARE_ENV,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    });
  waiting = undefined;
  return thread;
}
