import { Uri, window, workspace } from "vscode";
import type { Command, Context } from "./context";
import { exportCorpus } from "./export-corpus";

/** Every command of the manifest, by its id. */
export const COMMANDS: Record<string, Command> = {
  "namadipa.toggleHighlighting": toggleHighlighting,
  "namadipa.exportCorpus": exportCorpus,
  "namadipa.openSample": openSample,
  "namadipa.restartServer": ({ server }) => server.restart(),
};

async function toggleHighlighting({ highlighted }: Context): Promise<void> {
  const document = window.activeTextEditor?.document;
  if (!document) throw new Error("Open a text first.");
  await highlighted.toggle(document);
}

/** Opens a copy, so that trying things out leaves the installed sample as it is. */
async function openSample({ extension }: Context): Promise<void> {
  const sample = await workspace.fs.readFile(Uri.joinPath(extension.extensionUri, "samples", "sample.txt"));
  const content = new TextDecoder().decode(sample);
  await window.showTextDocument(await workspace.openTextDocument({ language: "sanskrit", content }));
}
