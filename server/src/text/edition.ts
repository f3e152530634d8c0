import type { Format } from "./formats";
import { type Passage, splitPassages } from "./passages";
import type { Span } from "./phonemes";
import type { Scheme } from "./schemes";

/** A document as its format has it read. */
export interface Edition {
  readonly text: string;
  readonly format: Format;
  readonly scheme: Scheme;
  /** The Sanskrit, and nothing else. */
  readonly passages: readonly Passage[];
  /** The names that the source marks up itself, in order and without overlaps. */
  readonly taggedNames: readonly TaggedName[];
  /** The verse reference of an offset, or else its line: `1.1.5`, `line 12`. */
  referenceAt(offset: number): string;
  /** The stretches of a span that are running text: all of it but markup, other readings and line breaks. */
  textParts(span: Span): Span[];
}

/** The span is the content of the element, without its tags. */
export interface TaggedName extends Span {
  type: "PER" | "LOC" | "ORG" | "MISC";
  ref?: string;
  key?: string;
}

export function readEdition(text: string, format: Format = "plain", scheme: Scheme = "iast"): Edition {
  return {
    text,
    format,
    scheme,
    passages: splitPassages(text),
    taggedNames: [],
    referenceAt: (offset) => `line ${text.slice(0, offset).split("\n").length}`,
    textParts: ({ start, end }) => [{ start, end }],
  };
}
