import { setTimeout } from "node:timers/promises";
import { commands, ConfigurationTarget, extensions, Range, type TextEditor, Uri, window, workspace } from "vscode";
import type { Api } from "../../../client/src/extension";

export const extension = extensions.getExtension<Api>("namadipa.namadipa")!;

export const fileIn = (name: string) => Uri.joinPath(workspace.workspaceFolders![0].uri, name);
export const readFile = async (name: string) => new TextDecoder().decode(await workspace.fs.readFile(fileIn(name)));
export const writeFile = (name: string, text: string) => workspace.fs.writeFile(fileIn(name), Buffer.from(text));

export async function openFile(name: string, text?: string) {
  await extension.activate();
  if (text !== undefined) await writeFile(name, text);
  return window.showTextDocument(fileIn(name), { preview: false });
}

export function append(editor: TextEditor, text: string) {
  return editor.edit((edit) => edit.insert(editor.document.positionAt(editor.document.getText().length), text));
}

/** The decorated names, each as `text|TYPE`. */
export function namesIn(editor: TextEditor) {
  return extension.exports.shownNames(editor).map(({ range: { start, end }, type }) => {
    return `${editor.document.getText(new Range(start.line, start.character, end.line, end.character))}|${type}`;
  });
}

export function configure(key: string, value: unknown) {
  return workspace.getConfiguration("namadipa").update(key, value, ConfigurationTarget.Workspace);
}

export async function closeEditors() {
  while (window.activeTextEditor) await commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
}

/** Repeats an assertion until it holds. */
export async function eventually(assertion: () => unknown) {
  for (const deadline = Date.now() + 45_000; ; await setTimeout(50)) {
    try {
      return await assertion();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
