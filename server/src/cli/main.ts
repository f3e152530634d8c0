#!/usr/bin/env node
import { Command } from "commander";
import { version } from "../../../package.json";
import { addAnalyzeCommand } from "./analyze";
import { addExportCommand } from "./export";
import { addGenerateCommands } from "./generate";
import { addLspCommand } from "./lsp";
import { addPipelineCommands } from "./pipeline";
import { addStatsCommand } from "./stats";
import { addTagCommand } from "./tag";
import { addCorrectionCommands } from "./corrections";
import { addGraphCommands } from "./graph";
import { addNamesCommands } from "./names";
import { addStudyCommands } from "./study";
import { addTransliterateCommands } from "./transliterate";
import { fail } from "./terminal";
import { addTrainingCommands } from "./training";

// A reader such as `head` may close the pipe once it has enough.
process.stdout.on("error", (error: NodeJS.ErrnoException) => (error.code === "EPIPE" ? process.exit() : fail(error)));
process.stderr.on("error", () => {});

const program = new Command("namadipa")
  .description("Finds the names of persons, places and organisations in Sanskrit text.")
  .version(version)
  .configureOutput({ outputError: (message) => fail(message.replace(/^error: /, "")) });

addTagCommand(program);
addExportCommand(program);
addAnalyzeCommand(program);
addGenerateCommands(program);
addPipelineCommands(program);
addStatsCommand(program);
addTrainingCommands(program);
addCorrectionCommands(program);
addGraphCommands(program);
addNamesCommands(program);
addStudyCommands(program);
addTransliterateCommands(program);
addLspCommand(program);

program.parseAsync().catch(fail);
