import type { Command } from "commander";
import { ALL_PROMPTS } from "../study/all-prompts";
import { editablePrompt, PROMPT_FOLDER, PROMPT_LANGUAGES } from "../study/prompts";
import { addAskCommand } from "./ask";
import { promptFolder } from "./llm-options";
import { addSearchCommands } from "./search";
import { print } from "./terminal";
import { addTranslateCommand } from "./translate";

export function addStudyCommands(program: Command): void {
  addSearchCommands(program);
  addAskCommand(program);
  addTranslateCommand(program);
  program
    .command("prompts")
    .description("write the LLM's prompts as files for you to edit, and print their paths; edited ones are kept")
    .option("--out <folder>", `where they go (default: ${PROMPT_FOLDER})`)
    .action(async ({ out = promptFolder() }: { out?: string }) => {
      for (const prompt of ALL_PROMPTS) {
        for (const language of PROMPT_LANGUAGES) print(`${await editablePrompt(prompt, language, out)}\n`);
      }
    });
}
