import { type QuickPickItem, workspace } from "vscode";
import { listTrainedModels, type RunModel } from "../../../server/src/pipeline/stages/trained-models";
import { runFolder } from "./settings";
import { diskFolders } from "./workspace";

/** The models that the pipeline has trained in any folder of the workspace. */
export async function workspaceModels(): Promise<RunModel[]> {
  return (await Promise.all([...new Set(diskFolders().map(runFolder))].map(listTrainedModels))).flat();
}

export function describeModel({ name, folder, base, made, evaluation }: RunModel): QuickPickItem {
  const facts = [
    `From ${base}`,
    made.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
    evaluation && `F1 ${evaluation.f1.toFixed(2)} on its validation sentences`,
    diskFolders().length > 1 && workspace.asRelativePath(folder),
  ];
  return { label: name, detail: facts.filter(Boolean).join(" · ") };
}
