/**
 * Loaded through NODE_OPTIONS, it stands in for a graphics card: every provider is the real CPU session, until the
 * fault in PRETEND_GPU strikes. Its value is a JSON object, in which `{"cuda": ["crash", 2]}` allows two good runs.
 */
const { createRequire } = process.getBuiltinModule("node:module");

const FAULTS = {
  throw: () => Promise.reject(new Error("the device was lost")),
  crash: () => process.kill(process.pid, "SIGKILL"),
  hang: () => new Promise(() => {}),
  wrong: (outputs) => Object.values(outputs).forEach(({ data }) => data.fill(7)),
  slow: () => new Promise((resolve) => setTimeout(resolve, 400)),
};

if (process.argv[1]?.endsWith("device-process.js")) {
  const { InferenceSession } = createRequire(process.argv[1])("onnxruntime-node");
  const create = InferenceSession.create;
  InferenceSession.create = async (path, { executionProviders: [provider], ...options }) => {
    const session = await create.call(InferenceSession, path, options);
    let [fault, goodRuns = 0] = JSON.parse(process.env.PRETEND_GPU)[provider] ?? [];
    return {
      async run(feeds) {
        const outputs = await session.run(feeds);
        if (goodRuns-- <= 0) await FAULTS[fault]?.(outputs);
        return outputs;
      },
    };
  };
}
