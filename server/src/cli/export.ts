import { type Command, Option } from "commander";
import { EXPORT_FORMATS, exportCorpus, type ExportFormatName } from "../corpus/export";
import { addTaggingOptions, type TaggingOptions, withTagger } from "./tagging";
import { print, terminalTask, warn } from "./terminal";

export function addExportCommand(program: Command): void {
  const formats = Object.keys(EXPORT_FORMATS);
  const command = program
    .command("export")
    .description("write texts and their names as a corpus")
    .argument("<file...>", "UTF-8 text files")
    .addOption(new Option("--format <name>", "the corpus format").choices(formats).makeOptionMandatory())
    .option("--out <path>", "the file to write in place of standard output");
  addTaggingOptions(command).action(
    (paths: string[], options: TaggingOptions & { format: ExportFormatName; out?: string }) =>
      withTagger(options, async (tagger) => {
        const { format, out, threshold, scheme } = options;
        const sources = paths.map((path) => ({ path }));
        const corpus = await exportCorpus(tagger, sources, { format, out, threshold, scheme, ...terminalTask() });
        if (out === undefined) print(corpus.text);
        else warn(`Wrote ${out} (sentences: ${corpus.sentences}, names found: ${corpus.names}).`);
      }),
  );
}
