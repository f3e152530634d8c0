import { bundledPath } from "../../support/bundled-path";
import { readBundledTable } from "../recognition/model-folder";
import type { Cue } from "./cues";
import type { LiteratureWeights } from "./literatures";

export interface LinkWeights {
  literatures: LiteratureWeights;
  /** For a subject, the weight of each cue. A subject is an entity's id, `ANY_ENTITY` or one of `wording.ts`. */
  cues: (subject: string) => Map<string, number> | undefined;
}

export const ANY_ENTITY = "*";

/**
 * Each row of `literatures.tsv` is a name and its weight in each literature. Each row of `linking.tsv` is a subject,
 * then cues and weights in turn.
 */
export async function readLinkWeights(): Promise<LinkWeights> {
  const [literatures, cues] = await Promise.all([
    readRows("literatures.tsv", (cells) => cells.map(Number)),
    readRows("linking.tsv", (cells) => inPairs(cells, Number)),
  ]);
  return { literatures, cues };
}

/** How strongly the cues speak for a subject, in log odds. */
export function weigh({ cues: subjects }: Pick<LinkWeights, "cues">, subject: string, cues: readonly Cue[]): number {
  const weights = subjects(subject);
  let sum = 0;
  for (let at = 0; weights && at < cues.length; at++) sum += cues[at][1] * (weights.get(cues[at][0]) ?? 0);
  return sum;
}

/** Finds a row by its first cell. The other cells are parsed when that row is first wanted. */
export async function readRows<Row>(
  name: string,
  parse: (cells: string[]) => Row,
): Promise<(key: string) => Row | undefined> {
  const text = await readBundledTable(bundledPath("models", name));
  const rows = new Map<string, string | Row>();
  for (const row of text.trimEnd().split("\n")) rows.set(row.slice(0, row.indexOf("\t")), row);
  return (key) => {
    const row = rows.get(key);
    return typeof row === "string" ? (rows.set(key, parse(row.split("\t").slice(1))).get(key) as Row) : row;
  };
}

/** Reads cells that are keys and values in turn. */
export function inPairs<Value>(cells: string[], parse: (cell: string) => Value): Map<string, Value> {
  const pairs = new Map<string, Value>();
  for (let at = 0; at < cells.length; at += 2) pairs.set(cells[at], parse(cells[at + 1]));
  return pairs;
}
