import { stat } from "node:fs/promises";
import { resolve } from "node:path";
import type { Mention } from "../entities/mention";
import type { Tagger, TagOptions } from "../entities/tagger";
import { readText, writeAtomically } from "../files";
import { type Passage, splitPassages } from "../text/passages";
import { writeConll } from "./conll";
import { writeNaamah } from "./naamah";
import type { LabelledSentence } from "./sentence";
import { writeSpans } from "./spans";

export interface SourceDocument {
  path: string;
  /** The text as the editor has it. The file is read if this is left out. */
  text?: string;
}

export interface TaggedDocument {
  path: string;
  text: string;
  passages: Passage[];
  mentions: Mention[];
}

export interface ExportFormat {
  label: string;
  /** Without the dot. */
  extension: string;
  write(documents: readonly TaggedDocument[]): string;
}

export const EXPORT_FORMATS = {
  naamah: { label: "Naamah JSONL", extension: "jsonl", write: bySentence(writeNaamah) },
  conll: { label: "CoNLL BIO", extension: "conll", write: bySentence(writeConll) },
  spans: { label: "Span JSONL", extension: "jsonl", write: bySentence(writeSpans) },
} satisfies Record<string, ExportFormat>;
export type ExportFormatName = keyof typeof EXPORT_FORMATS;

export interface ExportOptions extends Omit<TagOptions, "range"> {
  format: ExportFormatName;
  /** The file to write. */
  out?: string;
}

export interface ExportResult {
  text: string;
  sentences: number;
  names: number;
}

/** Tags the documents and writes them as one corpus. A failed or cancelled export leaves `out` as it was. */
export async function exportCorpus(
  tagger: Tagger,
  sources: readonly SourceDocument[],
  { format, out, ...options }: ExportOptions,
): Promise<ExportResult> {
  if (out !== undefined) await refuseToOverwrite(sources, out);
  const result: ExportResult = { text: "", sentences: 0, names: 0 };
  const documents: TaggedDocument[] = [];
  for await (const document of tagDocuments(tagger, sources, options)) {
    documents.push(document);
    result.sentences += document.passages.length;
    result.names += document.mentions.length;
  }
  result.text = EXPORT_FORMATS[format].write(documents);
  options.signal?.throwIfAborted();
  if (out !== undefined) await writeAtomically(out, result.text);
  return result;
}

/** Reads every document before it tags one, so that a bad file stops the job at once. Progress counts characters. */
export async function* tagDocuments(
  tagger: Tagger,
  sources: readonly SourceDocument[],
  { report, ...options }: Omit<TagOptions, "range">,
): AsyncGenerator<TaggedDocument> {
  const texts: string[] = [];
  for (const { path, text } of sources) texts.push(text ?? (await readText(path)));
  const total = texts.reduce((sum, { length }) => sum + length, 0);
  let finished = 0;
  for (const [at, text] of texts.entries()) {
    options.signal?.throwIfAborted();
    const { path } = sources[at];
    const reportShare = (share: number): void =>
      report?.({ done: finished + Math.floor(share * text.length), total, message: path });
    const passages = splitPassages(text);
    const mentions = await tagger.tag(passages, { ...options, report: (part) => reportShare(part.done / part.total) });
    reportShare(1);
    finished += text.length;
    yield { path, text, passages, mentions };
  }
}

/** A passage is a sentence of the corpus. */
function bySentence(write: (sentences: LabelledSentence[]) => string): ExportFormat["write"] {
  return (documents) => documents.map((document) => write(toSentences(document))).join("");
}

function toSentences({ passages, mentions }: TaggedDocument): LabelledSentence[] {
  let next = 0;
  return passages.map((passage) => {
    const names: LabelledSentence["names"] = [];
    for (; next < mentions.length && mentions[next].start < passage.end; next++) {
      const { start, end, type } = mentions[next];
      names.push({ start: start - passage.start, end: end - passage.start, type });
    }
    return { text: passage.text, names };
  });
}

async function refuseToOverwrite(sources: readonly SourceDocument[], out: string): Promise<void> {
  const target = await identify(out);
  for (const { path } of sources) {
    if ((await identify(path)) === target) {
      throw new Error(`${out} is one of the texts being exported, and would be lost. Choose another file.`);
    }
  }
}

/** The same for two paths to one file, whether by a link or by another letter case. */
function identify(path: string): Promise<string> {
  return stat(path, { bigint: true }).then(
    ({ dev, ino }) => `${dev}:${ino}`,
    () => resolve(path),
  );
}
