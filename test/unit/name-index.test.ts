import { readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { readEdition } from "../../server/src/core/text/edition";
import { Corrections } from "../../server/src/workspace/corrections/corrections";
import { concordanceLine } from "../../server/src/workspace/index/concordance";
import { listEntries } from "../../server/src/workspace/index/entries";
import { findEntries } from "../../server/src/workspace/index/find-entries";
import { namesOf, updateFindings } from "../../server/src/workspace/index/findings";
import { indexFiles } from "../../server/src/workspace/index/index-files";
import { formOf } from "../../server/src/workspace/index/indexed-text";
import { spreadOf } from "../../server/src/workspace/index/spread";
import { loadTagger, type StoringTagger } from "../../server/src/workspace/tagger";
import { findTextFiles } from "../../server/src/workspace/text-files";
import { scratchFolder } from "../scratch-folder";

const LINES = [
  "tataḥ provāca yudhiṣṭhiraḥ |",
  "arjuna uvāca",
  "rāmaḥ sītā ca ayodhyāyām avasatām |",
  "rāmaḥ paraśunā kṣatriyān jaghāna |",
  "तं दृष्ट्वा धनञ्जयः पार्थः प्राह",
  "tato jagāma bhīmasenaḥ |",
];
const numbered = (count: number) =>
  Array.from({ length: count }, (_, at) => `${LINES[(at * at + (at >> 3)) % 6]} ${at}`);

let tagger: StoringTagger;
beforeAll(async () => void (tagger = await loadTagger()));

describe("the findings of an edited text", () => {
  async function find(lines: string[], earlier?) {
    let linked = 0;
    const { passages } = readEdition(lines.join("\n"));
    const tag = (around, options) => {
      const { range } = options;
      linked += around.filter(({ start }) => start >= range.start && start < range.end).length;
      return tagger.tag(around, options);
    };
    return {
      findings: await updateFindings(passages, earlier, { tagger: { ...tagger, tag }, scheme: "iast" }),
      linked,
      passages,
    };
  }

  test("equal those of the whole text, after any edits", async () => {
    const edit = fc.tuple(fc.nat(260), fc.nat(3), fc.array(fc.constantFrom(...LINES, ""), { maxLength: 3 }));
    const { findings: earlier } = await find(numbered(260));
    const property = fc.asyncProperty(fc.array(edit, { maxLength: 3 }), async (edits) => {
      const lines = edits.reduce((all, [at, cut, added]) => all.toSpliced(at, cut, ...added), numbered(260));
      const { findings, passages } = await find(lines, earlier);
      const whole = await tagger.tag(passages, { threshold: 0 });
      const placed = findings.names.flatMap((names, at) =>
        namesOf(names).map((name) => [passages[at].start + name[0], name[3], name[5]]),
      );
      expect(placed).toEqual(whole.map(({ start, confidence, entity }) => [start, confidence, entity?.id ?? ""]));
    });
    await fc.assert(property, { seed: 5, numRuns: 8 });
  });

  test("are linked again only around the edits, however far apart those are", async () => {
    const lines = numbered(500);
    const { findings } = await find(lines);
    expect((await find(lines, findings)).linked).toBe(0);
    const { linked } = await find(lines.toSpliced(450, 2).toSpliced(10, 0, "sītā uvāca"), findings);
    expect(linked).toBeGreaterThan(0);
    expect(linked).toBeLessThan(200);
  });
});

describe("the cache", () => {
  function workspace() {
    const path = scratchFolder({ "texts/a.txt": LINES.join("\n"), "texts/b.txt": "रामः सीतया सह वनं गच्छति ।" });
    vi.stubEnv("NAMADIPA_CACHE", path("cache"));
    async function index(options = {}) {
      const tag = vi.fn(tagger.tag);
      const settings = { scheme: "iast", threshold: 0.45, onUnreadable: expect.unreachable, ...options };
      const texts = await indexFiles({ ...tagger, tag }, new Corrections(), [path("texts")], settings);
      return { texts, tagged: tag.mock.calls.length };
    }
    const entries = () =>
      ["names", "analyses"].flatMap((kind) =>
        readdirSync(path(`cache/${kind}`)).map((name) => path(`cache/${kind}/${name}`)),
      );
    return { path, index, entries };
  }

  test("spares unchanged files the model, and leaves their folder alone", async () => {
    const { path, index } = workspace();
    const { texts, tagged } = await index();
    expect(tagged).toBe(2);
    expect(await index()).toEqual({ texts, tagged: 0 });
    expect(readdirSync(path("texts"))).toEqual(["a.txt", "b.txt"]);
    writeFileSync(path("texts/b.txt"), "अर्जुनः वनं गच्छति ।");
    const changed = await index();
    expect(changed.tagged).toBe(1);
    expect(changed.texts[1].mentions.map(({ form }) => form)).toEqual(["arjunaḥ"]);
  });

  test("follows the settings", async () => {
    const { index } = workspace();
    await index();
    expect((await index({ threshold: 1.1 })).texts[0].mentions).toEqual([]);
    expect((await index({ scheme: "hk" })).tagged).toBeGreaterThan(0);
  });

  test("is made anew where it is truncated", async () => {
    const { index, entries } = workspace();
    const first = await index();
    for (const entry of entries()) truncateSync(entry, 60);
    expect(await index()).toEqual(first);
    expect((await index()).tagged).toBe(0);
  });

  test("of a newer version is neither used nor touched", async () => {
    const { index, entries } = workspace();
    const first = await index();
    for (const entry of entries()) writeFileSync(entry, "99 future\n{}");
    expect(await index()).toEqual(first);
    expect(new Set(entries().map((entry) => readFileSync(entry, "utf8")))).toEqual(new Set(["99 future\n{}"]));
  });

  test("is done without where it cannot be written", async () => {
    const { path, index } = workspace();
    const first = await index();
    vi.stubEnv("NAMADIPA_CACHE", path("texts/a.txt"));
    expect(await index()).toEqual(first);
  });
});

test("text files are found in natural order, without hidden, excluded and other ones", async () => {
  const names = [
    "10.txt",
    "2.TXT",
    "सर्गः 1/a.xml",
    ".git/a.txt",
    "node_modules/x/a.md",
    "a.png",
    "10.names.xml",
    "old/x/a.tex",
    "x/b.md",
  ];
  const path = scratchFolder(Object.fromEntries(names.map((name) => [name, ""])));
  expect(await findTextFiles(path(), ["old/", "*.md"])).toEqual(["2.TXT", "10.txt", "सर्गः 1/a.xml"]);
});

describe("an index", () => {
  const heading = (name: string) => ({ key: name, name, type: "PER" });
  /** Each mention is `passage entity lemma form`. */
  const textOf = (passages: number, ...mentions: string[]) => ({
    passages,
    mentions: mentions.map((each) => {
      const [passage, name, lemma = name, form = lemma] = each.split(" ");
      return { passage: Number(passage), type: "PER", heading: heading(name), lemma, form };
    }),
  });
  const texts = [
    textOf(4, "0 arjuna pārtha pārthaḥ", "1 kṛṣṇa", "1 kṛṣṇa keśava", "3 bhīma"),
    textOf(4, "0 arjuna dhanaṃjaya", "2 arjuna dhanañjaya dhanañjayena", "3 kṛṣṇa"),
  ];

  test("counts two spellings of a stem as one epithet", () => {
    const { names } = listEntries(texts, { key: "arjuna" })[0];
    expect(names.map(({ stem, count }) => `${stem} ${count}`)).toEqual(["dhanaṃjaya 2", "pārtha 1"]);
  });

  test.each(["कृष्ण", "kṛṣṇa", "kṛṣṇa".normalize("NFD"), "krsna", "Krishna", "keshav", "केश"])(
    "finds Kṛṣṇa by %s",
    (query) => {
      expect(findEntries(listEntries(texts), query).map(({ entry }) => entry.name)).toEqual(["kṛṣṇa"]);
    },
  );

  test("tells where an entity occurs, and counts a companion once a mention and never across texts", () => {
    const { stretches, companions } = spreadOf(texts, "arjuna");
    expect(stretches.map(({ count }) => count)).toEqual([1, 0, 0, 0, 1, 0, 1, 0]);
    expect(companions).toEqual([{ heading: heading("kṛṣṇa"), count: 2, stretches: [1, 0, 0, 0, 0, 0, 1, 0] }]);
  });
});

test.each([
  ["bhīmā[rjunau]", "arjuna", "arjunau"],
  ["सह[ार्जुनेन]", "arjuna", "arjunena"],
  ["so ['rjunaḥ]", "arjuna", "arjunaḥ"],
  ["sah[endreṇa]", "indra", "indreṇa"],
  ["[Rāmeṇa]", "rāma", "rāmeṇa"],
])("the form in %s has its own first sound", (marked, lemma, form) => {
  const mention = { start: marked.indexOf("["), end: marked.indexOf("]") - 1, lemma };
  expect(formOf(readEdition(marked.replace(/[[\]]/g, "")), mention)).toBe(form);
});

test("a concordance line has no markup, and breaks no akṣara", () => {
  const text = `<TEI><text><body><l n="7">ततो जगाम <hi>वीरः</hi> सहार्जुनेन वनम्</l></body></text></TEI>`;
  const start = text.indexOf("ार्जुनेन");
  const { before, name, after, reference } = concordanceLine(readEdition(text, "tei"), { start, end: start + 8 });
  expect([before, name, after, reference]).toEqual(["ततो जगाम वीरः स", "हार्जुनेन", " वनम्", "7"]);
});
