import { expect, test, vi } from "vitest";
import { scratchFolder } from "../scratch-folder";
import { namadipa, parseLines } from "./namadipa";

function texts() {
  const path = scratchFolder({
    "texts/1.txt": "tataḥ provāca yudhiṣṭhiraḥ |\narjunaḥ bhīmasenam apaśyat |\n",
    "texts/2.txt": "ततः प्रोवाच युधिष्ठिरः ।\nभीमसेनः धनञ्जयेन सह जगाम ।\n",
    "texts/binary.txt": Buffer.from([0, 1, 2]),
    "texts/readme.md": "These are the notes on Arjuna and his brothers.",
  });
  vi.stubEnv("NAMADIPA_CACHE", path("cache"));
  return path;
}

test("names lists a folder's entities, and says which file it passed over", async () => {
  const { stdout, stderr, status } = await namadipa("names", texts()("texts"), "--sort", "alphabet");
  expect([status, stderr]).toEqual([0, expect.stringMatching(/binary\.txt: it is binary/)]);
  const [first, ...others] = parseLines(stdout);
  expect(first).toMatchObject({ name: "arjuna", type: "PER", count: 2, dbpedia: "http://dbpedia.org/resource/Arjuna" });
  expect(first.names.map(({ forms }) => forms[0].form)).toEqual(["arjunaḥ", "dhanañjayena"]);
  expect(others.at(-1)).toMatchObject({ name: "yudhiṣṭhira", count: 2 });
});

test("names gives the concordance of whoever bears an epithet", async () => {
  const { stdout } = await namadipa("names", texts()("texts"), "--entity", "dhananjaya", "--concordance");
  expect(parseLines(stdout)).toMatchObject([
    { text: "arjunaḥ", start: 29, reference: "line 2" },
    { before: "भीमसेनः ", text: "धनञ्जयेन" },
  ]);
});

test("names fails on a file that was named and cannot be read", async () => {
  const { stderr, status } = await namadipa("names", texts()("texts/binary.txt"));
  expect([status, stderr]).toEqual([1, expect.stringMatching(/binary\.txt: it is binary/)]);
});
