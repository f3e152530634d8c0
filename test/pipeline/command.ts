import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { parseLines, ROOT } from "../cli/namadipa";

const CLI = resolve(ROOT, "dist/cli.js");

/** Starts the built command line. `ended` gives its status, its JSON Lines and its standard error. */
export function startCommand(args: string[], env = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { env: { ...process.env, ...env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  const ended = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]).then(
    ([[status], stdout, stderr]) => ({ status, lines: parseLines(stdout), stderr }),
  );
  return { child, ended };
}

export const runCommand = (args: string[], env = {}) => startCommand(args, env).ended;

export const readLines = (path: string) => parseLines(readFileSync(path, "utf8"));
