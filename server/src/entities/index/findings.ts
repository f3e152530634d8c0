/** What the model finds in a long text, in small steps, and after an edit only where it can have changed. */
import type { NameType } from "../../recognition/recogniser";
import type { Passage } from "../../text/passages";
import type { Span } from "../../text/phonemes";
import { CONTEXT_PASSAGES } from "../context";
import type { Mention } from "../mention";

/** One entry for each passage of the main text. It can be stored as JSON, and holds none of the text. */
export interface Findings {
  hashes: number[];
  /** With offsets from the passage's start. The names of its variants are among them. */
  names: FoundName[][];
}

export type FoundName = [start: number, end: number, type: NameType, confidence: number, lemma: string, entity: string];

export interface Stepping {
  /** The model's mentions in a range, down to a confidence of 0. */
  tag(passages: readonly Passage[], range: Span): Promise<Mention[]>;
  /** Awaited between steps, to let other work go first. It gives the next one's milliseconds. Without it, steps are large. */
  pause?(): Promise<number>;
  /** The share of the work that is done, from 0 to 1. */
  report?(share: number): void;
}

/** The context of a link, and room for variants at its edges. */
const REACH = CONTEXT_PASSAGES + 2;
/** In characters. A step holds up a keystroke for as long as it takes, so its length follows the model's speed. */
const STEP = { perMillisecond: 10, longest: 4_000, unpaused: 20_000 };
/** The passages or mentions that plain bookkeeping goes through between two pauses. */
export const BOOKKEEPING_STEP = 4_000;

export async function updateFindings(
  passages: readonly Passage[],
  earlier: Findings | undefined,
  { tag, pause, report }: Stepping,
): Promise<Findings> {
  const main = [...passages.keys()].filter((at) => !passages[at].reading);
  const startOf = (at: number): number => passages[main[at]]?.start ?? Infinity;
  const between = (from: number, to: number): readonly Passage[] => passages.slice(from > 0 ? main[from] : 0, main[to]);
  const hashes: number[] = [];
  for (let at = 0; at < main.length; at++) {
    if (at > 0 && at % BOOKKEEPING_STEP === 0) await pause?.();
    hashes.push(hashOf(between(at, at + 1), startOf(at)));
  }
  await pause?.();
  const names = earlier ? carriedOver(earlier, hashes) : hashes.map(() => undefined);

  const lengthOf = (from: number, to: number): number =>
    between(from, to).reduce((sum, { text }) => sum + text.length, 0);
  let speed = STEP.perMillisecond;
  /** Waits for its turn, and gives the end of a step. */
  const stepFrom = async (from: number, isWanted: (at: number) => boolean): Promise<number> => {
    let room = pause ? Math.min(speed * (await pause()), STEP.longest) : STEP.unpaused;
    let to = from;
    while (to < main.length && isWanted(to) && ((room -= lengthOf(to, to + 1)) >= 0 || to === from)) to++;
    return to;
  };
  let read = 0;
  for (let from = names.indexOf(undefined); from >= 0; from = names.indexOf(undefined, from)) {
    report?.(from / main.length);
    // The model reads the context of a step too, and remembers it. That of a first step would be too much at once.
    for (let at = Math.max(read, from - REACH); pause && at < Math.min(from + REACH, main.length);) {
      const part = between(at, (at = await stepFrom(at, () => true)));
      await tag(part, { start: part[0].start, end: part[0].start });
    }
    const to = await stepFrom(from, (at) => !names[at]);
    read = to + REACH;
    const began = performance.now();
    const range = { start: from > 0 ? startOf(from) : 0, end: startOf(to) - 1 };
    const found = await tag(between(from - REACH, to + REACH), range);
    speed = Math.min(lengthOf(from, to) / (performance.now() - began), 2 * speed);
    let next = found.findIndex(({ start }) => start >= range.start);
    for (let at = from; at < to; at++) {
      const own: FoundName[] = [];
      for (; found[next]?.start < startOf(at + 1); next++) {
        const { start, end, type, confidence, lemma = "", entity } = found[next];
        own.push([start - startOf(at), end - startOf(at), type, confidence, lemma, entity?.id ?? ""]);
      }
      // An array that was pushed to keeps room for sixteen more.
      names[at] = own.length > 0 ? own.slice() : NO_NAMES;
    }
  }
  return { hashes, names: names as FoundName[][] };
}

const NO_NAMES: FoundName[] = [];

/** The earlier names of each passage that still stands among the same passages, wherever they have moved. */
function carriedOver(earlier: Findings, hashes: number[]): (FoundName[] | undefined)[] {
  const names = hashes.map((): FoundName[] | undefined => undefined);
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
