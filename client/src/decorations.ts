import {
  type CancellationToken,
  CancellationTokenSource,
  DecorationRangeBehavior,
  Disposable,
  Range,
  type TextDocument,
  type TextDocumentChangeEvent,
  type TextEditor,
  ThemeColor,
  window,
  workspace,
} from "vscode";
import { ErrorCodes, type ResponseError } from "vscode-languageclient/node";
import { classOf, NamesRequest, type ShownName } from "../../server/src/protocol";
import type { HighlightedDocuments } from "./highlighted-documents";
import { NAME_STYLES } from "./name-styles";
import { asText } from "./notice";
import type { Server } from "./server";

/** The characters drawn ahead on either side of the screen, so that scrolling meets names already there. */
const MARGIN = 6_000;
/** More than a screen can show. Without word wrap, one "visible" line may hold a whole book. */
const LONGEST_VISIBLE = 50_000;
/** Longer than the gap between two keystrokes of a word. */
const TYPING_PAUSE_MS = 300;
/** In characters. A longer line may be more than the screen shows. */
const LONGEST_TYPED_LINE = 4_000;

interface View {
  names: ShownName[];
  /** Where the names on the screen are known to be up to date. */
  drawn: Range[];
  /** The lines in which something has been typed since. The names of the others are still in their places. */
  typed: Set<number>;
  /** Draws the whole screen again once the typing pauses, since a name is judged by those around it. */
  afterTyping?: NodeJS.Timeout;
  drawing: boolean;
  /** Cancelled when the names that are being fetched go out of date. */
  requests: CancellationTokenSource;
}

/** Draws the names on and near the screen, so that the work does not grow with the file. */
export class Decorations {
  private readonly styles = Object.entries(NAME_STYLES).flatMap(([type, { colour, underline }]) =>
    [false, true].map((confirmed) => ({
      type,
      confirmed,
      decoration: window.createTextEditorDecorationType({
        color: new ThemeColor(`namadipa.${colour}`),
        textDecoration: `underline ${underline} ${confirmed ? 2 : 1}px; text-underline-offset: 0.35em`,
        rangeBehavior: DecorationRangeBehavior.ClosedClosed,
      }),
    })),
  );
  private readonly views = new WeakMap<TextEditor, View>();
  private readonly warned = new WeakSet<TextDocument>();
  private readonly listeners: Disposable;

  constructor(
    private readonly server: Server,
    private readonly highlighted: HighlightedDocuments,
  ) {
    this.listeners = Disposable.from(
      ...this.styles.map(({ decoration }) => decoration),
      server.onDidChangeNames(() => this.redraw()),
      highlighted.onDidChange((document) => this.redraw(document)),
      workspace.onDidChangeTextDocument((event) => {
        if (event.contentChanges.length > 0 && highlighted.has(event.document))
          this.redraw(event.document, typedLine(event));
      }),
      window.onDidChangeVisibleTextEditors(() => this.redraw()),
      window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => this.draw(textEditor)),
    );
  }

  shownIn(editor: TextEditor): readonly ShownName[] {
    return this.views.get(editor)?.names ?? [];
  }

  dispose(): void {
    this.listeners.dispose();
  }

  /** With a `line`, the others wait for a pause in the typing. */
  private redraw(document?: TextDocument, line?: number): void {
    for (const editor of window.visibleTextEditors) {
      if (document && editor.document !== document) continue;
      const view = this.viewOf(editor);
      view.requests.cancel();
      view.requests = new CancellationTokenSource();
      clearTimeout(view.afterTyping);
      if (line !== undefined && view.drawn.length > 0) {
        view.typed.add(line);
        view.afterTyping = setTimeout(() => this.redraw(editor.document), TYPING_PAUSE_MS);
      } else {
        view.typed.clear();
        view.drawn = [];
      }
      if (this.highlighted.has(editor.document)) void this.draw(editor);
      else if (view.names.length > 0) this.show(editor, []);
    }
  }

  /** One loop for each editor, which follows the screen until nothing is missing: keystrokes never queue up. */
  private async draw(editor: TextEditor): Promise<void> {
    const view = this.viewOf(editor);
    if (view.drawing) return;
    view.drawing = true;
    while (this.highlighted.has(editor.document) && window.visibleTextEditors.includes(editor)) {
      const typed = Array.from(view.typed, (line) => new Range(line, 0, line, LONGEST_TYPED_LINE));
      const ranges = typed.length > 0 ? typed : rangesToDraw(editor, view.drawn);
      if (!ranges) break;
      const { token } = view.requests;
      const names = await this.fetch(editor.document, ranges, token);
      if (token.isCancellationRequested) continue;
      if (!names) break;
      if (typed.length === 0) view.drawn = ranges;
      this.show(editor, typed.length > 0 ? withLines(view.names, view.typed, names) : names);
      view.typed.clear();
    }
    view.drawing = false;
  }

  private async fetch(
    document: TextDocument,
    ranges: Range[],
    token: CancellationToken,
  ): Promise<ShownName[] | undefined> {
    // The status bar tells of a server that is not running.
    const client = await this.server.running().catch(() => undefined);
    if (!client) return undefined;
    const convert = client.code2ProtocolConverter;
    const textDocument = convert.asTextDocumentIdentifier(document);
    try {
      const replies = ranges.map((range) =>
        client.sendRequest(NamesRequest, { textDocument, range: convert.asRange(range) }, token),
      );
      return (await Promise.all(replies)).flat();
    } catch (error) {
      const { code, message } = error as ResponseError;
      if (!token.isCancellationRequested && code === ErrorCodes.InternalError) this.warnOnce(document, message);
      return undefined;
    }
  }

  /** A file past a limit fails at every keystroke. */
  private warnOnce(document: TextDocument, message: string): void {
    if (this.warned.has(document)) return;
    this.warned.add(document);
    const cause = message.replace(/^Request \S+ failed with message: /, "");
    void window.showWarningMessage(asText(`No names are shown in ${workspace.asRelativePath(document.uri)}. ${cause}`));
  }

  private show(editor: TextEditor, names: ShownName[]): void {
    this.viewOf(editor).names = names;
    for (const { type, confirmed, decoration } of this.styles) {
      const ranges = names
        .filter((name) => classOf(name) === type && Boolean(name.confirmed) === confirmed)
        .map(({ range: { start, end } }) => new Range(start.line, start.character, end.line, end.character));
      editor.setDecorations(decoration, ranges);
    }
  }

  private viewOf(editor: TextEditor): View {
    const view = this.views.get(editor) ?? {
      names: [],
      drawn: [],
      typed: new Set<number>(),
      drawing: false,
      requests: new CancellationTokenSource(),
    };
    this.views.set(editor, view);
    return view;
  }
}

/** The one line that an edit has changed, if it has moved no other. */
function typedLine({ document, contentChanges }: TextDocumentChangeEvent): number | undefined {
  const [{ range, text }] = contentChanges;
  if (contentChanges.length > 1 || !range.isSingleLine || /[\r\n]/.test(text)) return undefined;
  return document.lineAt(range.start.line).text.length <= LONGEST_TYPED_LINE ? range.start.line : undefined;
}

/** Puts the `fresh` names of some lines in place of the old. No shown name runs over a line break. */
function withLines(old: ShownName[], lines: ReadonlySet<number>, fresh: ShownName[]): ShownName[] {
  const lineOf = ({ range }: ShownName): number => range.start.line;
  const names = [...old.filter((name) => !lines.has(lineOf(name))), ...fresh.filter((name) => lines.has(lineOf(name)))];
  return names.sort((one, other) => lineOf(one) - lineOf(other));
}

/** The visible lines first, then their margins, and nothing while half of each margin is left. */
function rangesToDraw(editor: TextEditor, drawn: Range[]): Range[] | undefined {
  const lacks = (margin: number): boolean =>
    aroundScreen(editor, margin).some((wanted) => !drawn.some((range) => range.contains(wanted)));
  if (lacks(0)) return aroundScreen(editor, 0);
  return lacks(MARGIN / 2) ? aroundScreen(editor, MARGIN) : undefined;
}

/** Folding gives an editor several visible ranges. Those that touch are joined. */
function aroundScreen({ document, visibleRanges }: TextEditor, margin: number): Range[] {
  const ranges: Range[] = [];
  for (const visible of visibleRanges) {
    const start = document.offsetAt(visible.start);
    const end = Math.min(document.offsetAt(visible.end), start + LONGEST_VISIBLE);
    const range = new Range(document.positionAt(Math.max(0, start - margin)), document.positionAt(end + margin));
    ranges.push(ranges.at(-1)?.intersection(range) ? range.union(ranges.pop()!) : range);
  }
  return ranges;
}
