import { ConfigurationTarget, workspace } from "vscode";

/** Changes a setting where the change takes effect: in the workspace if that has a value, otherwise for the user. */
export async function changeSetting(name: string, value: unknown): Promise<void> {
  const settings = workspace.getConfiguration();
  const inWorkspace = settings.inspect(name)?.workspaceValue !== undefined;
  await settings.update(name, value, inWorkspace ? ConfigurationTarget.Workspace : ConfigurationTarget.Global);
}
