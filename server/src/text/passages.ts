import type { Span } from "./phonemes";
import { SKIPPED } from "./signs";

/** The unit that is recognised and cached. `text` is as long as the source between `start` and `end`. */
export interface Passage extends Span {
  text: string;
  /** Set on a variant's passage: the reading, which it shows among the words of the main text that it overlaps. */
  reading?: Span;
}

/** Longer than any verse, and short enough to tag between two keystrokes. */
const LONGEST_PASSAGE = 600;
/** A line, with the following lines as long as it ends in a hyphenated word. */
const LINE = /(?:[^\r\n]+|(?<=[\p{L}\p{M}][-\u2010\u00ad][^\S\n]{0,9})\r?\n)+/gu;

/** Cuts a text into its lines, and a long line at its daṇḍas. Blank lines are left out. */
export function splitPassages(text: string): Passage[] {
  const passages: Passage[] = [];
  for (const { 0: line, index } of text.matchAll(LINE)) {
    if (line.trim() === "") continue;
    for (let at = 0; at < line.length;) {
      const piece = line.length <= LONGEST_PASSAGE ? line : firstPiece(line.slice(at, at + LONGEST_PASSAGE + 1));
      passages.push({ start: index + at, end: index + at + piece.length, text: piece });
      at += piece.length;
    }
  }
  return passages;
}

/** Cutting at the first stop, not the last that fits, keeps an edit from moving the cuts that follow it. */
function firstPiece(text: string): string {
  const sentence = /^.{20,}?(?:[|/।॥?!]+|\.(?=\s))/su.exec(text)?.[0];
  if (sentence) return sentence;
  return text.length <= LONGEST_PASSAGE ? text : (/^.+\s/su.exec(text)?.[0] ?? text.slice(0, LONGEST_PASSAGE));
}

/** A passage's text, or a part of it, for people to read: without the blanks that stand for markup. */
export function plainText(masked: string): string {
  return masked.replaceAll(SKIPPED, "").replace(/\s+/g, " ").trim();
}
