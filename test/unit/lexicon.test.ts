import fc from "fast-check";
import { expect, test } from "vitest";
import { buildLattice } from "../../server/src/core/recognition/letters/lattice";
import { spellingOf } from "../../server/src/core/recognition/letters/lexicon";
import { encodeLexicon, readLexicon } from "../../server/src/core/recognition/letters/lexicon-file";
import { buildTrie, firstEntry, followAll, nodesOf } from "../../server/src/core/recognition/letters/trie";
import { LETTERS } from "../../server/src/core/text/sounds";
import { bundledPath } from "../../server/src/support/bundled-path";
import { scratchFolder } from "../scratch-folder";

const lexicon = await readLexicon(bundledPath("models", "letters", "lexicon.bin"));

test("a trie finds each of its keys and no other", () => {
  const word = fc.string({ unit: fc.constantFrom(...LETTERS), maxLength: 3 });
  const finds = (keys: string[], sought: string) => {
    const trie = buildTrie([...keys, "a b", "a?"].map((key, value) => ({ key, value, tag: 0, cost: 0 })));
    const nodes = nodesOf(trie);
    for (const key of [...keys, sought]) {
      const node = followAll(nodes, 0, key);
      const found = node < 0 ? [] : [...trie.values.subarray(firstEntry(nodes, node), firstEntry(nodes, node + 1))];
      expect(found).toEqual([...keys.keys()].filter((at) => keys[at] === key));
    }
  };
  fc.assert(fc.property(fc.array(word, { maxLength: 60, size: "max" }), word, finds), { seed: 1 });
});

test("a lexicon is read back as it was written", async () => {
  const trie = buildTrie([{ key: "rAma", value: 0, tag: 7, cost: 2 }]);
  const [none, spellings] = [Uint8Array.of(0), Uint8Array.from(Buffer.from("rAma"))];
  const lemmas = {
    spellings,
    offsets: Uint32Array.of(0, 4),
    frequencies: none,
    uses: none,
    sources: none,
    types: none,
  };
  const written = { forms: trie, stems: trie, endings: trie, lemmas };
  expect(await readLexicon(scratchFolder({ "lexicon.bin": encodeLexicon(written) })("lexicon.bin"))).toEqual(written);
});

test.each([
  ["a and i fuse to e", "devendraH", "deva", "indra"],
  ["aḥ becomes o", "rAmo gacCati", "rAma", "gam"],
  ["avagraha is a lost a", "rAmo'bravIt", "rAma", "brU"],
  ["i becomes y", "ityuvAca", "iti", "vac"],
  ["t and ś become cch", "tacCrutvA", "tad", "Sru"],
  ["n gains a sibilant", "tAMSca", "tad", "ca"],
])("the lattice undoes sandhi: %s", (_rule, sounds, first, second) => {
  const [lattice, readings] = [buildLattice(lexicon, sounds), []];
  for (let at = 0; at < sounds.length; at++) {
    lattice.readAt(
      at,
      (from, to, lemma, tag, cost, start, end) => readings.push({ from, to, lemma, tag, cost, start, end }) > 0,
    );
  }
  const of = (lemma: string) => readings.filter((reading) => spellingOf(lexicon.lemmas, reading.lemma) === lemma);
  const meeting = of(first)
    .filter(({ from }) => from === 0)
    .map(({ to }) => (sounds[to / 2] === " " ? to + 2 : to));
  expect(of(second).some(({ from, to }) => meeting.includes(from) && to === 2 * sounds.length)).toBe(true);
});
