import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";

export const ROOT = resolve(__dirname, "../..");

/** Starts the built command line. */
export function start(...args: string[]) {
  return spawn(process.execPath, [resolve(ROOT, "dist/cli.js"), ...args]);
}

export async function namadipa(...args: string[]) {
  const child = start(...args);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { stdout, stderr, status };
}

export function parseLines(jsonLines: string) {
  return jsonLines
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
