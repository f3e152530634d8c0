/**
 * Rebuilds all learnt files of `models/` from the public corpora and our labels. Run again, it goes on where it stopped.
 *
 *     npm run model -- DATA WORK [--bfloat16]
 */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { BUNDLED_MODEL } from "../../server/src/core/recognition/model-folder";
import { bundledPath } from "../../server/src/support/bundled-path";
import { FOLDS } from "./labelled-works";

/** For each part of the examples, how often a network goes through it. */
type Passes = Record<string, number>;

/** The base network learns words and their grammar, and sees no labelled line. */
const BASE: Passes = { dcs: 1, swapped: 1, epic: 1.3, citations: 2 };
/** What a network rehearses while it learns from the lines of one fold. */
const REHEARSED: Passes = { dcs: 0.1, swapped: 0.15, epic: 0.25, citations: 0.5, synthetic: 0.4 };
/** The shipped network learns from both folds, and from the epic's chapters that the others have not seen. */
const SHIPPED: Passes = { dcs: 0.3, swapped: 0.4, epic: 0.8, "epic-rest": 1.5, citations: 1, synthetic: 0.8 };

async function rebuild(): Promise<void> {
  await unlessDone("lexicon", () => script("prepare.ts"));
  await Promise.all([prepare("dcs"), prepare("swapped", "epic", "epic-rest", "citations", "synthetic")]);
  await trainNetwork("base", BASE);

  await prepare(...FOLDS.map((fold) => `modern-${fold}`));
  await Promise.all(FOLDS.map((fold) => prepare(`lines-${fold}`)));
  await Promise.all(
    FOLDS.map(async (fold) => {
      const others = FOLDS.filter((other) => other !== fold);
      await trainNetwork(`without-${fold}`, { ...REHEARSED, ...labelledParts(others) }, "base", ONE_CORE);
      await unlessDone(`candidates-${fold}`, () => script("find-candidates.ts", String(fold)));
    }),
  );
  await Promise.all([
    trainNetwork("shipped", { ...SHIPPED, ...labelledParts(FOLDS) }, "base", ONE_CORE),
    unlessDone("ranker", async () => {
      await script("prepare-ranker.ts");
      await python("forests", [join(work, "ranker"), join(work, "ranker.json")], ONE_CORE);
    }),
  ]);
  for (const file of ["shipped/model.onnx", "lexicon.bin", "ranker.json", "usage.tsv"]) {
    copyFileSync(join(work, file), join(BUNDLED_MODEL, file.replace("shipped/", "")));
  }

  await unlessDone("links", async () => {
    await script("prepare-links.ts");
    await python("linking", [join(work, "choices.jsonl"), bundledPath("models", "linking.tsv")]);
  });
  await unlessDone("cast", async () => {
    await script("prepare-cast.ts");
    await python("forests", [join(work, "cast"), bundledPath("models", "cast.json")]);
  });
  await unlessDone("linker", async () => {
    await script("prepare-linker.ts");
    await python("forests", [join(work, "linker"), bundledPath("models", "linker.json")]);
  });
}

function labelledParts(folds: number[]): Passes {
  return Object.fromEntries(folds.flatMap((fold) => [`lines-${fold}`, `modern-${fold}`].map((part) => [part, 1])));
}

async function prepare(...parts: string[]): Promise<void> {
  const missing = parts.filter((part) => !existsSync(join(work, "examples", part, "examples.json")));
  if (missing.length > 0) await script("prepare.ts", ...missing);
}

function trainNetwork(name: string, passes: Passes, start?: string, env?: NodeJS.ProcessEnv): Promise<void> {
  const parts = Object.entries(passes).flatMap(([part, count]) => ["--part", join(work, "examples", part), `${count}`]);
  const from = start ? ["--start", join(work, start, "model.onnx")] : [];
  return unlessDone(name, () => python("letters", [join(work, name), ...parts, ...from, ...trainingFlags], env));
}

/** To do a step again, delete its file in `WORK/done`. */
async function unlessDone(name: string, step: () => Promise<void>): Promise<void> {
  const mark = join(work, "done", name);
  if (existsSync(mark)) return;
  await step();
  mkdirSync(join(work, "done"), { recursive: true });
  writeFileSync(mark, "");
  console.error(`${name} is done after ${Math.round(performance.now() / 60_000)} minutes`);
}

const ONE_CORE = { ...process.env, OMP_NUM_THREADS: "1" };

function script(name: string, ...args: string[]): Promise<void> {
  const flags = ["--max-old-space-size=7000", "--import", "tsx"];
  return run(process.execPath, [...flags, join(__dirname, name), data, work, ...args], ONE_CORE, bundledPath());
}

function python(module: string, args: string[], env = process.env): Promise<void> {
  const interpreter = bundledPath(".venv", process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
  return run(interpreter, ["-m", `namadipa_training.${module}`, ...args], env, bundledPath("scripts", "training"));
}

async function run(program: string, args: string[], env: NodeJS.ProcessEnv, cwd: string): Promise<void> {
  const [status] = await once(spawn(program, args, { cwd, env, stdio: "inherit" }), "close");
  if (status !== 0) throw new Error(`${args.join(" ")} failed.`);
}

if (process.argv.length < 4) throw new Error("Give the corpora and a folder to work in: npm run model -- DATA WORK");
const [data, work] = process.argv.slice(2, 4).map((path) => resolve(path));
const trainingFlags = process.argv.slice(4);
void rebuild();
