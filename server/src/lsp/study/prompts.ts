import { join } from "node:path";
import * as z from "zod";
import { PROMPT_FOLDER, PROMPT_LANGUAGES, type PromptChoice } from "../../study/prompts";
import type { Session } from "../session";

/** Edited prompts are those of the first workspace folder. */
export function promptChoice({ folders: [root] }: Session, language: unknown = "en"): PromptChoice {
  const parsed = z.enum(PROMPT_LANGUAGES).safeParse(language);
  if (!parsed.success) throw new Error("The setting namadipa.llm.promptLanguage is wrong: it must be en or sa.");
  return { language: parsed.data, folder: root && join(root, PROMPT_FOLDER) };
}
