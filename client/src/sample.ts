import { commands, type TextDocument, Uri, window, workspace } from "vscode";
import type { Command, Context, Feature } from "./context";

/** The sample, and the buttons of the walkthrough. Pressing one of those leaves no text active. */
export const SAMPLE: Feature = {
  commands: {
    "namadipa.openSample": openSample,
    "namadipa.reviewSample": onSample("namadipa.reviewUncertainNames"),
    "namadipa.exportSample": onSample("namadipa.exportCorpus"),
  },
};

let copy: TextDocument | undefined;

/** Opens a copy, so that trying things out leaves the installed sample as it is. It does not cover the walkthrough. */
async function openSample({ extension }: Context): Promise<void> {
  const isPageActive = window.tabGroups.activeTabGroup.activeTab && !window.activeTextEditor;
  if (isPageActive) await commands.executeCommand("workbench.action.focusSecondEditorGroup");
  if (!copy || copy.isClosed) {
    const sample = await workspace.fs.readFile(Uri.joinPath(extension.extensionUri, "samples", "sample.txt"));
    copy = await workspace.openTextDocument({ language: "sanskrit", content: new TextDecoder().decode(sample) });
  }
  await window.showTextDocument(copy);
}

function onSample(command: string): Command {
  return async (context) => {
    await openSample(context);
    return commands.executeCommand(command);
  };
}
