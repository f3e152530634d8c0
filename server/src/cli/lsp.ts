import { createRequire } from "node:module";
import type { Command } from "commander";
import { bundledPath } from "../support/bundled-path";

export function addLspCommand(program: Command): void {
  program
    .command("lsp")
    .description("run the language server on standard input and output, for Neovim, Emacs and other editors")
    .option("--stdio", "accepted for editors that pass it")
    .option("--clientProcessId <pid>", "exit when this process does")
    .action(() => {
      // The server's library reads its transport from the arguments. Its bundle is loaded apart, for this command only.
      process.argv.push("--stdio");
      createRequire(__filename)(bundledPath("dist", "server.js"));
    });
}
