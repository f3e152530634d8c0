/** The texts of a random project. Every line has an identity, whatever is done to it, and one name. */
import type { Span } from "../../server/src/core/text/phonemes";
import { toDevanagari, toSounds } from "../../server/src/core/text/transliterate";
import { remembering } from "../../server/src/support/remembering";
import type { Edit } from "../../server/src/workspace/corrections/clipboard";

export const NAME = "rāmaḥ";
const inDevanagari = remembering((word) => toDevanagari(toSounds(word)));

export interface Line {
  id: number;
  words: readonly string[];
  /** Whether it began as a refrain or a speaker's line. */
  isFormula: boolean;
  devanagari: boolean;
  endsVerse: boolean;
}

export interface File {
  name: string;
  saved: Line[];
  /** While it is open. */
  shown?: Line[];
  undo: { lines: Line[]; edits: Edit[] }[];
}

export function linesOf({ shown, saved }: File): Line[] {
  return shown ?? saved;
}

export function wordingOf({ words }: Line): string {
  return words.join(" ");
}

export function spell({ words, devanagari }: Line): string[] {
  return words.map((word) => (devanagari ? inDevanagari(word) : word));
}

export function textOf(lines: readonly Line[]): string {
  return lines.map((line) => `${spell(line).join(" ")} ${line.endsVerse ? "||" : "|"}\n`).join("");
}

/** Each with the number of its line. */
export function namesIn(lines: readonly Line[]): (Span & { at: number })[] {
  let offset = 0;
  return lines.flatMap((line, at) => {
    const [words, word, lineStart] = [spell(line), line.words.indexOf(NAME), offset];
    offset += textOf([line]).length;
    const start = lineStart + words.slice(0, word).join(" ").length + Math.sign(word);
    return word < 0 ? [] : { at, start, end: start + words[word].length };
  });
}
