/**
 * Merchants and donees bear the names of gods and heroes, but our labels have few such. So some who have no article are
 * given a famous name, and the linker learns to know them by the words around it.
 */
import type { Bearers } from "../../server/src/core/identity/bearers";
import type { Analysis, Finding } from "../../server/src/core/recognition/recogniser";
import { toIast } from "../../server/src/core/text/transliterate";
import type { Random } from "../../server/src/pipeline/generation/random";
import { NO_ARTICLE } from "./labelled-works";
import type { LinkedName } from "./linked-works";

export interface AnalysedLine {
  text: string;
  analysis: Analysis;
  names?: LinkedName[];
}

/** The link of a borrowed name. */
export const BORROWED = "borrowed";

/** The share of the strangers that borrow one, and of those whom the text introduces with nāma. */
const SHARE = { any: 0.04, introduced: 1 };
/** In the Mahābhārata's verses. */
const FAMOUS = 10;

export type FamousNames = { lemma: string; isFeminine: boolean; standard: boolean }[];

export function famousNames(bearers: Bearers): FamousNames {
  return [...bearers.keys()].flatMap((key) => {
    const all = bearers.get(key)!;
    const famous = all.filter(({ entity, count }) => entity.dbpedia && entity.type === "PER" && count >= FAMOUS);
    const standard = all.some((each) => each.standard && each.entity.dbpedia);
    return famous.length > 0 ? { lemma: toIast(key), isFeminine: famous[0].entity.gender === "f", standard } : [];
  });
}

/** The same lines with only the borrowed names labelled, or nothing if no stranger has borrowed one. */
export function withBorrowedNames(
  lines: readonly AnalysedLine[],
  famous: FamousNames,
  random: Random,
): AnalysedLine[] | undefined {
  const borrowed = new Map<string | undefined, string>();
  for (const { lemma, introduced, inflection } of lines.flatMap(strangersIn)) {
    if (borrowed.has(lemma) || !random.chance(introduced ? SHARE.introduced : SHARE.any)) continue;
    // A hero is introduced by his own name, but never by an epithet.
    const fitting = famous.filter(
      ({ isFeminine, standard }) => isFeminine === (inflection?.gender === "f") && !(introduced && standard),
    );
    borrowed.set(lemma, random.pick(fitting).lemma);
  }
  if (borrowed.size === 0) return undefined;

  return lines.map((line) => {
    const own = strangersIn(line).filter(({ lemma }) => borrowed.has(lemma));
    if (!line.analysis.findings.some(({ lemma }) => borrowed.has(lemma))) return { ...line, names: undefined };
    const findings = line.analysis.findings.map((each) =>
      borrowed.has(each.lemma) ? { ...each, lemma: borrowed.get(each.lemma), guessed: false } : each,
    );
    const names = own.map(({ start, end }) => ({ start, end, link: BORROWED }));
    return { text: line.text, analysis: { words: line.analysis.words, findings }, names };
  });
}

function strangersIn({ analysis, names = [] }: AnalysedLine): Finding[] {
  const isAt = (finding: Finding, { start, end, link }: LinkedName): boolean =>
    link === NO_ARTICLE && Math.abs(start - finding.start) <= 1 && Math.abs(end - finding.end) <= 1;
  return analysis.findings.filter((finding) => finding.type === "PER" && names.some((name) => isAt(finding, name)));
}
