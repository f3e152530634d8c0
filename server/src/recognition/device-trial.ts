/** The process that `judgeProvider` starts: it runs one sample on a provider and on the CPU, and sends its verdict. */
import type { InferenceSession } from "onnxruntime-node";
import { agrees, type Trial, type Verdict } from "./devices";
import { createSession, describeFailure, loadRuntime } from "./runtime";

const TIMED_RUNS = 5;

process.once("message", async (trial: Trial) => {
  process.send?.(await judge(trial).catch((error): Verdict => ({ failure: describeFailure(error) })));
});

async function judge({ path, provider, sample }: Trial): Promise<Verdict> {
  const { Tensor } = await loadRuntime();
  const feeds = Object.fromEntries(
    Object.entries(sample).map(([name, { type, data, dims }]) => [name, new Tensor(type, data, dims)]),
  );
  const candidate = await createSession(path, provider);
  const cpu = await createSession(path, "cpu");
  // These first runs also warm both up.
  if (!agrees(await cpu.run(feeds), await candidate.run(feeds))) return { failure: "it disagrees with the CPU" };
  return { speedUp: (await fastestRun(cpu, feeds)) / (await fastestRun(candidate, feeds)) };
}

async function fastestRun(session: InferenceSession, feeds: InferenceSession.FeedsType): Promise<number> {
  let fastest = Infinity;
  for (let run = 0; run < TIMED_RUNS; run++) {
    const start = performance.now();
    await session.run(feeds);
    fastest = Math.min(fastest, performance.now() - start);
  }
  return fastest;
}
