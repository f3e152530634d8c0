import { Uri, window, workspace } from "vscode";
import type { Context, Feature } from "./context";
import { EXPORTS } from "./exports/feature";
import { CORRECTIONS } from "./corrections/feature";
import { FORMATS } from "./formats/feature";
import { GRAPH } from "./graph/feature";
import { NAVIGATION } from "./navigation/feature";
import { PIPELINE } from "./pipeline/feature";
import { STUDY } from "./study/feature";

const EDITING: Feature = {
  commands: {
    "namadipa.toggleHighlighting": toggleHighlighting,
    "namadipa.openSample": openSample,
    "namadipa.restartServer": ({ server }) => server.restart(),
  },
};

/** Every command of the manifest is in one of these. */
export const FEATURES = [EDITING, EXPORTS, CORRECTIONS, FORMATS, GRAPH, NAVIGATION, PIPELINE, STUDY];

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
