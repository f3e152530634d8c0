import fc from "fast-check";
import { expect, test } from "vitest";
import { readEdition } from "../../server/src/core/text/edition";
import type { Span } from "../../server/src/core/text/phonemes";
import { toDevanagari, toSounds } from "../../server/src/core/text/transliterate";
import { anchorAt } from "../../server/src/workspace/corrections/anchor";
import { FollowedText } from "../../server/src/workspace/corrections/followed-text";
import { readLetters, stretchAt } from "../../server/src/workspace/corrections/letters";
import type { PlaceCorrection } from "../../server/src/workspace/corrections/record-kinds";

function correctionAt(text: string, span: Span, id = "1") {
  const edition = readEdition(text);
  return { id, anchor: anchorAt(readLetters(edition), stretchAt(edition, span)!) } as PlaceCorrection;
}

/** Corrects what is in «» in one text, and expects it on what is in «» in the other, or nowhere. */
function check(before: string, after: string) {
  const spanIn = (marked: string) =>
    marked.includes("«") ? { start: marked.indexOf("«"), end: marked.indexOf("»") - 1 } : undefined;
  const bare = (marked: string) => marked.replace(/[«»]/g, "");
  const correction = correctionAt(bare(before), spanIn(before)!);
  expect(new FollowedText().place(readEdition(bare(after)), [correction]).get("1")).toEqual(spanIn(after));
}

const [A, B, C, D] = [
  "prātar utthāya yo bhaktyā pūjayet puruṣottamam",
  "nadīnāṃ sāgaro bhartā girīṇāṃ himavān varaḥ",
  "vidyā dadāti vinayaṃ dhanaṃ dharmāya kalpate",
  "megho varṣati kāleṣu sasyaṃ phalati bhūtale",
];
const R = "taṃ namāmi sadā rāmaṃ sarvalokasukhāvaham";
const OWN = R.replace("rāmaṃ", "«rāmaṃ»");
const verses = (...lines: string[]) => lines.map((line, at) => line + (at % 2 ? " ||" : " |")).join("\n");
const numbered = (...lines: string[]) => lines.map((line) => `${line.slice(1)} || ${line[0]} ||`).join("\n");

test.for([
  ["a word beside it changes", verses(A, OWN), verses(A, OWN.replace("sadā", "mudā"))],
  ["its verse moves", verses(A, R, B, OWN, C, R), verses(B, OWN, C, R, A, R)],
  ["the verses around it go", verses(A, R, B, OWN, C, R), verses(B, OWN)],
  ["a verse with its refrain follows it", verses(A, OWN, B, R), verses(A, OWN, D, R, B, R)],
  ["its lines are joined and respelt", verses(A, OWN), `${A} ${OWN}`.toUpperCase().replace("TAṂ N", "TAN N")],
  ["it is transliterated", "tataḥ «rāmo» vanaṃ gataḥ", "ततः «रामो» वनं गतः ॥ १ ॥"],
  ["a far copy of its verse is made", verses(A, B, C, OWN, D, A), verses(A, B, C, OWN, D, A, B, B, C, R)],
  [
    "its verse changes, and the next line takes up the end of its own",
    `${A} «rāmaṃ» namāmi |\nrāmaṃ namāmi satatam |\n${B} ||\n${C} ||`,
    `${A} «rāmaṃ» namāmi |\nrāmaṃ namāmi satatam |\n${C} ||`,
  ],
  [
    "a letter beside it changes, and a variant of its line stands elsewhere",
    verses(A, OWN, B, R.replace("sarvaloka", "trailokya")),
    verses(A, OWN.replace("vaham", "vahām"), B, R.replace("sarvaloka", "trailokya")),
  ],
  ["a title is put above identical verses", verses(A, R, A, OWN, A, R), `${D}\n\n${verses(A, R, A, OWN, A, R)}`],
])("a correction stays on its words when %s", ([, before, after]) => check(before, after));

test.for([
  ["its verse goes and the refrain stays", verses(A, R, B, OWN, C, R), verses(A, R, C, R)],
  ["its verse goes and one other has the refrain", verses(A, OWN, B, R), verses(B, R)],
  ["another verse with the refrain takes its place", verses(A, R, B, OWN, C, R), verses(A, R, D, R, C, R)],
  ["its lines go from a text that marks no verses", [A, R, B, OWN, C, R, D].join("\n"), [A, R, C, R, D].join("\n")],
  ["the first of two identical verses goes", numbered(`1${OWN}`, `2${R}`, `3${R}`), numbered(`2${R}`, `3${R}`)],
  [
    "its refrain goes and another copy ends the verse above",
    `${A} |\n${R} ||\n${OWN} |\n${B} ||`,
    `${A} |\n${R} ||\n${B} ||`,
  ],
  [
    "it is respelt, and its line is written anew",
    verses(A, OWN, B, C),
    verses(A, R.replace("rāmaṃ", "harim"), B, C, D, R),
  ],
  ["one of many identical lines goes", [R, R, OWN, R, R, R].join("\n"), [R, R, R, R, R].join("\n")],
  [
    "its verse goes and one like it stays",
    verses(A, OWN, A.replace("prātar", "sāyam"), R),
    verses(A.replace("prātar", "sāyam"), R),
  ],
  [
    "a copy of its line comes beside it",
    `${A} ||\n${OWN} |\nrāmaṃ vande ||\n${R} |\n${B} ||\n${C} ||`,
    `${A} ||\n${R} |\n${R} |\nrāmaṃ vande ||\n${B} ||\n${C} ||`,
  ],
  [
    "its line goes and a variant of it comes into its verse",
    `${A} ||\n${B} |\n${OWN} ||\nity āha ||\n${R.replace("sadā", "mudā")} |\n${C} ||`,
    `${A} ||\n${B} |\nity āha ||\n${R.replace("sadā", "mudā")} |\n${C} ||`,
  ],
  [
    "its line, a variant of a refrain, goes from between two copies of that",
    `${R} |\n${OWN.replace("sadā", "mudā")} |\n${R} ||\n${A} ||`,
    `${R} |\n${R} ||\n${A} ||`,
  ],
  ["it goes from a line that has the name twice", `${A} «rāma» he rāma ${B}`, `${A} he rāma ${B}`],
  [
    "it is respelt, and the next line has the name",
    `${A} «rāmaṃ» ||\n${B} ||`,
    `${A} hariṃ ||\nbhaja rāmaṃ ||\n${B} ||`,
  ],
  ["its speech goes and the speaker has another", `${A}\n\n«rāma» uvāca\n\n${B}`, `${C}\n\nrāma uvāca\n\n${D}`],
])("a correction is orphaned when %s", ([, before, after]) => check(before, after));

test("a correction moves with typing that would wear its anchor out, and comes back with an undone deletion", () => {
  let text = verses(A, R, B, R);
  const start = text.lastIndexOf("rāmaṃ");
  const corrections = [correctionAt(text, { start, end: start + 5 })];
  const followed = new FollowedText();
  const edit = (old: string, typed: string, at = text.lastIndexOf(old)) => {
    followed.edit([{ start: at, removed: old, inserted: typed }]);
    text = text.slice(0, at) + typed + text.slice(at + old.length);
    return followed.place(readEdition(text), corrections).get("1")?.start;
  };
  followed.place(readEdition(text), corrections);
  expect(edit(B, C)).toBe(text.lastIndexOf("rāmaṃ"));
  expect(edit("rāmaṃ", "rāma")).toBeUndefined();
  expect(edit("rāma", "rāmaṃ")).toBe(text.lastIndexOf("rāmaṃ"));
  const verse = `\n${verses(C, R)}`;
  expect(edit(verse, "")).toBeUndefined();
  expect(edit("", verse, text.length)).toBe(text.lastIndexOf("rāmaṃ"));
  // The file is reverted, and only the stored anchor knows that text.
  expect(edit(text, verses(A, R, B, R), 0)).toBe(start);
});

test("of two copies that a line has become, the correction does not go to the one that happens to be left", () => {
  const start = verses(A, R).indexOf("rāmaṃ");
  const corrections = [correctionAt(verses(A, R), { start, end: start + 5 })];
  const followed = new FollowedText();
  const [kept, removed] = [`${verses(B, R)}\n`, verses(C, R)];
  expect(followed.place(readEdition(kept + removed), corrections).size).toBe(0);
  followed.edit([{ start: kept.length, removed, inserted: "" }]);
  followed.lookForOrphans(readEdition(kept), corrections);
  expect(followed.place(readEdition(kept), corrections).size).toBe(0);
});

test("a screen of a long text has the corrections that the whole text has there", () => {
  const verse = verses(A, R, B, R, C, R, C, R, D, R);
  const text = `${verse}\n${`${" ".repeat(1000)}\n`.repeat(600)}`;
  const names = [...verse.matchAll(/rāmaṃ/g)].map(({ index }) => ({ start: index, end: index + 5 }));
  const corrections = names.map((span, id) => correctionAt(verse, span, String(id)));
  const edition = readEdition(text);
  for (const [id, span] of names.entries()) {
    expect([...new FollowedText().place(edition, corrections, span)]).toEqual([[String(id), span]]);
  }
});

/** A hymn in which each verse is known by its identity, whatever is done to its words. */
interface Verse {
  id: number;
  words: string[];
}

const SYLLABLES = "ka ti su ro ve dā ṣṭa bhi jña tra śu ge pra lo hṛ cī dya sva ṇa mu".split(" ");
const REFRAINS = [R.split(" "), "tasmai rāmaṃ namo namaḥ".split(" ")];

function wordsFrom(seed: number, count: number) {
  const picks = fc.sample(fc.noBias(fc.constantFrom(...SYLLABLES)), { seed, numRuns: count * 3 });
  return Array.from({ length: count }, (_, at) => picks.slice(at * 3, at * 3 + 3).join(""));
}

/** Two verses in three end in a refrain. Every verse has the name once. */
function verseOf(id: number, seed: number): Verse {
  const words = wordsFrom(seed + id, 10);
  return { id, words: [...words.slice(0, 5), "\n", ...(REFRAINS[id % 3] ?? ["rāmaṃ", ...words.slice(5)])] };
}

function render(hymn: Verse[], style: { devanagari: boolean; marked: boolean }) {
  const spell = (word: string) => (word === "\n" ? "|\n" : style.devanagari ? toDevanagari(toSounds(word)) : word);
  const names = new Map<number, Span>();
  let text = "";
  for (const [at, { id, words }] of hymn.entries()) {
    for (const word of words) {
      if (word === "rāmaṃ") names.set(id, { start: text.length, end: text.length + spell(word).length });
      text += word === "\n" ? spell(word) : `${spell(word)} `;
    }
    text += style.marked ? `|| ${at + 1} ||\n` : "\n";
  }
  return { text, names };
}

/** As an editor reports a change on disk, or else as narrowly as can be. */
function difference(old: string, text: string, byLines: boolean) {
  const [was, is] = [old, text].map((each) => (byLines ? each.split(/(?<=\n)/) : each.split("")));
  let [head, tail] = [0, 0];
  while (head < Math.min(was.length, is.length) && was[head] === is[head]) head++;
  while (head + tail < Math.min(was.length, is.length) && was.at(-1 - tail) === is.at(-1 - tail)) tail++;
  const middle = (parts: string[]) => parts.slice(head, parts.length - tail).join("");
  return { start: was.slice(0, head).join("").length, removed: middle(was), inserted: middle(is) };
}

const STEP = fc.record({
  kind: fc.constantFrom("word", "word", "insert", "delete", "move", "transliterate", "checkout"),
  where: fc.constantFrom("editor", "editor and save", "reload", "closed"),
  at: fc.nat(),
  to: fc.nat(),
});

test("after random edits, each correction is on its own words or orphaned, and most that can be are placed", () => {
  let [present, placed] = [0, 0];
  const property = fc.property(fc.nat(1e6), fc.boolean(), fc.array(STEP, { maxLength: 10 }), (seed, marked, steps) => {
    let hymn = Array.from({ length: 9 }, (_, id) => verseOf(id, seed));
    let devanagari = false;
    let { text, names } = render(hymn, { devanagari, marked });
    let corrections = [...names].map(([id, span]) => correctionAt(text, span, String(id)));
    const commits = [{ hymn, corrections }];
    let followed = new FollowedText();
    followed.place(readEdition(text), corrections);
    for (const [number, { kind, where, at, to }] of steps.entries()) {
      const verse = hymn[at % hymn.length];
      const others = hymn.filter((each) => each !== verse);
      const words = verse.words.with(to % 5, wordsFrom(to, 1)[0]);
      if (kind === "word") hymn = hymn.map((each) => (each === verse ? { ...verse, words } : each));
      if (kind === "insert") hymn = hymn.toSpliced(at % hymn.length, 0, verseOf(100 + number, seed));
      if (kind === "delete" && others.length > 0) hymn = others;
      if (kind === "move") hymn = others.toSpliced(to % hymn.length, 0, verse);
      if (kind === "transliterate") devanagari = !devanagari;
      if (kind === "checkout") hymn = commits[at % commits.length].hymn;
      if (kind === "checkout" && to % 2) corrections = structuredClone(commits[at % commits.length].corrections);
      const old = text;
      ({ text, names } = render(hymn, { devanagari, marked }));
      if (where === "closed") followed = new FollowedText();
      else if (kind === "word" && where !== "reload") followed.edit([difference(old, text, false)]);
      else followed.reload(difference(old, text, true));
      const edition = readEdition(text);
      const spans = followed.place(edition, corrections);
      for (const [id, span] of spans) expect(span, `verse ${id} after step ${number}`).toEqual(names.get(Number(id)));
      present += corrections.filter(({ id }) => names.has(Number(id))).length;
      placed += spans.size;
      if (where !== "editor and save") continue;
      followed.renewAnchors(edition, corrections);
      const { anchors } = followed;
      corrections = corrections.map((each) => ({ ...each, anchor: anchors.get(each.id) ?? each.anchor }));
      commits.push({ hymn, corrections });
      const fresh = new FollowedText().place(edition, corrections);
      for (const [id, span] of spans) expect(fresh.get(id), `verse ${id}, reopened`).toEqual(span);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 100 });
  expect(placed / present).toBeGreaterThan(0.8);
});
