/** Measures speed and memory on real text, and prints a Markdown table. It needs a current dist/. */
import { readFileSync, statSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { toDevanagari } from "../../server/src/core/text/transliterate";
import { readSentences } from "../model/conllu";
import { measureCores } from "./cores";
import { measureEditing } from "./editing";
import type { Bench, Figure } from "./figure";
import { measureReopening } from "./reopening";
import { measureAgreement, measureRate, measureScaling } from "./tagging";

const VERSES = 70_000;
const PARTS: Record<string, (bench: Bench) => Promise<Figure[]>> = {
  rate: measureRate,
  cores: measureCores,
  scaling: measureScaling,
  agreement: measureAgreement,
  editing: measureEditing,
  reopening: measureReopening,
};

void new Command("npm run bench --")
  .argument("<texts...>", `text files with a verse a line, or folders of Mahānāma's CoNLL-U: ${VERSES} verses in all`)
  .option("--transformer <folder>", "an xlm-roberta-base model made by `namadipa train`, to compare with")
  .option("--device <name>", "where the bundled model runs", "cpu")
  .option("--only <parts...>", Object.keys(PARTS).join(", "))
  .action(async (texts: string[], options: { transformer?: string; device: string; only?: string[] }) => {
    const verses = texts.flatMap(readVerses).slice(0, VERSES);
    const scratch = await mkdtemp(join(tmpdir(), "namadipa-bench-"));
    console.log(`${verses.length} verses, ${availableParallelism()} cores of ${cpus()[0].model}, ${options.device}\n`);
    console.log("| Measure | Result | Target |\n| --- | --- | --- |");
    try {
      for (const part of options.only ?? Object.keys(PARTS)) {
        for (const figure of await PARTS[part]({ ...options, verses, scratch }))
          console.log(`| ${figure.join(" | ")} |`);
      }
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  })
  .parseAsync();

function readVerses(path: string): string[] {
  if (!statSync(path).isDirectory()) return readFileSync(path, "utf8").split("\n").filter(Boolean);
  return Array.from(readSentences(path), ({ tokens }) =>
    toDevanagari(
      tokens
        .map(({ surface }) => surface)
        .join(" ")
        .replaceAll(".", "|"),
    ),
  );
}
