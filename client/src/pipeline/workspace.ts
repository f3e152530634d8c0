import { commands, type Uri, window, workspace } from "vscode";

/** Whether the workspace is trusted. If not, says that `work` waits for that. */
export function checkTrust(work: string): boolean {
  if (workspace.isTrusted) return true;
  void window
    .showWarningMessage(`${work} needs a trusted workspace, and this one is in Restricted Mode.`, "Manage Trust")
    .then((chosen) => chosen && commands.executeCommand("workbench.trust.manage"));
  return false;
}

/** The workspace's folders that a process can write to. */
export function diskFolders(): Uri[] {
  return (workspace.workspaceFolders ?? []).map(({ uri }) => uri).filter(({ scheme }) => scheme === "file");
}

/** The folder whose settings a run follows and in which it keeps its files: that of `file`, or the user's choice. */
export async function chooseRoot(file?: Uri): Promise<Uri | undefined> {
  const folders = diskFolders();
  if (folders.length === 0) throw new Error("Open a folder on a disk first. The pipeline keeps its files there.");
  const own = file && workspace.getWorkspaceFolder(file)?.uri;
  if (own || folders.length === 1) return own ?? folders[0];
  const items = folders.map((uri) => ({
    uri,
    label: workspace.getWorkspaceFolder(uri)!.name,
    description: uri.fsPath,
  }));
  return (await window.showQuickPick(items, { placeHolder: "The folder that keeps the pipeline's files" }))?.uri;
}
