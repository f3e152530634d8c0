import type { Command } from "commander";

export function addTransliterateCommands(_program: Command): void {}
