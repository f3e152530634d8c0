import { parse } from "csv-parse/sync";
import { readText } from "../files";

/** The rows of a tab-separated file, by the names in its first line. A quotation mark in it is text. */
export async function readTable(path: string, required: readonly string[]): Promise<Record<string, string>[]> {
  const [header = [], ...rows] = parse(await readText(path), {
    delimiter: "\t",
    record_delimiter: ["\r\n", "\n", "\r"],
    quote: false,
    relax_column_count: true,
    skip_records_with_empty_values: true,
  });
  // A required name is known in any letter case.
  const columns = header.map(
    (name) => required.find((each) => each.toLowerCase() === name.trim().toLowerCase()) ?? name.trim(),
  );
  const missing = required.find((name) => !columns.includes(name));
  if (missing) {
    throw new Error(
      `${path} has no column ${missing}. Its first line must name ${required.join(", ")}, parted by tabs.`,
    );
  }
  return rows.map((row) => Object.fromEntries(columns.map((name, at) => [name, row[at]?.trim() ?? ""])));
}
