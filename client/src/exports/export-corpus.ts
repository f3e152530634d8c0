import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { posix } from "node:path";
import { commands, type TextDocument, Uri, window, workspace } from "vscode";
import {
  type ExportFormat,
  ExportFormatsRequest,
  ExportRequest,
  type ExportResult,
  type ExportSource,
} from "../../../server/src/lsp/protocol";
import type { Context } from "../context";
import type { HighlightedDocuments } from "../highlighted-documents";
import { asText } from "../notice";
import { requestWithProgress } from "../task";

/** A key binding or another extension may answer the command's questions beforehand. */
interface Answers {
  scope?: "file" | "workspace";
  format?: string;
  output?: Uri;
}

export async function exportCorpus(context: Context, answers: Answers = {}): Promise<ExportResult | undefined> {
  const active = window.activeTextEditor?.document;
  const scope = answers.scope ?? (await askScope(active));
  if (!scope) return undefined;
  const document = scope === "file" ? active : undefined;
  if (scope === "file" && !document) throw new Error("Open a text first.");
  const client = await context.server.running();
  const formats = await client.sendRequest(ExportFormatsRequest);
  const format = answers.format ?? (await askFormat(formats));
  if (!format) return undefined;
  const chosen = formats.find(({ id }) => id === format);
  if (!chosen) throw new Error(`There is no format "${format}".`);
  const output = answers.output ?? (await askOutput(document, chosen));
  if (!output) return undefined;

  const sources = document ? [sourceOf(document)] : await workspaceSources(context.highlighted);
  const params = { sources, format, output: output.toString() };
  const result = await requestWithProgress(client, "Exporting the corpus", ExportRequest, params);
  if (result) void announce(result, output);
  return result;
}

async function askScope(document: TextDocument | undefined): Promise<Answers["scope"]> {
  if (!document && !workspace.workspaceFolders?.length) throw new Error("Open a text or a folder first.");
  if (!document) return "workspace";
  if (!workspace.workspaceFolders?.length) return "file";
  const items = [
    { scope: "file", label: "This file", description: posix.basename(document.uri.path) },
    { scope: "workspace", label: "The workspace", description: "every text that holds Sanskrit" },
  ] as const;
  return (await window.showQuickPick(items, { title: "Export Corpus", placeHolder: "What to export" }))?.scope;
}

async function askFormat(formats: ExportFormat[]): Promise<string | undefined> {
  const items = formats.map(({ id, label, extension }) => ({ id, label, description: `.${extension}` }));
  return (await window.showQuickPick(items, { title: "Export Corpus", placeHolder: "In which format" }))?.id;
}

async function askOutput(document: TextDocument | undefined, format: ExportFormat): Promise<Uri | undefined> {
  const saved = document?.uri.scheme === "file" ? document.uri : undefined;
  const folder = saved ? Uri.joinPath(saved, "..") : (workspace.workspaceFolders?.[0]?.uri ?? Uri.file(homedir()));
  const name = `${saved ? posix.parse(saved.path).name : "corpus"}.${format.extension}`;
  const filters = { [format.label]: [format.extension] };
  return window.showSaveDialog({ title: "Export Corpus", defaultUri: Uri.joinPath(folder, name), filters });
}

function sourceOf(document: TextDocument): ExportSource {
  return { uri: document.uri.toString(), text: document.getText() };
}

/** The workspace's texts that are highlighted, or would be if they were opened, in the order of their names. */
async function workspaceSources(highlighted: HighlightedDocuments): Promise<ExportSource[]> {
  const open = new Map(workspace.textDocuments.map((document) => [document.uri.toString(), document]));
  const marked = [...open.values()].filter((document) => highlighted.has(document)).map(({ uri }) => uri);
  const chosen = [...marked, ...highlighted.turnedOn().filter(({ fsPath }) => existsSync(fsPath))];
  const certain = new Set(
    chosen.filter((uri) => uri.scheme === "file" && workspace.getWorkspaceFolder(uri)).map(String),
  );
  const found = await workspace.findFiles("**/*.{[tT][xX][tT],skt,sa}");
  const uris = new Set([...certain, ...found.filter((uri) => highlighted.choiceFor(uri) !== false).map(String)]);
  return [...uris].sort(new Intl.Collator("en", { numeric: true }).compare).map((uri) => ({
    uri,
    text: open.get(uri)?.getText(),
    onlyIfSanskrit: !certain.has(uri) && /\.txt$/i.test(uri),
  }));
}

async function announce({ files, sentences, names, unreadable }: ExportResult, output: Uri): Promise<void> {
  if (unreadable.length > 0) {
    void window.showWarningMessage(
      asText(`The corpus lacks ${count(unreadable.length, "file")}. ${unreadable.join(" ")}`),
    );
  }
  const amount = `${count(names, "name")} in ${count(sentences, "sentence")} from ${count(files, "file")}`;
  const message = asText(`Exported ${amount} to ${posix.basename(output.path)}.`);
  if (await window.showInformationMessage(message, "Open")) await commands.executeCommand("vscode.open", output);
}

function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}
