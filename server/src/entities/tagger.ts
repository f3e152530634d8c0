import { LRUCache } from "lru-cache";
import { loadRecogniser, type ModelChoice } from "../recognition/load";
import { recogniseAll } from "../recognition/recognise-all";
import { DEFAULT_THRESHOLD, type Recogniser } from "../recognition/recogniser";
import { remembering } from "../remembering";
import type { Task } from "../task";
import { Edition, readEdition } from "../text/edition";
import type { Passage } from "../text/passages";
import type { Span } from "../text/phonemes";
import type { Scheme } from "../text/schemes";
import { indexBearers } from "./bearers";
import { type Entity, readCatalogue } from "./catalogue";
import { confidenceOf } from "./confidence";
import { type Context, CONTEXT_PASSAGES, contextOf, type KeyedFinding, keyFinding, type Occurrence } from "./context";
import { type Linker, linkOccurrence } from "./link";
import { readLinkWeights } from "./link-weights";
import type { Mention } from "./mention";
import { isOwn, type Placed, withoutOverlaps } from "./readings";

/** The way from a text to its linked mentions. Passages that it has seen lately cost no inference. */
export interface Tagger {
  readonly recogniser: Recogniser;
  /** The model's folder, if it is not the bundled one. */
  readonly model?: string;
  /** The catalogue, by id. */
  readonly entities: ReadonlyMap<string, Entity>;
  /**
   * The mentions in order, without overlaps. Those of a range are the same as those that the whole text has there.
   * A string is read as plain text. An edition brings its own scheme, and is read only around the range.
   */
  tag(document: string | Edition | readonly Passage[], options?: TagOptions): Promise<Mention[]>;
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
  const tagger = createTagger(await loadRecogniser(choice), { bearers: indexBearers(catalogue), weights });
  return { ...tagger, model: choice.model, entities: new Map(catalogue.map((entity) => [entity.id, entity])) };
}

function createTagger(recogniser: Recogniser, linker: Linker): Pick<Tagger, "recogniser" | "tag"> {
  /** One for each scheme, so that a key is the edition's own string and no copy. */
  const caches = remembering(
    () => new LRUCache<string, KeyedFinding[]>({ maxSize: CACHED_PASSAGES, sizeCalculation: () => 1 }),
  );

  async function recognise(passages: readonly Passage[], options: TagOptions): Promise<KeyedFinding[][]> {
    const cache = caches(options.scheme ?? "iast");
    const findings = passages.map(({ text }) => cache.get(text));
    const missing = [...findings.keys()].filter((at) => !findings[at]);
    const texts = missing.map((at) => passages[at].text);
    await recogniseAll(recogniser, texts, options, (found, index) =>
      cache.set(texts[index], (findings[missing[index]] = found.map(keyFinding))),
    );
    return findings as KeyedFinding[][];
  }

  return {
    recogniser,
    async tag(document, options = {}) {
      const { range = { start: 0, end: Infinity }, threshold = DEFAULT_THRESHOLD } = options;
      const source = typeof document === "string" ? readEdition(document, "plain", options.scheme) : document;
      const isEdition = source instanceof Edition;
      const scheme = isEdition ? source.scheme : (options.scheme ?? "iast");
      const all = isEdition ? source.passagesAround(range, CONTEXT_PASSAGES) : source;
      const first = all.findIndex(({ end }) => end >= range.start);
      const last = all.findLastIndex(({ start }) => start <= range.end);
      if (first < 0 || last < first) return [];
      const from = Math.max(0, first - CONTEXT_PASSAGES);
      const found = await recognise(all.slice(from, last + 1 + CONTEXT_PASSAGES), { ...options, scheme });
      const occurrences = place(found, all, from);
      const mentions: Mention[] = [];
      let context: Context | undefined;
      for (const { start, end, finding, passage, index } of withoutOverlaps(occurrences, scheme)) {
        if (passage < first || passage > last) continue;
        if (context?.passage !== passage) context = contextOf(occurrences, index, linker.weights.literatures);
        // The weights were learnt from a letter model's doubts, and say nothing of a transformer's.
        const confidence =
          recogniser.kind === "letters"
            ? confidenceOf(linker.weights, occurrences[index], context)
            : finding.confidence;
        if (confidence < threshold) continue;
        const { entity, alternatives } = linkOccurrence(linker, occurrences[index], context);
        const { type, lemma, inflection, speaks } = finding;
        mentions.push({ start, end, type, confidence, lemma, inflection, speaks, entity, alternatives });
      }
      return mentions;
    },
  };
}

type PlacedOccurrence = Occurrence & Placed & { index: number };

/** `found` begins at the passage `from`. The fields are spelt out, since spread objects are slow to make and to read. */
function place(found: KeyedFinding[][], passages: readonly Passage[], from: number): PlacedOccurrence[] {
  const occurrences: PlacedOccurrence[] = [];
  found.forEach((names, at) => {
    const passage = from + at;
    const source = passages[passage];
    for (const { finding, key, typed } of names) {
      if (!isOwn(source, finding)) continue;
      const start = source.start + finding.start;
      const end = source.start + finding.end;
      occurrences.push({ start, end, finding, key, typed, source, passage, index: occurrences.length });
    }
  });
  return occurrences;
}
