import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { toSounds } from "../../server/src/core/text/transliterate";
import { bundledPath } from "../../server/src/support/bundled-path";

/** The rows of one of the repository's tab-separated tables, by their header. */
export function readTable(...path: string[]): Record<string, string>[] {
  return parse(readFileSync(bundledPath(...path)), {
    delimiter: "\t",
    columns: true,
    quote: false,
    relax_column_count: true,
  });
}

export function readLabels(name: string): Record<string, string>[] {
  return readTable("scripts", "model", "labels", name);
}

/** The sounds of the stems in one of our model-written lists. Each line is a heading, a colon and stems. */
export function readStems(name: string): string[] {
  const text = readFileSync(bundledPath("scripts", "model", "labels", "known", `${name}.txt`), "utf8");
  return [...new Set(text.replace(/^.*:/gm, "").trim().split(/\s+/))].map(toSounds);
}
