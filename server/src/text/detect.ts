import { readPhonemes } from "./phonemes";
import { FOREIGN } from "./sounds";

const WINDOWS = 12;
const WINDOW_LENGTH = 1500;
/** The least share of a file's letters that must stand in Sanskrit lines. It leaves room for a header or translation. */
const LEAST_SHARE = 0.15;
/** A header is at most this long. Sanskrit that ends a short file counts however little of it there is. */
const LONGEST_HEADER = 3000;

/** Whether a text is Sanskrit in Devanagari or IAST, judged from a sample of fixed size. */
export function holdsSanskrit(text: string): boolean {
  const lines = sample(text)
    .normalize("NFC")
    .toLowerCase()
    .split(/[\r\n]+/)
    .map(readLine);
  const evidence = {
    devanagari: sumOf(lines, "devanagari"),
    modern: sumOf(lines, "modern"),
    marked: sumOf(lines, "marked"),
  };
  const devanagariIsSanskrit = evidence.modern < 0.06 * evidence.devanagari;
  // One ā could be Latvian or Māori. Lines without a letter peculiar to IAST count only beside some that have one.
  const romanIsSanskrit = lines.some((line) => line.roman && line.marked > 0);
  const isSanskrit = (line: Line): boolean =>
    line.devanagari * 2 > line.words ? devanagariIsSanskrit : line.roman && romanIsSanskrit;
  const sanskrit = lines.filter(isSanskrit);
  if (sanskrit.length === 0) return false;
  const last = lines.findLast(({ words }) => words > 0);
  const underHeader = text.length < LONGEST_HEADER && !!last && last.words > 1 && isSanskrit(last);
  return underHeader || sumOf(sanskrit, "letters") >= LEAST_SHARE * sumOf(lines, "letters");
}

interface Line {
  letters: number;
  words: number;
  /** How many words are in Devanagari, and how many of those belong to Hindi, Marathi or Nepali. */
  devanagari: number;
  modern: number;
  /** How many words in Latin letters have a sign of being Sanskrit. */
  marked: number;
  /** Whether its words in Latin letters could be Sanskrit. */
  roman: boolean;
}

/** Frequent words of the modern languages that are no likely Sanskrit forms, and letters that Sanskrit lacks. */
const MODERN = new RegExp(
  "^(है|हैं|हूँ|हूं|में|की|और|नहीं|था|थी|थे|से|ने|यह|वह|भी|लिए|गया|गए|रहा|रही|रहे|किया|कि|इस|उस|कर|हुआ|हुए|क्या|कैसे|" +
    "आहे|आहेत|आणि|नाही|होते|होती|मी|आम्ही|तुम्ही|पण|झाले|केले|केली|छ|छन्|थियो|पनि)$|(च्या|मध्ये.+चा|साठी|हरू|ों|ें)$",
  "u",
);
/** Sanskrit words end in a vowel or one of few consonants, and sandhi adds few more. */
const POSSIBLE_WORD = /^(?!.*(?:[aeiouāīū][eoāīū]|[eoāīū][aiu]|ck|[aeiou]h$)).*$/u;
const ENGLISH = new Set(
  "the of and is in to a an are as at by it its on or that this his her he she has had not but be my said".split(" "),
);
const IAST_LETTER = /[ṛṝḷṃṁḥṭḍṇṣṅ]|\u0325|[āīū].*[śñ]|[śñ].*[āīū]/u;
const SANSKRIT_SHAPE =
  /[āīū].*(?:bh|dh|th|gh|kh|ch|y)|(?:bh|dh|th|gh|kh|ch|y).*[āīū]|^(?:uvāca|ca|eva|iti|api|atha)$|(?:asya|cchati|ām)$/u;

function readLine(line: string): Line {
  const words = line.match(/[\p{L}\p{M}]+/gu) ?? [];
  const devanagari = words.filter((word) => /\p{Script=Devanagari}/u.test(word));
  const roman = words.filter((word) => !/\p{Script=Devanagari}/u.test(word));
  const alien = roman.filter(
    (word) => ENGLISH.has(word) || !POSSIBLE_WORD.test(word) || readPhonemes(word).sounds.includes(FOREIGN),
  );
  const accented = /[āīūśñ]/u.test(line);
  return {
    letters: words.join("").length,
    words: words.length,
    devanagari: devanagari.length,
    modern: devanagari.filter((word) => MODERN.test(word)).length,
    marked: roman.filter((word) => IAST_LETTER.test(word) || (accented && SANSKRIT_SHAPE.test(word))).length,
    roman: roman.length > 0 && alien.length <= 0.15 * roman.length && /[^\p{ASCII}]/u.test(roman.join("")),
  };
}

function sample(text: string): string {
  if (text.length <= WINDOWS * WINDOW_LENGTH) return text;
  const starts = Array.from({ length: WINDOWS }, (_, at) => Math.floor((at * text.length) / WINDOWS));
  return starts.map((start) => text.slice(start, start + WINDOW_LENGTH)).join("\n");
}

function sumOf(lines: readonly Line[], count: Exclude<keyof Line, "roman">): number {
  return lines.reduce((sum, line) => sum + line[count], 0);
}
