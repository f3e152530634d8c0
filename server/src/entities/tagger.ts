import { LRUCache } from "lru-cache";
import { loadRecogniser, type ModelChoice } from "../recognition/load";
import { DEFAULT_THRESHOLD, type Finding, type Recogniser } from "../recognition/recogniser";
import type { Task } from "../task";
import { type Passage, splitPassages } from "../text/passages";
import type { Span } from "../text/phonemes";
import type { Scheme } from "../text/schemes";
import type { Mention } from "./mention";

/** The way from a text to its linked mentions. Passages that it has seen lately cost no inference. */
export interface Tagger {
  readonly recogniser: Recogniser;
  /** The mentions in order. Those of a range are the same as those that the whole text has there. */
  tag(document: string | readonly Passage[], options?: TagOptions): Promise<Mention[]>;
}

export interface TagOptions extends Task {
  /** Only the passages that touch this span. */
  range?: Span;
  scheme?: Scheme;
  /** The lowest confidence to report. */
  threshold?: number;
}

/** Room for the Mahābhārata, half-verse by half-verse, and more. */
const CACHED_PASSAGES = 300_000;
/** Few enough that a request for the visible lines, or a cancellation, does not wait long behind them. */
const BATCH_PASSAGES = 32;

export async function loadTagger(choice: ModelChoice = {}): Promise<Tagger> {
  return createTagger(await loadRecogniser(choice));
}

function createTagger(recogniser: Recogniser): Tagger {
  const cache = new LRUCache<string, Finding[]>({ max: CACHED_PASSAGES });

  async function recognise(passages: readonly Passage[], options: TagOptions): Promise<Finding[][]> {
    const { scheme = "iast", signal, report } = options;
    const findings = passages.map(({ text }) => cache.get(scheme + text));
    const missing = [...findings.keys()].filter((at) => !findings[at]);
    for (let done = 0; done < missing.length; done += BATCH_PASSAGES) {
      signal?.throwIfAborted();
      report?.({ done, total: missing.length });
      const batch = missing.slice(done, done + BATCH_PASSAGES);
      const found = await recogniser.recognise(
        batch.map((at) => passages[at].text),
        scheme,
      );
      batch.forEach((at, index) => cache.set(scheme + passages[at].text, (findings[at] = found[index])));
    }
    return findings as Finding[][];
  }

  return {
    recogniser,
    async tag(document, options = {}) {
      const { range = { start: 0, end: Infinity }, threshold = DEFAULT_THRESHOLD } = options;
      const all = typeof document === "string" ? splitPassages(document) : document;
      const passages = all.filter(({ start, end }) => start <= range.end && end >= range.start);
      const findings = await recognise(passages, options);
      return passages.flatMap(({ start }, at) =>
        findings[at]
          .filter(({ confidence }) => confidence >= threshold)
          .map((found) => ({ ...found, start: start + found.start, end: start + found.end, alternatives: [] })),
      );
    },
  };
}
