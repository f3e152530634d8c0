import type { Command } from "commander";

export function addTrainingCommands(program: Command): void {
  void program;
}
