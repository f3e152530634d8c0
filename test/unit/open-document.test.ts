import fc from "fast-check";
import { expect, test } from "vitest";
import { OpenDocument } from "../../server/src/lsp/open-document";
import { splitPassages } from "../../server/src/text/passages";

const pieces = fc.constantFrom("rāma", "सीता", " ", "-", "-\n", "\n", "\r\n", "|", "😀", "tato gacchati । ".repeat(25));
const text = (maxLength: number) => fc.array(pieces, { maxLength, size: "max" }).map((parts) => parts.join(""));
const edit = fc.record({ at: fc.nat(), length: fc.nat(8), text: text(3) });

test("after any edits, the passages are those of the text opened whole", () => {
  const property = fc.property(text(40), fc.array(fc.array(edit, { maxLength: 3 })), (initial, bursts) => {
    const document = new OpenDocument("untitled:1", "sanskrit", 0, initial);
    for (const burst of [[], ...bursts]) {
      for (const { at, length, text } of burst) {
        const start = at % (document.text.length + 1);
        document.update([{ range: document.rangeOf({ start, end: start + length }), text }], 1);
      }
      expect(document.passages).toEqual(splitPassages(document.text));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("a change with no range replaces the whole text", () => {
  const document = new OpenDocument("untitled:1", "sanskrit", 0, "rāmaḥ\nsītā");
  expect(document.passages).toHaveLength(2);
  expect(document.update([{ text: "lakṣmaṇaḥ" }], 1).passages).toEqual(splitPassages("lakṣmaṇaḥ"));
});
