/** Chooses among the bearers of a name: first which literature the text belongs to, then who is meant there. */
import type { Bearer, Bearers } from "./bearers";
import type { Entity } from "./catalogue";
import { type Context, contextOf, cuesOf, type Occurrence } from "./cues";
import { ANY_ENTITY, type LinkWeights } from "./link-weights";
import type { Mention } from "./mention";

export interface Linker {
  bearers: Bearers;
  weights: LinkWeights;
}

export const EPIC = "mahabharata";
export const LITERATURES = [EPIC, "ramayana", "purana", "veda", "buddhist", "classical", "modern"] as const;
export type Literature = (typeof LITERATURES)[number];
/** A literature's weight for a name that its texts were not seen to have. */
export const ANY_OTHER_NAME = "?";

/** A link is given only if it is likelier than all other bearers and an unknown namesake together. */
const LINK_THRESHOLD = 0.5;

export function linkOccurrence(
  linker: Linker,
  occurrences: readonly Occurrence[],
  index: number,
): Pick<Mention, "entity" | "alternatives"> {
  const occurrence = occurrences[index];
  const bearers = linker.bearers.get(occurrence.key);
  if (!bearers) return { alternatives: [] };
  const context = contextOf(occurrences, index);
  const chances = bearers.map(() => 0);
  for (const [at, share] of softmax(
    LITERATURES.map((each) => literatureScore(linker.weights.get(each), context)),
  ).entries()) {
    if (share < 0.01) continue;
    const literature = LITERATURES[at];
    const cues = literature === EPIC && bearers.length > 1 ? cuesOf(occurrence, context) : [];
    const scores = bearers.map((bearer) =>
      literature === EPIC
        ? epicScore(linker, bearer, occurrence, context, cues)
        : scoreElsewhere(bearer, occurrence, literature),
    );
    // Sörensen's index is complete for the epic. Anywhere else the name may be that of someone whom we lack.
    softmax([...scores, literature === EPIC ? -20 : 0]).forEach((chance, rank) => (chances[rank] += share * chance));
  }
  const ranked = bearers.map(({ entity }, at) => ({ entity, chance: chances[at] })).sort((a, b) => b.chance - a.chance);
  const entity = ranked[0].chance > LINK_THRESHOLD ? ranked.shift()?.entity : undefined;
  return { entity, alternatives: ranked.map((each) => each.entity) };
}

function literatureScore(weights: Map<string, number> | undefined, { typed }: Context): number {
  let score = 0;
  for (const key of typed) score += weights?.get(key) ?? weights?.get(ANY_OTHER_NAME) ?? 0;
  // Names come in company, so twenty of them are not twenty independent witnesses.
  return score / typed.size ** 0.3;
}

function epicScore(
  linker: Linker,
  bearer: Bearer,
  occurrence: Occurrence,
  context: Context,
  cues: [string, number][],
): number {
  const { entity } = bearer;
  if (!entity.domains.includes(EPIC) || (occurrence.finding.type === "LOC" && !fitsType(entity, "LOC")))
    return -Infinity;
  const weigh = (subject: string, strengths: [string, number][]): number => {
    const weights = linker.weights.get(subject);
    return weights ? strengths.reduce((sum, [cue, strength]) => sum + strength * (weights.get(cue) ?? 0), 0) : 0;
  };
  if (cues.length === 0) return 0;
  return (
    Math.log(bearer.share) +
    weigh(bearer.entity.id, cues) +
    weigh(ANY_ENTITY, generalCues(linker.bearers, bearer, occurrence, context))
  );
}

/** The cues that mean the same for every entity, and so serve the rare ones too. */
export function generalCues(
  bearers: Bearers,
  bearer: Bearer,
  { key, finding }: Occurrence,
  { distances }: Context,
): [string, number][] {
  const { entity } = bearer;
  let [around, near] = [0, 0];
  for (const [other, distance] of distances) {
    const share = other === key ? 0 : (bearers.get(other)?.find((each) => each.entity === entity)?.share ?? 0);
    around = Math.max(around, share);
    near = Math.max(near, share / (1 + distance / 3));
  }
  return [
    ["share", Math.log(bearer.share) / 4],
    ["standard", Number(bearer.standard)],
    ["named around", around],
    ["named near", near],
    [`${entity.type} as ${finding.type}`, 1],
    [`${entity.gender ?? ""} as ${finding.inflection?.gender ?? ""}`, 1],
  ];
}

/** Log odds against an unknown namesake. Only a curated entity that belongs to the literature gets above zero. */
function scoreElsewhere(
  { entity, standard, count, share }: Bearer,
  { finding }: Occurrence,
  literature: Literature,
): number {
  if (!fitsType(entity, finding.type)) return -Infinity;
  // A page's title is evidence enough only if it is a whole name of several words.
  if (!entity.checked) return literature === "modern" && entity.dbpedia && entity.name.includes(" ") ? 1 : -3;
  const rank = literaturesOf(entity).indexOf(literature);
  if (rank < 0) return -3;
  // An epithet that the epic gave it once or twice fitted those passages only.
  const ownName = standard || count === 0 ? 0 : Math.min(0, Math.log(share * 2)) - Number(count < 3);
  return 2 + (rank === 0 ? 3 : 0) + (standard ? 2 : 0) + ownName;
}

/** Its home literature first. There is too little Jain or foreign text to tell these apart from their neighbours. */
export function literaturesOf({ domains }: Entity): Literature[] {
  return domains.map(
    (domain) => (domain === "jain" ? "classical" : domain === "global" ? "modern" : domain) as Literature,
  );
}

/** A people and its land share a name, and a river is also its goddess. */
function fitsType(entity: Entity, type: Entity["type"]): boolean {
  const types = [entity.type, type].sort().join();
  return entity.type === type || types === "LOC,ORG" || (types === "LOC,PER" && entity.gender === "f");
}

function softmax(scores: number[]): number[] {
  const highest = Math.max(...scores);
  const weights = scores.map((score) => Math.exp(score - highest));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}
