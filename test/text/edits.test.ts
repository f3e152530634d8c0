import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { type Edition, readEdition } from "../../server/src/core/text/edition";
import { type Format, FORMATS } from "../../server/src/core/text/formats";
import { applyEdits, respell } from "../../server/src/core/text/respell";
import { SCHEMES } from "../../server/src/core/text/schemes";
import { OpenDocument } from "../../server/src/lsp/open-document";
import { randomFor } from "../../server/src/pipeline/generation/random";

const WORDS = [
  "rāmaḥ ",
  "सीता",
  "ा",
  " ",
  "-",
  "-\n",
  "\n",
  "\n",
  "\r\n",
  "\n\n",
  "|",
  " || 1.2 ||",
  "😀",
  "the king is ",
  "tato gacchati । ",
];
const split = (pieces: string) => pieces.split("¦");
const MARKUP: Record<Format, string[]> = {
  plain: split("˹¦˼¦\n<5>\n¦# ¦# Header\n¦# Text\n¦Ram_1.1a ¦GRETIL TEXT FILE"),
  tei: split(
    `<l>¦</l>¦</l>¦<lg n="1">¦</lg>¦<p xml:lang="en">¦</p>¦<l enjamb="yes">¦<app>¦</app>¦<lem>¦</lem>¦<rdg>¦</rdg>¦<note>¦</note>¦<persName>¦</persName>¦<lb n="2" break="no"/>¦<gap/>¦<!--¦-->¦<![CDATA[¦]]>¦<¦>¦"¦&#257;¦<ref>¦</ref>¦<del>¦</del>¦<bibl>¦</bibl>¦<?¦?>`,
  ),
  html: split(
    '<p>¦</p>¦<br>¦<b>¦</b>¦<pre>¦</pre>¦<script>¦</script>¦<sup>¦</sup>¦<head>¦<body>¦<!--¦-->¦<¦>¦"¦&#257;¦&nbsp;¦<a href=x>',
  ),
  latex: split(
    "\\app{¦\\lem[wit=A]{¦\\rdg{¦}¦}¦{¦[¦]¦%¦\\\\¦\\¦$¦\\edtext{¦}{\\Afootnote{¦ A; ¦\\Afootnote{¦\\={a}¦\\begin{tlg}[1]¦\\end{tlg}¦\\begin{comment}¦\\end{comment}¦\\texteng{¦\\section{",
  ),
  markdown: split("```¦\n```\n¦```sa\n¦<!--¦-->¦**¦_¦[¦](a)¦`¦> ¦- ¦# ¦\t¦&#257;¦<br>¦---\n¦a: b\n¦\\¦[^1]"),
  json: split('"¦"¦": ¦\\n¦\\¦\\u0101¦{¦}¦,¦"sukta": 2,¦"verse": "3"'),
};
const PATHS: Record<Format, string> = {
  plain: "a.txt",
  tei: "a.xml",
  html: "a.html",
  latex: "a.tex",
  markdown: "a.md",
  json: "a.json",
};

function summary(edition: Edition) {
  const { passages, taggedNames } = edition;
  return JSON.stringify([passages, taggedNames, passages.slice(-3).map(({ start }) => edition.referenceAt(start))]);
}

describe.each(FORMATS)("%s", (format) => {
  const pieces = [...WORDS, ...MARKUP[format]];

  test("through 2,000 random edits, the edition is that of the text opened whole", () => {
    const random = randomFor(format);
    const text = (count: number) => Array.from({ length: count }, () => random.pick(pieces)).join("");
    // An edit within reach of a header cuts all before it again, so most rounds begin past that.
    const opening = (" ".repeat(2500) + "\n\n").repeat(4) + (format === "json" ? '""' : "");
    for (let round = 0; round < 40; round++) {
      const fixed = round % 8 === 0 ? "" : opening;
      const document = new OpenDocument(PATHS[format], "", fixed + text(120));
      for (let edit = 0; edit < 50; edit++) {
        const start = fixed.length + random.below(document.text.length - fixed.length + 1);
        const range = document.rangeOf({ start, end: start + random.below(12) });
        document.update([{ range, text: text(random.below(3)) }]);
        if (random.chance(0.85)) continue;
        const edition = document.edition("iast");
        expect(summary(edition), JSON.stringify(document.text.trimStart())).toBe(
          summary(readEdition(document.text, edition.format)),
        );
      }
    }
  });

  test("a long text that is edited in many places, and never joined, is read as if it were whole", () => {
    const random = randomFor(format);
    const some = (count: number) => Array.from({ length: count }, () => random.pick(pieces)).join("");
    for (let round = 0; round < 2; round++) {
      let text = some(8_000);
      const document = new OpenDocument(PATHS[format], "", text);
      for (let edit = 0; edit < 20; edit++) {
        const [start, inserted] = [random.below(text.length), some(random.below(3))];
        const range = document.rangeOf({ start, end: start + random.below(12) });
        const span = document.spanOf(range);
        document.update([{ range, text: inserted }]).edition("iast");
        text = text.slice(0, span.start) + inserted + text.slice(span.end);
      }
      const edition = document.edition("iast");
      const { passages, taggedNames } = edition;
      expect(document.content.isJoined).toBe(false);
      const whole = readEdition(text, edition.format);
      expect(JSON.stringify([passages, taggedNames])).toBe(JSON.stringify([whole.passages, whole.taggedNames]));
      expect(document.text).toBe(text);
    }
  });

  test("any text gives passages inside it, in order, and edits that do not overlap", () => {
    const texts = fc.array(
      fc.oneof({ arbitrary: fc.constantFrom(...pieces), weight: 9 }, fc.string({ unit: "binary", maxLength: 2 })),
      { maxLength: 60, size: "max" },
    );
    const property = fc.property(texts, fc.constantFrom(...SCHEMES), (parts, scheme) => {
      const text = parts.join("");
      const edition = readEdition(text, format, scheme);
      const { passages, taggedNames } = edition;
      const { edits } = respell(edition, "devanagari");
      const own = passages.map((passage) => passage.reading ?? passage);
      for (const spans of [passages.filter(({ reading }) => !reading), taggedNames, edits]) {
        expect(
          spans.every(({ start, end }, at) => (spans[at - 1]?.end ?? 0) <= start && start < end && end <= text.length),
        ).toBe(true);
      }
      expect(
        passages.every(
          ({ start, end, text: masked }) => start >= 0 && end <= text.length && masked.length === end - start,
        ),
      ).toBe(true);
      expect(own.every(({ start }, at) => (own[at - 1]?.start ?? 0) <= start)).toBe(true);
      expect(applyEdits(text, edits).match(/\n/g)).toEqual(text.match(/\n/g));
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

test("through random edits of any line breaks, positions are those of the protocol's own library", () => {
  const random = randomFor("positions");
  const some = (count: number) => Array.from({ length: count }, () => random.pick(["a", "रा", "\r", "\n"])).join("");
  const place = () => ({ line: random.below(14) - 1, character: random.below(6) - 1 });
  const document = new OpenDocument("a.txt", "", some(20));
  for (let edit = 0; edit < 2_000; edit++) {
    const before = TextDocument.create("a.txt", "", 0, document.text);
    const start = random.below(document.text.length + 2) - 1;
    const range = document.rangeOf({ start, end: start + random.below(4) });
    const [position, change] = [place(), { range, text: some(random.below(4)) }];
    expect([range.start, document.offsetAt(position)]).toEqual([before.positionAt(start), before.offsetAt(position)]);
    expect(document.update([change]).text).toBe(TextDocument.update(before, [change], 1).getText());
  }
});

test("a change with no range replaces the whole text, and a new scheme reads it again", () => {
  const document = new OpenDocument("untitled:1", "sanskrit", "rāmaḥ\nsītā");
  expect(document.edition("iast").passages).toHaveLength(2);
  expect(document.update([{ text: "kfzRa" }]).edition("iast").passages).toEqual([]);
  expect(document.edition("slp1").passages).toEqual([{ start: 0, end: 5, text: "kfzRa" }]);
});

test.for([100, 900])("an edit in line %i leaves the passages of other lines as they were read", (line) => {
  const document = new OpenDocument("a.xml", "xml", "<l>rāmo vanaṃ gacchati</l>\n".repeat(1000));
  const before = document.edition("iast").passages;
  const start = before[line].start;
  const after = document
    .update([{ range: document.rangeOf({ start, end: start + 1 }), text: "k" }])
    .edition("iast").passages;
  expect(after[line].text).toBe("kāmo vanaṃ gacchati");
  expect(after.filter((passage, at) => passage !== before[at]).length).toBeLessThan(20);
});
