/** What the model finds in a long text, in short steps, and after an edit only where it can have changed. */
import { type Cast, changedRoles, type Sighting } from "../../core/identity/cast";
import { CONTEXT_PASSAGES } from "../../core/identity/context";
import type { LinkSettings } from "../../core/identity/literatures";
import type { Mention } from "../../core/identity/mention";
import type { Tagger } from "../../core/identity/tagger";
import { classOf, type NameClass } from "../../core/recognition/classes";
import type { Passage } from "../../core/text/passages";
import type { Scheme } from "../../core/text/schemes";
import { Compressed } from "../../support/compressed";
import { giveWay } from "../../support/pause";
import type { Task } from "../../support/task";

/** One entry for each passage of the main text. It holds none of the text. */
export interface Findings {
  hashes: number[];
  sightings: Sighting[][];
  /** The same object as before, unless it has changed. */
  cast: Cast;
  /** Read them by `namesOf`. */
  names: KeptNames[];
}

/** The names of some passages that were linked together, and which of those is meant. */
interface KeptNames {
  step: Compressed<FoundName[][]>;
  at: number;
}

/** With offsets from the passage's start. The names of its variants are among them. */
export function namesOf({ step, at }: KeptNames): readonly FoundName[] {
  return step.data[at];
}

export type FoundName = [
  start: number,
  end: number,
  NameClass,
  confidence: number,
  lemma: string,
  entity: string,
  referent?: string,
  qualifier?: string,
];

export interface Stepping extends Task {
  tagger: Pick<Tagger, "sight" | "identify" | "tag">;
  scheme: Scheme;
  settings?: LinkSettings;
}

/** The context of a link, and room for variants at its edges. */
const REACH = CONTEXT_PASSAGES + 2;
/** Judged and linked in a few milliseconds, so that a keystroke gets its turn between two steps. */
const STEP_PASSAGES = 32;

export async function updateFindings(
  passages: readonly Passage[],
  earlier: Findings | undefined,
  { tagger, scheme, settings, signal, report }: Stepping,
): Promise<Findings> {
  const main = [...passages.keys()].filter((at) => !passages[at].reading);
  const startOf = (at: number): number => passages[main[at]]?.start ?? Infinity;
  const between = (from: number, to: number): readonly Passage[] => passages.slice(from > 0 ? main[from] : 0, main[to]);
  const hashes: number[] = [];
  for (let at = 0; at < main.length; at++) {
    hashes.push(hashOf(between(at, at + 1), startOf(at)));
    await giveWay();
  }

  const sightings = await filled(keptSightings(earlier, hashes), async (from, to) => {
    const part = main.slice(from, to).map((at) => passages[at]);
    return (await tagger.sight(part, { scheme, signal })).map((each) => (each.length > 0 ? each : NONE));
  });
  const fresh = await tagger.identify(sightings, settings);
  await giveWay();
  const changed = earlier && changedRoles(earlier.cast, fresh);
  const cast = changed?.size === 0 ? earlier!.cast : fresh;

  const kept = earlier ? carriedOver(earlier, hashes) : hashes.map(() => undefined);
  for (let at = 0; changed?.size && at < main.length; at++) {
    // The roles of a variant's names are not among the sightings.
    if (between(at, at + 1).length > 1 || sightings[at].some(([role]) => changed.has(role))) kept[at] = undefined;
  }
  const names = await filled(kept, async (from, to) => {
    report?.({ done: from, total: main.length });
    const range = { start: from > 0 ? startOf(from) : 0, end: startOf(to) - 1 };
    const found = await tagger.tag(between(from - REACH, to + REACH), {
      range,
      cast,
      scheme,
      settings,
      signal,
      threshold: 0,
    });
    const byPassage = main.slice(from, to).map((_, step) => {
      const [start, end] = [from + step > 0 ? startOf(from + step) : 0, startOf(from + step + 1)];
      const own = found.filter((mention) => mention.start >= start && mention.start < end);
      return own.map((mention) => foundName(mention, startOf(from + step)));
    });
    const step = new Compressed(byPassage);
    return byPassage.map((_, at) => ({ step, at }));
  });
  return { hashes, sightings, cast, names };
}

/** Fills the gaps of a list that has an entry for each passage, a few passages at a time. */
async function filled<Item>(
  list: (Item | undefined)[],
  fill: (from: number, to: number) => Promise<Item[]>,
): Promise<Item[]> {
  for (let from = list.indexOf(undefined); from >= 0; from = list.indexOf(undefined, from)) {
    let to = from + 1;
    while (to < Math.min(list.length, from + STEP_PASSAGES) && !list[to]) to++;
    for (const [at, item] of (await fill(from, to)).entries()) list[from + at] = item;
    await giveWay();
  }
  return list as Item[];
}

/** Shared by the many passages that have nothing. */
const NONE: never[] = [];

function foundName(mention: Mention, origin: number): FoundName {
  const { start, end, confidence, lemma = "", entity, referent, qualifier } = mention;
  const name: FoundName = [start - origin, end - origin, classOf(mention), confidence, lemma, entity?.id ?? ""];
  if (qualifier) name.push(referent, qualifier);
  return name;
}

/** A passage's sightings depend on that passage alone. */
function keptSightings(earlier: Findings | undefined, hashes: number[]): (Sighting[] | undefined)[] {
  const byHash = new Map(earlier?.hashes.map((hash, at) => [hash, earlier.sightings[at]]));
  return hashes.map((hash) => byHash.get(hash));
}

/** The earlier names of each passage that still stands among the same passages, wherever they have moved. */
function carriedOver(earlier: Findings, hashes: number[]): (KeptNames | undefined)[] {
  const names = hashes.map((): KeptNames | undefined => undefined);
  let places: Map<number, number> | undefined;
  const locate = (at: number, likely: number[]): number | undefined =>
    likely.find((old) => earlier.hashes[old] === hashes[at]) ??
    (places ??= new Map(earlier.hashes.map((hash, old) => [hash, old]))).get(hashes[at]);
  for (let at = 0; at < hashes.length; at++) {
    const old = locate(at, [at, at + earlier.hashes.length - hashes.length]);
    if (old === undefined) continue;
    let length = 1;
    while (at + length < hashes.length && earlier.hashes[old + length] === hashes[at + length]) length++;
    const opensBoth = at === 0 && old === 0;
    const endsBoth = at + length === hashes.length && old + length === earlier.hashes.length;
    for (let step = opensBoth ? 0 : REACH; step < (endsBoth ? length : length - REACH); step++) {
      names[at + step] = earlier.names[old + step];
    }
    at += length - 1;
  }
  return names;
}

/** FNV-1a of a passage and its variants. A library's call would cost more than the few letters that it hashes. */
function hashOf(passages: readonly Passage[], origin: number): number {
  let hash = 0x811c9dc5;
  for (const { start, text, reading } of passages) {
    for (const offset of reading ? [start, reading.start, reading.end] : [start]) {
      hash = Math.imul(hash ^ (offset - origin), 0x01000193);
    }
    for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  }
  return hash;
}
