import { appendFileSync, existsSync } from "node:fs";
import { readFile, truncate } from "node:fs/promises";
import type { z } from "zod";
import { parseRecords } from "./records";

/** A JSON Lines file that only grows, for answers that were slow or costly to get. */
export interface Journal<T> {
  /** What it held when it was opened. */
  records: T[];
  append: (record: T) => void;
}

/** Opens a journal for the one process that holds the run folder. A line torn by a kill is cut off. */
export async function openJournal<T>(path: string, schema: z.ZodType<T>): Promise<Journal<T>> {
  const bytes = existsSync(path) ? await readFile(path) : Buffer.alloc(0);
  const whole = bytes.lastIndexOf("\n") + 1;
  const records = parseRecords(bytes.subarray(0, whole), schema, path);
  if (whole < bytes.length) await truncate(path, whole);
  // Synchronous, so that lines never mingle and none is still on its way when a request counts as done.
  return { records, append: (record) => appendFileSync(path, JSON.stringify(record) + "\n") };
}
