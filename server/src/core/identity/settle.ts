/** From the analysis of a passage to what it tells the cast, and from there to the findings that the whole work leaves it. */
import type { Analysis, Finding, Recogniser } from "../recognition/recogniser";
import { strongestOf, withoutRivals } from "../recognition/rivals";
import type { Scheme } from "../text/schemes";
import type { Bearers } from "./bearers";
import { type Cast, type Sighting, sightingOf } from "./cast";
import { type Clues, cluesOf } from "./clues";
import { type CastForests, castingsOf, chanceOfEpic, judge } from "./confidence";
import { type Context, type KeyedFinding, keyFinding, strengthOf } from "./context";
import { typedAsInEpic } from "./epic-link";
import type { LinkWeights } from "./link-weights";
import { epicWording } from "./wording";

export interface Proposed extends KeyedFinding {
  clues: Clues;
}

export type SettledName = Pick<Proposed, "finding" | "role" | "clues">;

/** The findings of a passage, without overlaps, and how likely it is to be from the Mahābhārata. */
export interface Settled {
  names: SettledName[];
  inEpic: number;
}

/** A fainter finding seldom becomes a mention, and would only blur who is who. */
const FAINTEST_PLACE = 0.15;

export function proposedBy(analysis: Analysis, text: string, scheme: Scheme, weights: LinkWeights): Proposed[] {
  if (analysis.findings.length === 0) return [];
  const wording = epicWording(weights, text, scheme);
  const keyed = analysis.findings.map((finding) => keyFinding(finding, wording));
  const clues = cluesOf(text, analysis.words, keyed);
  return keyed.map(({ finding, key, typed, role }, at) => ({ finding, key, typed, role, wording, clues: clues[at] }));
}

export function sightingsOf(proposed: readonly Proposed[]): Sighting[] {
  const strongest = strongestOf(proposed, strengthOf);
  return proposed.map((each) => {
    const isPlace = strongest.includes(each) && strengthOf(each.finding) >= FAINTEST_PLACE;
    return sightingOf(each, isPlace ? each.clues : undefined);
  });
}

/** Takes at least one finding. */
export function settle(
  { forests, bearers, kind }: { forests: CastForests; bearers: Bearers; kind: Recogniser["kind"] },
  proposed: readonly Proposed[],
  cast: Cast,
  context: Context,
): Settled {
  const castings = castingsOf(proposed, cast, context);
  const inEpic = chanceOfEpic(forests, castings);
  // The trees were learnt from a letter model's doubts, and say nothing of a transformer's.
  if (kind !== "letters") return { names: [...proposed], inEpic };

  const names = withoutRivals(judge(forests, castings, inEpic, context)).map((judged) => {
    const { role, clues } = proposed.find(({ finding }) => hasSameSounds(finding, judged))!;
    const finding = inEpic > 1 / 2 ? typedAsInEpic(judged, bearers) : judged;
    return { finding, role, clues: { ...clues, key: keyFinding(finding).key, type: finding.type } };
  });
  return { names, inEpic };
}

function hasSameSounds(one: Finding, other: Finding): boolean {
  return one.firstSound === other.firstSound && one.lastSound === other.lastSound;
}
