import type { Command } from "commander";

export function addCorrectionCommands(_program: Command): void {}
