/** A text as bare letters, which are the same in every script, spacing, punctuation and markup. */
import type { Edition } from "../../text/edition";
import type { Passage } from "../../text/passages";
import { type Phonemes, readPhonemes, soundSpan, sourceSpan, type Span } from "../../text/phonemes";
import type { Scheme } from "../../text/schemes";
import { FOREIGN, isLetter, LETTERS } from "../../text/sounds";

export interface Letters {
  edition: Edition;
  /** The letters of the passages, one after another, between two `EDGE`s. */
  text: string;
  passages: readonly Passage[];
  /** Where in `text` each passage begins. */
  offsets: number[];
}

/** Stands for the beginning and the end, so that the first and the last verse have neighbours too. */
export const EDGE = "^^^^";
const NOT_LETTERS = new RegExp(`[^${LETTERS}${FOREIGN}]+`, "g");

/** `known` keeps the letters of each passage's text for the next call. */
export function readLetters(edition: Edition, passages = edition.passages, known?: Map<string, string>): Letters {
  let length = EDGE.length;
  const offsets: number[] = [];
  const parts = passages.map((passage) => {
    let part = passage.reading ? fold(lettersOf(passage, edition.scheme).sounds) : known?.get(passage.text);
    if (part === undefined) {
      part = bareLetters(passage.text, edition.scheme);
      known?.set(passage.text, part);
    }
    offsets.push(length);
    length += part.length;
    return part;
  });
  return { edition, text: EDGE + parts.join("") + EDGE, passages, offsets };
}

export function bareLetters(text: string, scheme?: Scheme): string {
  return fold(readPhonemes(text, scheme).sounds.replace(NOT_LETTERS, ""));
}

/** Editions differ in how they write a nasal, and its spelling changes with the word that follows. */
function fold(sounds: string): string {
  return sounds.replace(/[mNYRM~]/g, "n");
}

/** With offsets into the document. Of a variant's passage only the reading counts, since the rest is the main text's. */
export function lettersOf(passage: Passage, scheme: Scheme): Phonemes {
  const { sounds, starts, ends } = readPhonemes(passage.text, scheme);
  const { start, end } = passage.reading ?? passage;
  const kept = [...starts.keys()].filter((at) => {
    const offset = passage.start + starts[at];
    return (isLetter(sounds[at]) || sounds[at] === FOREIGN) && start <= offset && offset < end;
  });
  return {
    sounds: kept.map((at) => sounds[at]).join(""),
    starts: kept.map((at) => passage.start + starts[at]),
    ends: kept.map((at) => passage.start + ends[at]),
  };
}

/** Where the letters `start` to `end` are written. Undefined if they are not all in one passage. */
export function writtenSpan({ edition, passages, offsets }: Letters, { start, end }: Span): Span | undefined {
  const at = passageNumber(offsets, start);
  const letters = passages[at] && lettersOf(passages[at], edition.scheme);
  if (!letters || end - offsets[at] > letters.sounds.length) return undefined;
  return sourceSpan(letters, start - offsets[at], end - offsets[at]);
}

export function passageNumber(offsets: readonly number[], letter: number): number {
  return firstWhere(offsets, (offset) => offset > letter) - 1;
}

/** Some of the letters of a passage. */
export interface Stretch extends Span {
  passage: Passage;
  letters: Phonemes;
}

/** The letters that are written in a span, or those of them that spell `name`. Undefined if there are none. */
export function stretchAt(edition: Edition, span: Span, name?: string): Stretch | undefined {
  const holders = passagesAround(edition, span).filter((passage) => contains(passage.reading ?? passage, span));
  const passage = holders.findLast(({ reading }) => reading) ?? holders[0];
  if (!passage) return undefined;
  const letters = lettersOf(passage, edition.scheme);
  const { start, end } = soundSpan(letters, span);
  if (name === undefined) return end > start ? { passage, letters, start, end } : undefined;
  // At either edge, a Devanagari consonant may bring along an a that belongs to the next word, or the reverse.
  const offset = fold(letters.sounds.slice(start, end)).indexOf(name);
  if (offset < 0 || offset > 1 || end - start - offset - name.length > 1) return undefined;
  return { passage, letters, start: start + offset, end: start + offset + name.length };
}

/** The passages that touch a span, and as many on either side as hold `margin` characters of text. */
export function passagesAround({ passages }: Edition, span: Span, margin = 0): readonly Passage[] {
  let first = firstWhere(passages, ({ start }) => start > span.start);
  let last = firstWhere(passages, ({ start }) => start > span.end);
  // Variants overlap the main text, so the search may land among those of a passage that began before them.
  do first--;
  while (passages[first]?.reading);
  while (passages[last]?.reading) last++;
  const weigh = ({ text }: Passage): number => text.replace(/\P{L}+/gu, "").length;
  for (let held = 0; first > 0 && held < margin;) held += weigh(passages[--first]);
  for (let held = 0; last < passages.length && held < margin;) held += weigh(passages[last++]);
  const around = passages.slice(Math.max(0, first), last);
  return margin > 0 ? around : around.filter(({ start, end }) => end >= span.start && start <= span.end);
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function overlaps(one: Span, other: Span): boolean {
  return one.start < other.end && other.start < one.end;
}

function firstWhere<Item>(items: readonly Item[], holds: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}
