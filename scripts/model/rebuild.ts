/**
 * Rebuilds `models/letters` and `models/linking.tsv` from the public corpora. Run again, it goes on where it stopped.
 *
 *     npm run model -- DATA WORK [--bfloat16]
 */
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { BUNDLED_MODEL, bundledPath } from "../../server/src/recognition/model-folder";

/** Each round draws its variations anew. A part that is named twice counts twice. */
const ROUNDS = [{ parts: "dcs swapped labelled epic synthetic modern", epochs: 1.5, rate: 7e-3 }];

function rebuild(data: string, work: string, trainingFlags: string[]): void {
  let model: string | undefined;
  for (const [round, { parts, epochs, rate }] of ROUNDS.entries()) {
    const names = parts.split(" ");
    const folders = names.map((part) => join(work, `examples-${round}`, part));
    const missing = new Set(names.filter((_, at) => !existsSync(join(folders[at], "examples.json"))));
    if (missing.size > 0) script("prepare.ts", data, work, String(round), ...missing);
    const out = join(work, `model-${round}`);
    const start = model ? ["--start", model] : [];
    python("letters", out, ...folders, `--epochs=${epochs}`, `--rate=${rate}`, ...start, ...trainingFlags);
    model = join(out, "model.onnx");
  }
  copyFileSync(model!, join(BUNDLED_MODEL, "model.onnx"));
  copyFileSync(join(work, "lexicon.bin"), join(BUNDLED_MODEL, "lexicon.bin"));
  script("prepare-links.ts", data, work, BUNDLED_MODEL);
  python("linking", join(work, "choices.jsonl"), bundledPath("models", "linking.tsv"));
}

function script(name: string, ...args: string[]): void {
  const flags = ["--max-old-space-size=6000", "--import", "tsx"];
  execFileSync(process.execPath, [...flags, join(__dirname, name), ...args], { stdio: "inherit" });
}

function python(module: string, ...args: string[]): void {
  const interpreter = bundledPath(".venv", process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
  const options = { cwd: bundledPath("scripts", "training"), stdio: "inherit" } as const;
  execFileSync(interpreter, ["-m", `namadipa_training.${module}`, ...args], options);
}

const [data, work, ...trainingFlags] = process.argv.slice(2);
if (!work) throw new Error("Give the folder with the corpora and a folder to work in: npm run model -- DATA WORK");
rebuild(resolve(data), resolve(work), trainingFlags);
