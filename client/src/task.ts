import { randomUUID } from "node:crypto";
import { ProgressLocation, window, workspace } from "vscode";
import {
  type LanguageClient,
  type RequestParam,
  type RequestType,
  WorkDoneProgress,
  type WorkDoneProgressParams,
} from "vscode-languageclient/node";
import { asText } from "./notice";

/** Sends a long request under a progress notice with a Cancel button. Undefined if the user cancelled it. */
export async function requestWithProgress<Params extends WorkDoneProgressParams, Result>(
  client: LanguageClient,
  title: string,
  type: RequestType<Params, Result, void>,
  params: NoInfer<Params>,
): Promise<Result | undefined> {
  const options = { location: ProgressLocation.Notification, title, cancellable: true };
  return window.withProgress(options, async (progress, token) => {
    const workDoneToken = randomUUID();
    let shown = 0;
    const listener = client.onProgress(WorkDoneProgress.type, workDoneToken, (update) => {
      if (update.kind !== "report") return;
      const { percentage = shown, message } = update;
      progress.report({ increment: percentage - shown, message: message && asText(workspace.asRelativePath(message)) });
      shown = percentage;
    });
    try {
      return await client.sendRequest(type, { ...params, workDoneToken } as RequestParam<Params>, token);
    } catch (error) {
      if (token.isCancellationRequested) return undefined;
      throw error;
    } finally {
      listener.dispose();
    }
  });
}
