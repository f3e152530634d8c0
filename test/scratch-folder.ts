import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** Writes files into a folder that lasts as long as the test, and gives a function from a name to its path there. */
export function scratchFolder(files: Record<string, string | Buffer> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "namadipa-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const pathOf = (name = "") => join(folder, name);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(pathOf(name)), { recursive: true });
    writeFileSync(pathOf(name), content);
  }
  return pathOf;
}
