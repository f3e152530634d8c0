import type { Command } from "commander";

export function addNamesCommands(_program: Command): void {}
