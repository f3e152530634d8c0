import { readFile } from "node:fs/promises";
import { bundledPath } from "../recognition/model-folder";

/** For a subject, the weight of each cue. A subject is an entity's id, a literature, or `ANY_ENTITY`. */
export type LinkWeights = Map<string, Map<string, number>>;

export const ANY_ENTITY = "*";

/** Each row of `linking.tsv` is a subject, then cues and weights in turn. */
export async function readLinkWeights(): Promise<LinkWeights> {
  const weights: LinkWeights = new Map();
  for (const row of (await readFile(bundledPath("models", "linking.tsv"), "utf8")).split("\n")) {
    const [subject, ...cells] = row.split("\t");
    const cues = new Map<string, number>();
    for (let at = 0; at < cells.length; at += 2) cues.set(cells[at], Number(cells[at + 1]));
    weights.set(subject, cues);
  }
  return weights;
}
