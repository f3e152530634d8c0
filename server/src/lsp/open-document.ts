import { LSPErrorCodes, type Position, type Range, ResponseError } from "vscode-languageserver";
import { TextDocument, type TextDocumentContentChangeEvent } from "vscode-languageserver-textdocument";
import { type Edition, readEdition } from "../text/edition";
import { formatOf } from "../text/formats";
import { type Passage, splitPassages } from "../text/passages";
import type { Span } from "../text/phonemes";
import type { Scheme } from "../text/schemes";

/** A document of the editor with its passages. An edit costs the cutting of its own lines, not of the whole text. */
export class OpenDocument {
  private readonly content: TextDocument;
  private work = new AbortController();
  private cut: Cut = { passages: [], length: 0 };
  /** How many characters at either end are as they were at the last cut. Undefined if all are. */
  private untouched?: Untouched = { head: 0, tail: 0 };

  constructor(
    readonly uri: string,
    readonly languageId: string,
    version: number,
    text: string,
  ) {
    this.content = TextDocument.create(uri, languageId, version, text);
  }

  get text(): string {
    return this.content.getText();
  }

  /** Aborts when the present text is edited or closed. */
  get signal(): AbortSignal {
    return this.work.signal;
  }

  get passages(): readonly Passage[] {
    if (this.untouched) this.cut = cutAgain(this.cut, this.untouched, this.text);
    this.untouched = undefined;
    return this.cut.passages;
  }

  edition(scheme: Scheme): Edition {
    return readEdition(this.text, formatOf({ path: this.uri, languageId: this.languageId }, this.text), scheme);
  }

  update(changes: TextDocumentContentChangeEvent[], version: number): this {
    for (const change of changes) {
      const { length } = this.text;
      const { start, end } = "range" in change ? this.spanOf(change.range) : { start: 0, end: length };
      const { head, tail } = this.untouched ?? { head: length, tail: length };
      this.untouched = { head: Math.min(head, start), tail: Math.min(tail, length - end) };
      TextDocument.update(this.content, [change], version);
    }
    this.close();
    this.work = new AbortController();
    return this;
  }

  close(): void {
    this.work.abort(new ResponseError(LSPErrorCodes.ContentModified, "The document has changed."));
  }

  offsetAt(position: Position): number {
    return this.content.offsetAt(position);
  }

  spanOf(range: Range): Span {
    const offsets = [this.offsetAt(range.start), this.offsetAt(range.end)];
    return { start: Math.min(...offsets), end: Math.max(...offsets) };
  }

  rangeOf({ start, end }: Span): Range {
    return { start: this.content.positionAt(start), end: this.content.positionAt(end) };
  }
}

interface Cut {
  passages: readonly Passage[];
  /** Of the text that was cut. */
  length: number;
}

interface Untouched {
  head: number;
  tail: number;
}

function cutAgain({ passages, length }: Cut, { head, tail }: Untouched, text: string): Cut {
  const opensLine = (at: number): boolean => at === 0 || passages[at - 1].end < passages[at].start;
  const lineAfter = (offset: number): number => {
    const found = passages.findIndex(({ start }, at) => start > offset && opensLine(at));
    return found < 0 ? passages.length : found;
  };
  const first = passages.findLastIndex(({ start }, at) => start < head && opensLine(at));
  // One line more than the edit touched, since a hyphen typed at the end of a line joins the next to it.
  const last = lineAfter(passages[lineAfter(length - tail)]?.start ?? length);
  const growth = text.length - length;
  const from = passages[first]?.start ?? 0;
  const to = (passages[last]?.start ?? length) + growth;
  // A mere slice would keep this whole version of the text in memory for as long as its passages live.
  const fresh = splitPassages(structuredClone(text.slice(from, to)));
  return {
    passages: passages.slice(0, Math.max(first, 0)).concat(moved(fresh, from), moved(passages.slice(last), growth)),
    length: text.length,
  };
}

function moved(passages: Passage[], by: number): Passage[] {
  return passages.map(({ start, end, text }) => ({ start: start + by, end: end + by, text }));
}
