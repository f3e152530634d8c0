import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { bundledPath } from "../../server/src/recognition/model-folder";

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
