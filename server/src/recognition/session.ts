import type { InferenceSession } from "onnxruntime-node";
import { findFasterProvider, judgeProvider, type Trial } from "./devices";
import { createSession, describeFailure } from "./runtime";

export { loadRuntime, type Runtime } from "./runtime";

export interface OpenSession {
  session: Session;
  /** The device that is really in use, with the cause if it is a fallback. It can change, so read it anew each time. */
  readonly device: string;
}

export interface Session {
  run(feeds: InferenceSession.FeedsType): Promise<InferenceSession.ReturnType>;
  release(): Promise<void>;
}

/** A short job is over before any trial starts, and the first visible lines have the CPU to themselves. */
const TRIAL_DELAY_MS = 2000;

/**
 * Opens an ONNX file on `device`. The CPU takes over whenever a provider fails. `auto` starts on the CPU, and moves
 * to a provider once that has proved right and faster on `sample`, a realistic input.
 */
export async function openSession(
  path: string,
  device: string,
  sample: () => InferenceSession.FeedsType,
): Promise<OpenSession> {
  const cpu = await createSession(path, "cpu");
  const closing = new AbortController();
  let accelerated: InferenceSession | undefined;
  let inUse = "cpu";
  let timer: NodeJS.Timeout | undefined;

  const trialOf = (provider: string): Trial => {
    const inputs = Object.entries(sample()).map(([name, { type, data, dims }]) => [name, { type, data, dims }]);
    return { path, provider, sample: Object.fromEntries(inputs) };
  };

  async function fallBack(provider: string, error: unknown): Promise<void> {
    const failed = accelerated;
    accelerated = undefined;
    inUse = `cpu (${provider} failed: ${describeFailure(error)})`;
    // A lost device may not release either, and that must not cost the user the result.
    await failed?.release().catch(() => {});
  }

  async function moveTo(provider: string): Promise<void> {
    const session = await createSession(path, provider);
    if (closing.signal.aborted) return session.release();
    accelerated = session;
    inUse = provider;
  }

  async function moveToNamed(): Promise<void> {
    const verdict = await judgeProvider(trialOf(device));
    await ("failure" in verdict ? fallBack(device, verdict.failure) : moveTo(device));
  }

  async function moveToFaster(): Promise<void> {
    const provider = await findFasterProvider((each) => judgeProvider(trialOf(each), closing.signal));
    if (provider) await moveTo(provider);
  }

  if (device === "auto") {
    timer = setTimeout(() => moveToFaster().catch((error) => fallBack(device, error)), TRIAL_DELAY_MS).unref();
  } else if (device !== "cpu") {
    await moveToNamed().catch((error) => fallBack(device, error));
  }

  return {
    get device() {
      return inUse;
    },
    session: {
      async run(feeds) {
        try {
          if (accelerated) return await accelerated.run(feeds);
        } catch (error) {
          if (accelerated) await fallBack(inUse, error);
        }
        return cpu.run(feeds);
      },
      async release() {
        clearTimeout(timer);
        closing.abort();
        await Promise.all([cpu.release(), accelerated?.release()]);
      },
    },
  };
}
