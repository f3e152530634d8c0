/** The way from a text to its entry in the index of names, by the cache wherever that knows it. */
import type { Cast } from "../../core/identity/cast";
import type { Entity } from "../../core/identity/catalogue";
import { type Heading, headingOf } from "../../core/identity/grouping";
import type { Mention } from "../../core/identity/mention";
import { isRegistered } from "../../core/identity/register/entry";
import { classOf, type NameClass, typedAs } from "../../core/recognition/classes";
import type { Edition } from "../../core/text/edition";
import type { NameType } from "../../core/text/name-types";
import { passageAt } from "../../core/text/passage-at";
import { readPhonemes, type Span } from "../../core/text/phonemes";
import type { Scheme } from "../../core/text/schemes";
import { AVAGRAHA, isVowel } from "../../core/text/sounds";
import { toIast, toSounds } from "../../core/text/transliterate";
import { fileCache } from "../../support/file-cache";
import { giveWay } from "../../support/pause";
import type { Task } from "../../support/task";
import type { Corrections } from "../corrections/corrections";
import { correctMentions } from "../corrections/find-mentions";
import { sourceHoldsSanskrit } from "../source";
import type { StoringTagger } from "../tagger";
import { settingsStamp } from "../text-settings";
import { type Findings, namesOf, updateFindings } from "./findings";

/** The final mentions of a text, of all types. It holds none of the text, so that a library of them stays small. */
export interface IndexedText {
  uri: string;
  label: string;
  length: number;
  /** How many passages the main text has. */
  passages: number;
  mentions: readonly IndexedMention[];
}

export interface IndexedMention extends Span {
  type: NameType;
  kind?: "work";
  confidence: number;
  lemma?: string;
  /** In IAST: see `formOf`. */
  form: string;
  /** The number of its passage, from 0. */
  passage: number;
  heading: Heading;
}

export interface TextToIndex {
  uri: string;
  label: string;
  /** As corrections know the text. */
  path: string;
  text: string;
  /** Whether it is known to be Sanskrit. Any other text is indexed only if it looks like Sanskrit. */
  certain: boolean;
  /** Not called if the cache has the answer. */
  edition(): Edition | undefined;
  /** What the last indexing of this text returned, if the same model did it. */
  earlier?: Findings;
  /** Aborted by an edit. Only the findings are then returned, for the next indexing to start from. */
  outdated?: AbortSignal;
  /** Whether to keep the result between runs. */
  store: boolean;
}

export interface Indexing extends Task {
  tagger: StoringTagger;
  corrections: Corrections;
  scheme: Scheme;
  threshold: number;
  /** Whether to go on with the corrections last read if their store has become unreadable. */
  lenient?: boolean;
}

/** In characters. An edition reads each part when that is first asked for, and all at once would hold up a keystroke. */
const READING_STEP = 6_000;
/** The share of the work that the model takes. The rest is for judging and linking its names. */
const ANALYSING_SHARE = 0.9;

/** An entity of the catalogue is stored as its id. */
interface StoredText {
  passages: number;
  headings: (Heading | string)[];
  rows: [start: number, end: number, NameClass, confidence: number, lemma: string, form: string, number, number][];
}

/** The final mentions are cached, which spares an unchanged file even its parsing. */
export async function indexText(
  source: TextToIndex,
  indexing: Indexing,
): Promise<{ indexed?: IndexedText; findings?: Findings; cast?: Cast }> {
  const { path, text, certain, earlier, store } = source;
  const { tagger, corrections, scheme, threshold, lenient } = indexing;
  const textCache = fileCache<StoredText & { looksSanskrit: boolean; cast: Cast }>("names", 3);
  const stampNow = async (): Promise<string> =>
    (await corrections.stamp(path)) + (await corrections.registers.stamp(path, text, lenient));
  const stamp = await stampNow();
  const textKey = [tagger.recogniser.fingerprint, scheme, settingsStamp(path), String(threshold), stamp, text];
  const stored = earlier ? undefined : textCache.get(path, textKey);
  if (stored)
    return stored.looksSanskrit || certain
      ? { indexed: await restore(source, stored, indexing), cast: stored.cast }
      : {};

  const looksSanskrit = sourceHoldsSanskrit(path, text, scheme);
  const edition = looksSanskrit || certain ? source.edition() : undefined;
  if (!edition) return {};
  const findings = await findingsOf(source, edition, indexing);
  const starts = edition.passages.filter(({ reading }) => !reading).map(({ start }) => start);
  const found = await mentionsOf(findings, starts, indexing);
  await giveWay();
  const { cast } = findings;
  if (source.outdated?.aborted) return { findings, cast };
  const mentions = await correctMentions(tagger, corrections, { path, edition }, found, { threshold, lenient });
  const fresh = await toStored(edition, mentions, starts, indexing);
  // A correction made meanwhile may or may not be among the mentions.
  if (store && stamp === (await stampNow())) {
    await textCache.set(path, textKey, { ...fresh, looksSanskrit, cast });
  }
  return { indexed: await restore(source, fresh, indexing), findings, cast };
}

async function findingsOf(source: TextToIndex, edition: Edition, indexing: Indexing): Promise<Findings> {
  const { path, text, earlier, store } = source;
  const { tagger, signal, report } = indexing;
  const reportBetween =
    (from: number, to: number): Task["report"] =>
    ({ done, total }) =>
      report?.({ done: from + ((to - from) * done) / total, total: 1 });

  for (let start = 0; start < text.length; start += READING_STEP) {
    edition.passagesAround({ start, end: start + READING_STEP });
    await giveWay();
  }
  if (!earlier) {
    await tagger.recogniser.analyseText(path, edition, {
      keep: store,
      signal,
      report: reportBetween(0, ANALYSING_SHARE),
    });
  }
  return updateFindings(edition.passages, earlier, {
    tagger,
    signal,
    scheme: edition.scheme,
    settings: edition.settings,
    report: reportBetween(ANALYSING_SHARE, 1),
  });
}

async function mentionsOf(
  { names }: Findings,
  starts: number[],
  { tagger: { entities } }: Indexing,
): Promise<Mention[]> {
  const mentions: Mention[] = [];
  const alternatives: Entity[] = [];
  for (let at = 0; at < starts.length; at++) {
    await giveWay();
    for (const [from, to, nameClass, confidence, lemma, id, referent, qualifier] of namesOf(names[at])) {
      const { type, kind } = typedAs(nameClass);
      const [start, end] = [starts[at] + from, starts[at] + to];
      mentions.push({
        start,
        end,
        type,
        kind,
        confidence,
        lemma: lemma || undefined,
        entity: entities.get(id),
        referent,
        qualifier,
        alternatives,
      });
    }
  }
  return mentions;
}

async function toStored(
  edition: Edition,
  mentions: Mention[],
  starts: number[],
  { tagger: { entities } }: Indexing,
): Promise<StoredText> {
  const stored: StoredText = { passages: starts.length, headings: [], rows: [] };
  const forms = new Map<string, string>();
  const headings = new Map<string, number>();
  let passage = 0;
  for (const mention of mentions) {
    await giveWay();
    const { start, end, type, kind, confidence, lemma = "", entity, referent = "" } = mention;
    while (starts[passage + 1] <= start) passage++;
    const written = lemma.slice(0, 2) + edition.content.slice(start, end);
    const form = forms.get(written) ?? formOf(edition, mention);
    forms.set(written, form);
    const identity = entity?.id ?? `${type} ${lemma || form} ${referent}`;
    if (!headings.has(identity)) {
      headings.set(identity, stored.headings.length);
      stored.headings.push(
        entity && !kind && !isRegistered(entity) && entities.has(entity.id) ? entity.id : headingOf(mention, form),
      );
    }
    stored.rows.push([start, end, classOf(mention), confidence, lemma, form, passage, headings.get(identity)!]);
  }
  return stored;
}

/**
 * The text of a mention in IAST, without the markup that it may run across, and with its first vowel as it is
 * before sandhi: bhīmārjunau and so 'rjunaḥ have forms of arjuna.
 */
export function formOf(edition: Edition, mention: Span & { lemma?: string }): string {
  const passage = passageAt(edition.withOtherLanguages, mention.start);
  const written =
    passage && mention.end <= passage.end
      ? passage.text.slice(mention.start - passage.start, mention.end - passage.start)
      : edition
          .textParts(mention)
          .map(({ start, end }) => edition.content.slice(start, end))
          .join(" ");
  const sounds = readPhonemes(written, edition.scheme).sounds.replace(/ +/g, " ").trim();
  const [first] = toSounds(mention.lemma ?? "");
  const isFused = isVowel(sounds[0]) || sounds[0] === AVAGRAHA;
  return toIast(isVowel(first) ? first + sounds.slice(Number(isFused)) : sounds);
}

async function restore(
  source: TextToIndex,
  stored: StoredText,
  { tagger: { entities } }: Indexing,
): Promise<IndexedText> {
  const headings = stored.headings.map((each) => {
    const entity = typeof each === "string" ? entities.get(each)! : undefined;
    return entity ? headingOf({ entity, type: entity.type }, "") : (each as Heading);
  });
  const mentions: IndexedMention[] = [];
  for (const [start, end, nameClass, confidence, lemma, form, passage, at] of stored.rows) {
    const { type, kind } = typedAs(nameClass);
    await giveWay();
    mentions.push({
      start,
      end,
      type,
      kind,
      confidence,
      lemma: lemma || undefined,
      form,
      passage,
      heading: headings[at],
    });
  }
  return { uri: source.uri, label: source.label, length: source.text.length, passages: stored.passages, mentions };
}
