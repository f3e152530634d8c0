/** What a search finds: a verse, or in prose a sentence or a line. */
import type { Edition } from "../../text/edition";
import type { Passage } from "../../text/passages";
import type { Analysis } from "./analyses";

export interface Verse {
  /** Its number in BM25's index. */
  id: number;
  text: SearchedText;
  /** Its place among the verses of its text. */
  at: number;
  passages: Passage[];
  /** Parted by spaces. */
  terms: string;
}

export interface SearchedText {
  name: string;
  edition: Edition;
  verses: Verse[];
  /** By the text of each passage. */
  analyses: ReadonlyMap<string, Analysis>;
  /** Its place among the texts. */
  order: number;
}

/** A verse of six pādas may have a line for each, and a speaker's line before them. */
const MOST_LINES = 7;
/** The longest metres take half of this. */
const LONGEST_VERSE = 600;

const VERSE_END = /(?:॥|[|/।] ?[|/।]|\p{Nd})[^\p{L}]*$|(?:॥|[|/।]{2})[^|/।॥]{1,30}\p{Nd}[^\p{L}]*$/u;
const SENTENCE_END = /[|/।?!.][^\p{L}]*$/u;
const BLANK_LINE = /\n[^\S\n]*\n|\r\r/;

/** The main text's passages, gathered into verses. */
export function gatherVerses(edition: Edition): Passage[][] {
  const lines = edition.passages.filter(({ reading }) => !reading);
  const verses: Passage[][] = [];
  for (let first = 0; first < lines.length; first += verses[verses.length - 1].length) {
    verses.push(lines.slice(first, first + linesOfVerse(edition, lines, first)));
  }
  return verses;
}

function linesOfVerse({ text }: Edition, lines: Passage[], first: number): number {
  let sentence = 0;
  let length = 0;
  for (let count = 1; count <= MOST_LINES; count++) {
    const [line, next] = lines.slice(first + count - 1, first + count + 1);
    length += line.text.length;
    if (length > LONGEST_VERSE) break;
    const ending = line.text.slice(-60);
    if (VERSE_END.test(ending)) return count;
    if (!sentence && SENTENCE_END.test(ending)) sentence = count;
    if (!next) break;
    if (BLANK_LINE.test(text.slice(line.end, next.start))) return count;
  }
  return sentence || 1;
}
