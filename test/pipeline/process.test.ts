import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runInProcess } from "../../server/src/pipeline/process/start";
import { scratchFolder } from "../scratch-folder";
import { scriptedServer } from "./servers/loopback";

test("cancelling ends the process in the middle of a request, and frees the run folder", async () => {
  const folder = scratchFolder()();
  const stopper = new AbortController();
  const { url } = await scriptedServer(() => stopper.abort(new Error("stop")));
  const job = { stages: { folder, stages: ["seeds"], settings: { seeds: { endpoint: url } } } };
  await expect(runInProcess(job, { signal: stopper.signal })).rejects.toThrow("stop");
  expect(existsSync(join(folder, ".lock"))).toBe(false);
});

test("a killed process is reported", async () => {
  const folder = scratchFolder()();
  const owner = () => parseInt(readFileSync(join(folder, ".lock-owner"), "utf8"));
  const { url } = await scriptedServer(() => process.kill(owner(), "SIGKILL"));
  const job = { stages: { folder, stages: ["seeds"], settings: { seeds: { endpoint: url } } } };
  await expect(runInProcess(job)).rejects.toThrow("ended early (SIGKILL)");
});

test("paths start from the given folder, and a failure comes back as its message", async () => {
  const cwd = scratchFolder()();
  writeFileSync(join(cwd, "own.conll"), "rāmaḥ B-PER\nvasati O\n");
  expect(await runInProcess({ statistics: ["own.conll"] }, { cwd })).toMatch(/Person \(PER\) +1\n/);
  const job = { stages: { folder: cwd, settings: { generate: { count: "many" } } } };
  await expect(runInProcess(job)).rejects.toThrow("A pipeline setting is wrong. generate.count");
});
