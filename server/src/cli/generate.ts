import type { Command } from "commander";

export function addGenerateCommands(program: Command): void {
  void program;
}
