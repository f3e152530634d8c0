import { LRUCache } from "lru-cache";
import { loadRecogniser, type ModelChoice } from "../recognition/load";
import { BATCH_PASSAGES, DEFAULT_THRESHOLD, type Recogniser } from "../recognition/recogniser";
import type { Task } from "../task";
import { type Passage, splitPassages } from "../text/passages";
import type { Span } from "../text/phonemes";
import type { Scheme } from "../text/schemes";
import { indexBearers } from "./bearers";
import { readCatalogue } from "./catalogue";
import { CONTEXT_PASSAGES, keyFinding, type Occurrence } from "./cues";
import { type Linker, linkOccurrence } from "./link";
import { readLinkWeights } from "./link-weights";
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

export async function loadTagger(choice: ModelChoice = {}): Promise<Tagger> {
  const [catalogue, weights] = await Promise.all([readCatalogue(), readLinkWeights()]);
  return createTagger(await loadRecogniser(choice), { bearers: indexBearers(catalogue), weights });
}

type KeyedFinding = Omit<Occurrence, "passage">;

function createTagger(recogniser: Recogniser, linker: Linker): Tagger {
  const cache = new LRUCache<string, KeyedFinding[]>({ max: CACHED_PASSAGES });

  async function recognise(passages: readonly Passage[], options: TagOptions): Promise<KeyedFinding[][]> {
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
      batch.forEach((at, index) =>
        cache.set(scheme + passages[at].text, (findings[at] = found[index].map(keyFinding))),
      );
    }
    return findings as KeyedFinding[][];
  }

  return {
    recogniser,
    async tag(document, options = {}) {
      const { range = { start: 0, end: Infinity }, threshold = DEFAULT_THRESHOLD } = options;
      const all = typeof document === "string" ? splitPassages(document) : document;
      const first = all.findIndex(({ end }) => end >= range.start);
      const last = all.findLastIndex(({ start }) => start <= range.end);
      if (first < 0 || last < first) return [];
      const from = Math.max(0, first - CONTEXT_PASSAGES);
      const found = await recognise(all.slice(from, last + 1 + CONTEXT_PASSAGES), options);
      const occurrences = found.flatMap((names, at) => names.map((name) => ({ ...name, passage: from + at })));
      return occurrences.flatMap(({ finding, passage }, index) => {
        if (passage < first || passage > last || finding.confidence < threshold) return [];
        const { start } = all[passage];
        const link = linkOccurrence(linker, occurrences, index);
        return [{ ...finding, start: start + finding.start, end: start + finding.end, ...link }];
      });
    },
  };
}
