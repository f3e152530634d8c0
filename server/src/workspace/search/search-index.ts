/** The search over the lemmas of verses. */
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Bearers, indexBearers } from "../../core/identity/bearers";
import { openCatalogue } from "../../core/identity/catalogue";
import { BATCH_PASSAGES } from "../../core/recognition/recogniser";
import type { Edition } from "../../core/text/edition";
import type { Passage } from "../../core/text/passages";
import type { Scheme } from "../../core/text/schemes";
import { listIn } from "../../support/groups";
import { pause } from "../../support/pause";
import type { Task } from "../../support/task";
import type { AnalysisStore } from "../analyses/store";
import { inNaturalOrder } from "../text-files";
import { Bm25 } from "./bm25";
import { type Namesake, type Widening, widenNames } from "./epithets";
import { type Hit, hitOf } from "./hit";
import { readQuery, type Sought, wordsOf } from "./query";
import { rankVerses, takeBest } from "./rank";
import { BM25, type Retriever, type Search } from "./retrievers";
import { type PassageTerms, withoutPlaces, writeTerms } from "./terms";
import { gatherVerses, type SearchedText, type Verse } from "./verses";
import { Vocabulary } from "./vocabulary";

export interface SearchOptions {
  top: number;
  /** How many verses on either side belong to a hit. */
  around?: number;
  /** Left out, the catalogue is not read, and no namesakes are listed. */
  epithets?: Widening;
}

export interface Found {
  hits: Hit[];
  /** How many verses hold a word of the query, and how many more hold only a resemblance. */
  total: { exact: number; approximate: number };
  namesakes: Namesake[];
}

export const DEFAULT_HITS = 10;
export const MOST_HITS = 1_000_000;

/** Its calls must not overlap. */
export class SearchIndex {
  private readonly searched = new Map<string, SearchedText>();
  private readonly verses = new Map<number, Verse>();
  private readonly bm25 = new Bm25();
  private readonly vocabulary = new Vocabulary();
  private bearers?: Bearers;
  private lastId = 0;

  constructor(
    readonly analyses: AnalysisStore,
    /** Of the queries. */
    readonly scheme: Scheme,
    private readonly retriever: Retriever = BM25,
  ) {}

  get texts(): ReadonlyMap<string, SearchedText> {
    return this.searched;
  }

  /** Adds a text, or brings it up to date at the cost of its changed lines. If it is stopped, the old text stands. */
  async update(name: string, edition: Edition, { signal, report }: Task = {}): Promise<void> {
    const old = this.searched.get(name);
    if (
      old?.edition.text === edition.text &&
      old.edition.format === edition.format &&
      isDeepStrictEqual(old.edition.settings, edition.settings)
    )
      return;
    const known = old?.edition.scheme === edition.scheme ? old.terms : undefined;
    if (!known) {
      const reportWithName: Task["report"] = (progress) => report?.({ ...progress, message: name });
      await this.analyses.analyseText(resolve(name), edition, { keep: true, signal, report: reportWithName });
    }
    const gathered = gatherVerses(edition);
    const passageTerms = await this.termsOf(gathered.flat(), edition.scheme, known, signal);

    const text: SearchedText = { name, edition, terms: passageTerms, verses: [], order: 0 };
    const spare = new Map<string, Verse[]>();
    for (const verse of old?.verses ?? []) listIn(spare, verse.terms).push(verse);
    for (const [at, passages] of gathered.entries()) {
      await pause();
      const terms = passages.map((passage) => withoutPlaces(passageTerms.get(passage.text)!)).join(" ");
      const verse = { id: spare.get(terms)?.pop()?.id ?? this.enter(terms), text, at, passages, terms };
      this.verses.set(verse.id, verse);
      text.verses.push(verse);
    }
    for (const verse of [...spare.values()].flat()) this.drop(verse);
    this.searched.set(name, text);
  }

  remove(name: string): void {
    for (const verse of this.searched.get(name)?.verses ?? []) this.drop(verse);
    this.searched.delete(name);
  }

  async search(query: string, { top, around, epithets }: SearchOptions): Promise<Found> {
    const sought = await readQuery(this.analyses, this.vocabulary, query, this.scheme);
    let namesakes: Namesake[] = [];
    if (epithets !== undefined) {
      this.bearers ??= indexBearers(await openCatalogue());
      namesakes = await widenNames(this.analyses, this.bearers, sought, epithets);
    }
    const ranked = this.retriever(this.searchFor(sought));
    const approximate = ranked.filter((each) => each.approximate).length;
    const hits = takeBest(ranked, top, around).map((best) => hitOf(best, sought));
    return { hits, total: { exact: ranked.length - approximate, approximate }, namesakes };
  }

  /** What any retriever needs to rank the verses for a query. */
  async prepare(query: string): Promise<Search> {
    return this.searchFor(await readQuery(this.analyses, this.vocabulary, query, this.scheme));
  }

  /** The lemmas of each text, in IAST. */
  async lemmatise(texts: readonly string[]): Promise<string[][]> {
    const lemmas: string[][] = [];
    for (const text of texts) {
      lemmas.push((await wordsOf(this.analyses, text, this.scheme)).map(({ lemma }) => lemma));
    }
    return lemmas;
  }

  private async termsOf(
    passages: readonly Passage[],
    scheme: Scheme,
    known: SearchedText["terms"] | undefined,
    signal?: AbortSignal,
  ): Promise<Map<string, PassageTerms>> {
    const terms = new Map(passages.map(({ text }) => [text, known?.get(text)]));
    const missing = [...terms.keys()].filter((text) => terms.get(text) === undefined);
    for (let done = 0; done < missing.length; done += BATCH_PASSAGES) {
      const batch = missing.slice(done, done + BATCH_PASSAGES);
      const analyses = await this.analyses.analyse(batch, scheme, { signal });
      analyses.forEach(({ words }, at) => terms.set(batch[at], writeTerms(words)));
    }
    return terms as Map<string, PassageTerms>;
  }

  private enter(terms: string): number {
    this.bm25.add(++this.lastId, terms);
    for (const term of terms.split(" ")) this.vocabulary.add(term);
    return this.lastId;
  }

  private drop({ id, terms }: Verse): void {
    this.bm25.remove(id, terms);
    for (const term of terms.split(" ")) this.vocabulary.remove(term);
    this.verses.delete(id);
  }

  private searchFor(sought: readonly Sought[]): Search {
    const texts = [...this.searched.values()].sort((one, other) => inNaturalOrder(one.name, other.name));
    texts.forEach((text, order) => (text.order = order));
    return { sought, verses: [...this.verses.values()], byBm25: rankVerses(this.bm25, this.verses, sought) };
  }
}
