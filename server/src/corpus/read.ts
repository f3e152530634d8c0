import { readText } from "../files";
import { parseConll } from "./conll";
import { parseNaamahRecord } from "./naamah";
import type { LabelledSentence } from "./sentence";
import { parseSpanRecord } from "./spans";
import { fromTagged, type TaggedSentence, toTagged } from "./tagged";

/** Reads Naamah JSONL, span JSONL or CoNLL BIO, whichever the content is. */
export async function readCorpus(path: string): Promise<LabelledSentence[]> {
  return (await readSentences(path)).map((sentence) => ("tokens" in sentence ? fromTagged(sentence) : sentence));
}

/** The same, word by word. A corpus that comes in tokens keeps its own. */
export async function readTaggedCorpus(path: string): Promise<TaggedSentence[]> {
  return (await readSentences(path)).map((sentence) => ("tokens" in sentence ? sentence : toTagged(sentence)));
}

type StoredSentence = LabelledSentence | TaggedSentence;

async function readSentences(path: string): Promise<StoredSentence[]> {
  const text = await readText(path);
  if (/^\s*(\[\s*\{|\{\s*\n)/.test(text)) {
    throw new Error(`${path} is one JSON document. Save it as JSON Lines, with one sentence on each line.`);
  }
  const lines = text.split(/\r\n|\r|\n/);
  try {
    return lines.some((line) => /^\s*\{\s*["']/.test(line)) ? parseJsonLines(lines) : parseConll(lines);
  } catch (cause) {
    throw new Error(`${path}, ${(cause as Error).message}.`, { cause });
  }
}

function parseJsonLines(lines: readonly string[]): StoredSentence[] {
  return lines.flatMap((line, at) => {
    try {
      return line.trim() ? [parseRecord(JSON.parse(line.trim()))] : [];
    } catch (cause) {
      const problem =
        cause instanceof SyntaxError ? `it is not valid JSON (${cause.message})` : (cause as Error).message;
      throw new Error(`line ${at + 1}: ${problem}`, { cause });
    }
  });
}

function parseRecord(record: unknown): StoredSentence {
  if (typeof record === "object" && record !== null) {
    if ("spans" in record) return parseSpanRecord(record);
    if ("ner_tags" in record) return parseNaamahRecord(record);
  }
  throw new Error('expected "tokens" with "ner_tags", or "text" with "spans"');
}
