import { appendFileSync, existsSync } from "node:fs";
import { readFile, truncate } from "node:fs/promises";
import type { z } from "zod";

/** A JSON Lines file that only grows, for answers that were slow or costly to get. */
export interface Journal<T> {
  /** What it held when it was opened. */
  records: T[];
  append: (record: T) => void;
}

/** Opens a journal for the one process that holds the run folder. A line torn by a kill is cut off. */
export async function openJournal<T>(path: string, schema: z.ZodType<T>): Promise<Journal<T>> {
  const records: T[] = [];
  if (existsSync(path)) {
    const bytes = await readFile(path);
    let start = 0;
    for (let end, line = 1; (end = bytes.indexOf("\n", start)) >= 0; start = end + 1, line++) {
      const text = bytes.toString("utf8", start, end).trim();
      try {
        if (text) records.push(schema.parse(JSON.parse(text)));
      } catch (cause) {
        throw new Error(`Line ${line} of ${path} is damaged, or from a newer Nāmadīpa. Delete that line to go on.`, {
          cause,
        });
      }
    }
    if (start < bytes.length) await truncate(path, start);
  }
  // Synchronous, so that lines never mingle and none is still on its way when a request counts as done.
  return { records, append: (record) => appendFileSync(path, JSON.stringify(record) + "\n") };
}
