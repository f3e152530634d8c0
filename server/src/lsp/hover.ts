import { type CancellationToken, type Hover, type HoverParams, MarkupKind } from "vscode-languageserver";
import { describeMention } from "./hover-text";
import { shownMentions } from "./names";
import type { Session } from "./session";

export async function hover(session: Session, params: HoverParams, token: CancellationToken): Promise<Hover | null> {
  const { textDocument, position } = params;
  const document = session.documents.get(textDocument.uri);
  if (!document) return null;
  const shown = await shownMentions(session, document, { start: position, end: position }, token);
  const at = document.offsetAt(position);
  // The right half of a name's last akṣara reports the position after it.
  const name = shown.findLast(({ start, end }) => start <= at && at <= end);
  if (!name) return null;
  const formats = session.capabilities.textDocument?.hover?.contentFormat;
  const kind = formats && !formats.includes(MarkupKind.Markdown) ? MarkupKind.PlainText : MarkupKind.Markdown;
  const form = document.text.slice(name.mention.start, name.mention.end);
  return { range: document.rangeOf(name), contents: { kind, value: describeMention(name.mention, form, kind) } };
}
