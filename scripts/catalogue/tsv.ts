import { readFileSync, renameSync, writeFileSync } from "node:fs";

/** The cells of each row after the header. No table here quotes its cells. */
export function readRows(path: string): string[][] {
  const lines = readFileSync(path, "utf8").normalize("NFC").split(/\r?\n/);
  return lines.slice(1).flatMap((line) => (line ? [line.split("\t")] : []));
}

export function writeRows(path: string, rows: string[][]): void {
  writeFileSync(`${path}.tmp`, rows.map((cells) => `${cells.join("\t")}\n`).join(""));
  renameSync(`${path}.tmp`, path);
}
