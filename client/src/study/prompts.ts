import { join } from "node:path";
import { Uri, window, workspace } from "vscode";
import { ALL_PROMPTS } from "../../../server/src/study/all-prompts";
import { editablePrompt, PROMPT_FOLDER, type PromptLanguage } from "../../../server/src/study/prompts";
import { LLM_SECTION } from "../llm/settings";

export function promptLanguage(): PromptLanguage {
  return workspace.getConfiguration(LLM_SECTION).get("promptLanguage") === "sa" ? "sa" : "en";
}

/** Opens the file of a prompt, in the language that is in use. */
export async function editPrompt(): Promise<void> {
  const root = workspace.workspaceFolders?.find(({ uri }) => uri.scheme === "file")?.uri.fsPath;
  if (!root) throw new Error("Edited prompts are kept with your texts. Open their folder first.");
  const language = promptLanguage();
  const items = ALL_PROMPTS.map((prompt) => ({
    prompt,
    label: prompt.title,
    description: [...prompt.fields, ...(prompt.optional ?? [])].map((field) => `{${field}}`).join(" "),
  }));
  const placeHolder = `The ${language === "sa" ? "Sanskrit" : "English"} prompt to edit. Deleting its file undoes your edits.`;
  const picked = await window.showQuickPick(items, { title: "Edit Prompt", placeHolder });
  if (!picked) return;
  await window.showTextDocument(Uri.file(await editablePrompt(picked.prompt, language, join(root, PROMPT_FOLDER))));
}
