import { LSPErrorCodes, type Position, type Range, ResponseError } from "vscode-languageserver";
import { TextDocument, type TextDocumentContentChangeEvent } from "vscode-languageserver-textdocument";
import type { Untouched } from "../text/blocks";
import { type Edition, readEdition } from "../text/edition";
import { formatOf } from "../text/formats";
import type { Span } from "../text/phonemes";
import type { Scheme } from "../text/schemes";

/** A document of the editor with its edition. An edit costs the reading of its own lines, not of the whole text. */
export class OpenDocument {
  private readonly content: TextDocument;
  private work = new AbortController();
  private read?: Edition;
  /** How many characters at either end are as they were at the last reading. Undefined if all are. */
  private untouched?: Untouched;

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

  edition(scheme: Scheme): Edition {
    const { text, read, untouched } = this;
    const format = formatOf({ path: this.uri, languageId: this.languageId }, text);
    if (read?.format !== format || read.scheme !== scheme) this.read = readEdition(text, format, scheme);
    else this.read = untouched ? read.edited(text, untouched) : read;
    this.untouched = undefined;
    return this.read;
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
