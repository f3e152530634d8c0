import type { Format } from "./formats";
import type { Scheme } from "./schemes";
import { readPhonemes } from "./phonemes";
import { FOREIGN } from "./sounds";

const WINDOWS = 12;
const WINDOW_LENGTH = 1500;
/** The least share of a file's letters that must stand in Sanskrit lines. It leaves room for notes or a translation. */
const LEAST_SHARE = 0.15;
/** A header is at most this long. Sanskrit that ends a short file counts however little of it there is. */
const LONGEST_HEADER = 3000;
/** The share of words that may look foreign: a speaker's siglum, a slip, or a rare form that a modern language has too. */
const MOST_MODERN = 0.04;
const MOST_ALIEN = 0.15;

/** Whether a text is Sanskrit in Devanagari or IAST, judged from a sample of fixed size. */
export function holdsSanskrit(text: string, _format: Format = "plain", _scheme: Scheme = "iast"): boolean {
  const lines = sample(text)
    .normalize("NFC")
    .toLowerCase()
    .split(/[\r\n]+/)
    .map(readLine);
  const devanagariIsSanskrit = isSanskritDevanagari(lines);
  // Macrons alone could be Latvian or Māori, so a good part of such lines must have something peculiar to Sanskrit.
  const roman = lines.filter((line) => line.couldBeIast);
  const romanIsSanskrit = sumOf(roman, "marked") > 0.08 * sumOf(roman, "words");
  const isSanskrit = (line: Line): boolean =>
    line.devanagari * 2 > line.words
      ? devanagariIsSanskrit || isSanskritAmongHindi(line)
      : line.couldBeIast && romanIsSanskrit;

  const sanskritLetters = sumOf(lines.filter(isSanskrit), "letters");
  const last = lines.findLast(({ words }) => words > 0);
  if (!last) return false;
  const underHeader = text.length < LONGEST_HEADER && last.words > 1 && isSanskrit(last);
  return underHeader || sanskritLetters >= LEAST_SHARE * sumOf(lines, "letters");
}

/** A few words may happen to have none of Sanskrit's endings, but a page has them. */
function isSanskritDevanagari(lines: readonly Line[]): boolean {
  const words = sumOf(lines, "devanagari");
  const inflected = sumOf(lines, "inflected") / words;
  return sumOf(lines, "modern") < MOST_MODERN * words && (words < 50 || inflected > 0.03);
}

function isSanskritAmongHindi({ devanagari, inflected, modern }: Line): boolean {
  return modern === 0 && inflected >= 0.2 * devanagari;
}

interface Line {
  letters: number;
  words: number;
  /** How many words are in Devanagari, and how many of those end as Sanskrit, or belong to Hindi or its kin. */
  devanagari: number;
  inflected: number;
  modern: number;
  /** How many words in Latin letters have a sign of being Sanskrit. */
  marked: number;
  couldBeIast: boolean;
}

/** Frequent words and endings of the modern languages that are no likely Sanskrit forms. */
const MODERN_WORDS = wordSet(`
  है हैं हूँ हूं हो की और नहीं था थी थे से ने यह वह भी लिए गया गए गई रहा रही रहे किया कि इस उस हुआ हुए क्या कैसे
  आहे आहेत आणि नाही होते होती मी आम्ही तुम्ही झाले केले केली किंवा करा छ छन् थियो पनि लागि`);
const MODERN_ENDING = /(?:[ां]च्या|साठी|ण्यात|हरू|नुहोस्|लाई|ों|ें)$/u;
const SANSKRIT_ENDING = /(?:ः|[मतदश]्|स्य|न्ति|श्च)[\u0951\u0952]*$|ऽ|^च$/u;
const ENGLISH = wordSet(`
  the and is in an are as at by it its on or that this his her he she has had not but be my said to a name means`);
/** What IAST does not have: vowels that sandhi would have joined, ck, and the ogoneks and carons of Europe. */
const IMPOSSIBLE = /[aeiouāīū][eoāīū]|[eioāīūu][aiu]|ck|[ąęėįųčšģķļņ]/u;
const IAST_LETTERS = /[ṛṝḷṃṁḥṭḍṇṣṅ]|\u0325|[āīū].*[śñ]|[śñ].*[āīū]/u;
/** Common in Sanskrit, and rare in other languages that use macrons. */
const SANSKRIT_SHAPE = /[bdgkc]h|[^aeiouāīū]y|[āīū]y|^(?:uvāca|ca|eva|iti|api|atha|tathā|yathā)$/u;

function readLine(line: string): Line {
  const words = line.match(/[\p{L}\p{M}]+/gu) ?? [];
  const devanagari = words.filter((word) => /\p{Script=Devanagari}/u.test(word));
  // A reference such as Ram_1,2.3ab is no word.
  const roman =
    line
      .replace(/[!-~]+/g, (run) => (/\d/.test(run) && run.includes("_") ? "" : run))
      .match(/\p{Script=Latin}[\p{Script=Latin}\p{M}]*/gu) ?? [];
  const alien = roman.filter(
    (word) => ENGLISH.has(word) || IMPOSSIBLE.test(word) || readPhonemes(word).sounds.includes(FOREIGN),
  );
  const accented = roman.some((word) => /[āīūś]/u.test(word) || IAST_LETTERS.test(word));
  return {
    letters: words.join("").length,
    words: words.length,
    devanagari: devanagari.length,
    inflected: devanagari.filter((word) => SANSKRIT_ENDING.test(word)).length,
    modern: devanagari.filter((word) => MODERN_WORDS.has(word) || MODERN_ENDING.test(word)).length,
    marked: roman.filter((word) => IAST_LETTERS.test(word) || SANSKRIT_SHAPE.test(word)).length,
    couldBeIast: accented && alien.length <= MOST_ALIEN * roman.length,
  };
}

function sample(text: string): string {
  if (text.length <= WINDOWS * WINDOW_LENGTH) return text;
  const starts = Array.from({ length: WINDOWS }, (_, at) => Math.floor((at * text.length) / WINDOWS));
  return starts.map((start) => text.slice(start, start + WINDOW_LENGTH)).join("\n");
}

function sumOf(lines: readonly Line[], count: Exclude<keyof Line, "couldBeIast">): number {
  return lines.reduce((sum, line) => sum + line[count], 0);
}

function wordSet(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}
