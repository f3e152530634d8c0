/** The model-labelled lines, each amid the unlabelled text of its work. */
import { hash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { LabelledSentence } from "../../server/src/core/corpus/sentence";
import { type NameClass } from "../../server/src/core/recognition/classes";
import { bisect } from "../../server/src/core/text/bisect";
import type { Span } from "../../server/src/core/text/phonemes";
import { bundledPath } from "../../server/src/support/bundled-path";
import { realSentences, writtenSentences } from "./modern";
import { readLabels } from "./tables";
import { CHAPTER_LINES, type Line, listWorks, readLines } from "./works";

export interface Label extends Span {
  type: NameClass;
  /** A careful editor could mark it or leave it. */
  optional?: boolean;
  /** The title of its English Wikipedia article, or `NO_ARTICLE`. Left out where the labeller was unsure. */
  link?: string;
}

export const NO_ARTICLE = "none";

export interface LabelledWork {
  /** Works that may share text, as those of one author do, have one family. */
  family: string;
  /** The name of its file. */
  source?: string;
  modern?: boolean;
  /** A line without `names` is not labelled. */
  lines: { text: string; names?: Label[] }[];
}

/** The ranker must learn from a network that has not seen the text. So there is one network without each fold. */
export const FOLDS = [0, 1];

export function foldOf(family: string): number {
  return hash("sha256", family, "buffer")[0] % FOLDS.length;
}

export function* readLabelledWorks(data: string): Generator<LabelledWork> {
  yield* ourWorks(data);
  yield* givenStretches(data);
  yield* modernStretches("real", realSentences(data));
  yield* modernStretches("written", writtenSentences());
}

/** For each source, the names of each labelled line as the table has them, by the line's offset. */
export function readLineLabels(): Map<string, Map<number, string>> {
  const labels = new Map<string, Map<number, string>>();
  for (const file of readdirSync(bundledPath("scripts", "model", "labels", "lines"))) {
    for (const { source, start, names = "" } of readLabels(join("lines", file))) {
      labels.set(source, (labels.get(source) ?? new Map<number, string>()).set(Number(start), names));
    }
  }
  return labels;
}

/** Of each work, the chapters that have a labelled line. */
function* ourWorks(data: string): Generator<LabelledWork> {
  const labels = readLineLabels();
  for (const path of listWorks(data)) {
    const source = basename(path, ".xml");
    const own = labels.get(source);
    if (!own) continue;
    const lines = readLines(data, path).map((line) => labelledLine(line, own.get(line.offsets[0])));
    const lost = own.size - lines.filter(({ names }) => names).length;
    if (lost > 0) console.error(`${lost} labelled lines of ${source} no longer start where a line does.`);
    const chapterOf = (at: number): number => Math.floor(at / CHAPTER_LINES);
    const chapters = new Set(lines.flatMap(({ names }, at) => (names ? chapterOf(at) : [])));
    yield { family: familyOf(source), source, lines: lines.filter((_, at) => chapters.has(chapterOf(at))) };
  }
}

function labelledLine({ text, offsets }: Line, names: string | undefined): LabelledWork["lines"][number] {
  if (names === undefined) return { text };
  const placeOf = (offset: string): number =>
    bisect(offsets.length, (at) => offsets[at] >= offsets[0] + Number(offset));
  return {
    text,
    names: Array.from(names.matchAll(/(\d+)-(\d+):([A-Z]+)(\?)?=?(\S*)/g), ([, start, end, type, optional, link]) => ({
      start: placeOf(start),
      end: placeOf(end),
      type: type as NameClass,
      optional: Boolean(optional),
      link: link || undefined,
    })),
  };
}

interface GivenLine {
  id: string;
  doc: string;
  source: string;
  text: string;
  entities: (Label & { kind?: "work"; dbpedia?: string })[];
}

/** `labelled.jsonl` has stretches of about 18 lines, which stand for the short texts that users write. */
function givenStretches(data: string): Iterable<LabelledWork> {
  const rows = readFileSync(join(data, "labelled.jsonl"), "utf8").trimEnd().split("\n");
  const stretches = new Map<string, LabelledWork>();
  for (const { doc, source, text, entities } of rows.map((row) => JSON.parse(row) as GivenLine)) {
    const name = basename(source, ".xml");
    if (!stretches.has(doc)) stretches.set(doc, { family: familyOf(name), source: name, lines: [] });
    const names = entities.map(({ start, end, type, kind, optional, dbpedia }) => ({
      start,
      end,
      type: kind === "work" ? "WORK" : type,
      optional,
      link: dbpedia,
    }));
    stretches.get(doc)!.lines.push({ text, names });
  }
  return stretches.values();
}

const MODERN_STRETCH = 50;

function* modernStretches(name: string, sentences: LabelledSentence[]): Generator<LabelledWork> {
  for (let first = 0; first < sentences.length; first += MODERN_STRETCH) {
    yield { family: `${name} ${first}`, modern: true, lines: sentences.slice(first, first + MODERN_STRETCH) };
  }
}

/** GRETIL's file names begin with the author's, and go on with the work, its parts and its edition. */
function familyOf(source: string): string {
  return /^sa_[a-zA-Z]+/.exec(source)?.[0] ?? source.replace("EDITED_", "");
}
