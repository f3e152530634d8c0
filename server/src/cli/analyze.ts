import type { Command } from "commander";
import { readText } from "../files";
import { analyseLines } from "../recognition/analysis";
import { addTaggingOptions, type TaggingOptions, withTagger } from "./tagging";
import { print, terminalTask } from "./terminal";

export function addAnalyzeCommand(program: Command): void {
  const command = program
    .command("analyze")
    .description("split a text's sandhi and compounds, and print each word's lemma and case as JSON Lines")
    .argument("<file>", "a UTF-8 text file");
  addTaggingOptions(command).action((path: string, options: TaggingOptions) =>
    withTagger(options, async ({ recogniser }) => {
      const lines = analyseLines(recogniser, await readText(path), { scheme: options.scheme, ...terminalTask() });
      for await (const { line, words } of lines) {
        const records = words.map(({ inflection, ...word }) => ({ ...word, ...inflection }));
        print(JSON.stringify({ line, words: records }) + "\n");
      }
    }),
  );
}
