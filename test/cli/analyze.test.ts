import { expect, test } from "vitest";
import { scratchFolder } from "../scratch-folder";
import { namadipa, parseLines } from "./namadipa";

test("analyze undoes sandhi and compounds in either script, and skips blank lines", async () => {
  const text = "haridrāmalakaṃ gṛhṇāti\n\nहरिद्रामलकं गृह्णाति ।\n";
  const lines = parseLines((await namadipa("analyze", scratchFolder({ "a.txt": text })("a.txt"))).stdout);
  expect(lines.map(({ line }) => line)).toEqual([1, 3]);
  for (const { words } of lines) {
    expect(words.map(({ lemma }) => lemma)).toEqual(["haridrā", "āmalaka", "grah"]);
    expect(words.map(({ form }) => form)).toEqual(["haridrā", "āmalakam", "gṛhṇāti"]);
  }
  expect(lines.map(({ words }) => text.slice(words[2].start, words[2].end))).toEqual(["gṛhṇāti", "गृह्णाति"]);
});
