import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCommand } from "../command";
import { temporaryFolder, writeCorpus } from "./fixtures";

const folder = temporaryFolder();
const corpus = writeCorpus(join(folder, "नाम corpus.jsonl"), [
  "[sītā|PER] [ayodhyāyām|LOC] vasati",
  "[arjunaḥ|ORG] vanaṃ gacchati",
  "[sītā|PER] [ayodhyāyām|LOC] paṭhati",
  "[arjunaḥ|PER] yuddhaṃ karoti",
]);

test("evaluate model prints the bundled model's scores and writes the report", async () => {
  const out = join(folder, "report");
  const { status, lines } = await runCommand(["evaluate", "model", corpus, "--out", out]);
  expect(status).toBe(0);
  expect(lines).toMatchObject([{ corpus: "नाम corpus.jsonl", sentences: 4, f1: expect.closeTo(5 / 6) }]);
  expect(existsSync(join(out, "report.html"))).toBe(true);
});

test("train installs nothing for a script that has not agreed", async () => {
  const home = join(folder, "home");
  const args = ["train", corpus, "--corrections", "--out", join(folder, "model")];
  const { status, stderr } = await runCommand(args, { HOME: home, USERPROFILE: home });
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining("Pass --yes") });
  expect([home, join(folder, "model")].filter((path) => existsSync(path))).toEqual([]);
});
