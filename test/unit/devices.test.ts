import { afterEach, expect, test, vi } from "vitest";
import * as devices from "../../server/src/recognition/devices";
import * as runtime from "../../server/src/recognition/runtime";
import { openSession } from "../../server/src/recognition/session";
import { scratchFolder } from "../scratch-folder";

const { Tensor } = await runtime.loadRuntime();
const floats = (...values: number[]) => new Tensor("float32", values, [values.length]);
const sample = () => ({ x: floats(1, -2) });

/** An ONNX model of one node, y = Neg(x), as protobuf fields. */
function negatingModel() {
  const field = (number: number, ...parts: (string | number[] | Buffer)[]) => {
    const body = Buffer.concat(parts.map((part) => Buffer.from(part as string)));
    return Buffer.concat([Buffer.from([number * 8 + 2, body.length]), body]);
  };
  const floatTensor = (name: string) => [field(1, name), field(2, field(1, [8, 1]))];
  const node = field(1, field(1, "x"), field(2, "y"), field(4, "Neg"));
  const graph = field(7, node, field(2, "g"), field(11, ...floatTensor("x")), field(12, ...floatTensor("y")));
  return scratchFolder({ model: Buffer.concat([Buffer.from([8, 8]), graph, field(8, [16, 13])]) })("model");
}

async function expectRightAnswer({ session }: Awaited<ReturnType<typeof openSession>>) {
  expect([...(await session.run(sample())).y.data]).toEqual([-1, 2]);
}

/** Stands in for a graphics card: the real CPU session, under any provider's name, that has passed its trial. */
function pretendProviderWorks() {
  const create = runtime.createSession;
  const provider = { broken: false, runs: 0 };
  vi.spyOn(devices, "judgeProvider").mockResolvedValue({ speedUp: 3 });
  vi.spyOn(runtime, "createSession").mockImplementation(async (path, name) => {
    const session = await create(path, "cpu");
    if (name === "cpu") return session;
    const run = (feeds) => {
      provider.runs++;
      return provider.broken ? Promise.reject(new Error("the device was lost")) : session.run(feeds);
    };
    return { run, release: () => session.release() } as never;
  });
  return provider;
}

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

test("a real trial runs in its own process and measures a provider that agrees", async () => {
  const { type, data, dims } = sample().x;
  const trial = { path: negatingModel(), provider: "cpu", sample: { x: { type, data, dims } } };
  expect(await devices.judgeProvider(trial)).toEqual({ speedUp: expect.any(Number) });
});

test("a named provider that this platform lacks gives way to the CPU, and the device says why", async () => {
  const absent = process.platform === "darwin" ? "dml" : "coreml";
  const opened = await openSession(negatingModel(), absent, sample);
  expect(opened.device).toMatch(new RegExp(`^cpu \\(${absent} failed: .*not found`));
  await expectRightAnswer(opened);
  await opened.session.release();
});

test("auto takes the first provider that agrees and is faster, and tries no more", async () => {
  const verdicts = { a: { failure: "it disagrees" }, b: { speedUp: 1.05 }, c: { speedUp: 2 }, d: { speedUp: 9 } };
  const judge = vi.fn(async (provider) => verdicts[provider]);
  expect(await devices.findFasterProvider(judge, ["a", "b"])).toBeUndefined();
  expect(await devices.findFasterProvider(judge, ["a", "b", "c", "d"])).toBe("c");
  expect(judge).not.toHaveBeenCalledWith("d");
});

test("auto answers from the CPU at once, and moves after the trial", async () => {
  const provider = pretendProviderWorks();
  vi.spyOn(devices, "findFasterProvider").mockResolvedValue("webgpu");
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  const opened = await openSession(negatingModel(), "auto", sample);
  await expectRightAnswer(opened);
  expect([opened.device, provider.runs]).toEqual(["cpu", 0]);
  vi.runOnlyPendingTimers();
  await vi.waitFor(() => expect(opened.device).toBe("webgpu"));
  await expectRightAnswer(opened);
  expect(provider.runs).toBe(1);
  await opened.session.release();
});

test("a provider that fails mid-run loses no answer, and is not used again", async () => {
  const provider = pretendProviderWorks();
  const opened = await openSession(negatingModel(), "cuda", sample);
  expect(opened.device).toBe("cuda");
  provider.broken = true;
  await expectRightAnswer(opened);
  await expectRightAnswer(opened);
  expect([opened.device, provider.runs]).toEqual(["cpu (cuda failed: the device was lost)", 1]);
  await opened.session.release();
});

test.each([
  [floats(1.001, -2), true],
  [floats(1.1, -2), false],
  [floats(NaN, -2), false],
  [floats(1, -2, 0), false],
])("agreement allows for rounding only, case %#", (y, expected) => {
  expect(devices.agrees({ y: floats(1, -2) }, { y })).toBe(expected);
});
