import { bundledPath, readBundledTable } from "../recognition/model-folder";
import type { Cue } from "./cues";
import type { LiteratureWeights } from "./literatures";

export interface LinkWeights {
  literatures: LiteratureWeights;
  /** For a subject, the weight of each cue. A subject is an entity's id or one of the three below. */
  cues: Map<string, Map<string, number>>;
}

export const ANY_ENTITY = "*";
/** The two things that a doubtful stretch of the epic can be. */
export const A_NAME = "name";
export const NO_NAME = "word";

/**
 * Each row of `literatures.tsv` is a name and its weight in each literature. Each row of `linking.tsv` is a subject,
 * then cues and weights in turn.
 */
export async function readLinkWeights(): Promise<LinkWeights> {
  const [literatures, subjects] = await Promise.all([readRows("literatures.tsv"), readRows("linking.tsv")]);
  const weights: LinkWeights = { literatures: new Map(), cues: new Map() };
  for (const [name, ...cells] of literatures) weights.literatures.set(name, cells.map(Number));
  for (const cells of subjects) {
    const cues = new Map<string, number>();
    for (let at = 1; at < cells.length; at += 2) cues.set(cells[at], Number(cells[at + 1]));
    weights.cues.set(cells[0], cues);
  }
  return weights;
}

/** How strongly the cues speak for a subject, in log odds. */
export function weigh({ cues: subjects }: LinkWeights, subject: string, cues: readonly Cue[]): number {
  const weights = subjects.get(subject);
  return weights ? cues.reduce((sum, [cue, strength]) => sum + strength * (weights.get(cue) ?? 0), 0) : 0;
}

async function readRows(name: string): Promise<string[][]> {
  const text = await readBundledTable(bundledPath("models", name));
  return text
    .trimEnd()
    .split("\n")
    .map((row) => row.split("\t"));
}
