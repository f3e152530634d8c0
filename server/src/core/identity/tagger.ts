import { pause } from "../../support/pause";
import type { Task } from "../../support/task";
import { type Analysis, DEFAULT_THRESHOLD, type Recogniser } from "../recognition/recogniser";
import { Edition, readEdition } from "../text/edition";
import type { Passage } from "../text/passages";
import type { Span } from "../text/phonemes";
import type { Scheme } from "../text/schemes";
import type { Catalogue } from "./candidates";
import type { Cast, Sighting } from "./cast";
import { CONTEXT_PASSAGES, contextOf, occurrencesOf } from "./context";
import { identify } from "./identify";
import type { Knowledge } from "./knowledge";
import type { LinkSettings } from "./literatures";
import type { Mention } from "./mention";
import { mentionOf } from "./mentions";
import { settingOfPassage } from "./question";
import { isOwn, type Placed, withoutOverlaps } from "./readings";
import { type Proposed, proposedBy, settle, sightingsOf } from "./settle";

/** The way from a text to its linked mentions. It asks for a passage often, so its recogniser should remember. */
export interface Tagger<Model extends Recogniser = Recogniser> {
  readonly recogniser: Model;
  /** The catalogue, by id. */
  readonly entities: Catalogue["entities"];
  /**
   * The mentions in order, without overlaps. Those of a range are the same as those that the whole text has there.
   * A string is read as plain text. An edition brings its own scheme and settings.
   */
  tag(document: string | Edition | readonly Passage[], options?: TagOptions): Promise<Mention[]>;
  /** What each passage of the main text tells the cast of its work. */
  sight(passages: readonly Passage[], options?: Task & { scheme?: Scheme }): Promise<Sighting[][]>;
  /** Who is who in a work, from the sightings of all its passages in order. */
  identify(sightings: readonly (readonly Sighting[])[], settings?: LinkSettings): Promise<Cast>;
}

export interface TagOptions extends Task {
  /** Only the passages that touch this span. */
  range?: Span;
  /** The work's cast. With it, a text is read only around the range; without it, all is read to make one. */
  cast?: Cast;
  scheme?: Scheme;
  settings?: LinkSettings;
  /** How many passages on either side of the range are read. With fewer than usual, its mentions are a first guess. */
  contextPassages?: number;
  /** The lowest confidence to report. */
  threshold?: number;
}

export function createTagger<Model extends Recogniser>(
  recogniser: Model,
  { linker, forests }: Knowledge,
): Tagger<Model> {
  const judges = { forests, bearers: linker.bearers, kind: recogniser.kind };
  const proposed = new WeakMap<Analysis, Proposed[]>();

  /** `held` has the passages that need no asking for, by their texts, and gets the others. */
  async function propose(
    passages: readonly Passage[],
    { scheme = "iast", signal, report }: TagOptions,
    held = new Map<string, Proposed[]>(),
  ): Promise<Proposed[][]> {
    const texts = passages.map(({ text }) => text).filter((text) => !held.has(text));
    const analyses = texts.length > 0 ? await recogniser.analyse(texts, scheme, { signal, report }) : [];
    for (const [at, analysis] of analyses.entries()) {
      if (!proposed.has(analysis)) {
        proposed.set(analysis, proposedBy(analysis, texts[at], scheme, linker.weights));
        await pause();
      }
      held.set(texts[at], proposed.get(analysis)!);
    }
    return passages.map((passage) => {
      const all = held.get(passage.text)!;
      return passage.reading ? all.filter(({ finding }) => isOwn(passage, finding)) : all;
    });
  }

  return {
    recogniser,
    entities: linker.entities,
    sight: async (passages, options = {}) => (await propose(passages, options)).map(sightingsOf),
    identify: (sightings, settings = {}) => identify(linker, sightings, settings),
    async tag(document, options = {}) {
      const { range = { start: 0, end: Infinity }, threshold = DEFAULT_THRESHOLD, signal, report } = options;
      const source = typeof document === "string" ? readEdition(document, "plain", options.scheme) : document;
      const isEdition = source instanceof Edition;
      const scheme = isEdition ? source.scheme : (options.scheme ?? "iast");
      const settings = options.settings ?? (isEdition ? source.settings : {});
      const mainText = options.cast ? [] : (isEdition ? source.passages : source).filter(({ reading }) => !reading);
      // A long text has more analyses than the recogniser holds unpacked, so they are held here for the second reading.
      const held = new Map<string, Proposed[]>();
      const inMainText = await propose(mainText, { scheme, signal, report }, held);
      const cast = options.cast ?? (await identify(linker, inMainText.map(sightingsOf), settings));

      const all = isEdition ? source.passagesAround(range, 2 * CONTEXT_PASSAGES) : source;
      const [first, last] = touching(all, range);
      if (first < 0 || last < first) return [];
      // A variant takes letters from the names of the main text that it runs into, so those are settled with it.
      const [earliest, latest] = touching(all, { start: all[first].start, end: all[last].end });
      const { contextPassages = CONTEXT_PASSAGES } = options;
      const from = Math.max(0, earliest - contextPassages);
      const passages = all.slice(from, latest + 1 + contextPassages);
      const found = await propose(passages, { scheme, signal, report: options.cast && report }, held);
      const { occurrences, firsts } = occurrencesOf(found);

      const placed: (Placed & { mention?: Mention })[] = [];
      for (let passage = earliest - from; passage <= latest - from; passage++) {
        if (found[passage].length === 0) continue;
        const source = passages[passage];
        const context = contextOf(occurrences, firsts[passage], linker.weights.literatures);
        const { names, inEpic } = settle(judges, found[passage], cast, context);
        const isAskedFor = from + passage >= first && from + passage <= last;
        const setting = settings.catalogue === false ? undefined : settingOfPassage(context, inEpic, settings.genre);
        for (const name of names) {
          const { finding } = name;
          const isShown = isAskedFor && finding.confidence >= threshold;
          const mention = isShown ? mentionOf(linker, name, { cast, context, setting }) : undefined;
          placed.push({
            start: source.start + finding.start,
            end: source.start + finding.end,
            finding,
            source,
            mention,
          });
        }
      }
      return withoutOverlaps(placed, scheme).flatMap(({ start, end, mention }) =>
        mention ? Object.assign(mention, { start, end }) : [],
      );
    },
  };
}

/** The first and the last of the passages that touch a span. */
function touching(passages: readonly Passage[], span: Span): [number, number] {
  return [passages.findIndex(({ end }) => end >= span.start), passages.findLastIndex(({ start }) => start <= span.end)];
}
