/** Chooses among the bearers of a name, in each literature that the text may belong to. */
import type { Bearer, Bearers } from "./bearers";
import type { Entity } from "./catalogue";
import type { Context, Occurrence } from "./context";
import { cuesOf, generalCues } from "./cues";
import { ANY_ENTITY, type LinkWeights, weigh } from "./link-weights";
import { EPIC, type Literature, LITERATURES, literaturesOf } from "./literatures";
import type { Mention } from "./mention";
import { softmax } from "../softmax";

export interface Linker {
  bearers: Bearers;
  weights: LinkWeights;
}

/** A link is given only if it is likelier than all other bearers and an unknown namesake together. */
const LINK_THRESHOLD = 0.5;

export function linkOccurrence(
  linker: Linker,
  occurrence: Occurrence,
  context: Context,
): Pick<Mention, "entity" | "alternatives"> {
  const bearers = linker.bearers.get(occurrence.key);
  if (!bearers) return { alternatives: [] };
  const chances = bearers.map(() => 0);
  LITERATURES.forEach((literature, at) => {
    const share = context.literatures[at];
    if (share < 0.01) return;
    // Sörensen's index is complete for the epic. Anywhere else the name may be that of someone whom we lack.
    const scores =
      literature === EPIC
        ? [...scoreInEpic(linker, bearers, occurrence, context), -20]
        : [...bearers.map((bearer) => scoreElsewhere(bearer, occurrence, literature)), 0];
    const own = softmax(scores);
    for (let rank = 0; rank < chances.length; rank++) chances[rank] += share * own[rank];
  });
  const ranked = bearers.map(({ entity }, at) => ({ entity, chance: chances[at] })).sort((a, b) => b.chance - a.chance);
  const entity = ranked[0].chance > LINK_THRESHOLD ? ranked.shift()?.entity : undefined;
  return { entity, alternatives: ranked.map((each) => each.entity) };
}

function scoreInEpic(linker: Linker, bearers: Bearer[], occurrence: Occurrence, context: Context): number[] {
  const cues = bearers.length > 1 ? cuesOf(occurrence, context, linker.bearers) : undefined;
  return bearers.map((bearer) => {
    const { entity, share } = bearer;
    if (!entity.domains.includes(EPIC) || (occurrence.finding.type === "LOC" && !fitsType(entity, "LOC")))
      return -Infinity;
    if (!cues) return 0;
    const general = weigh(linker.weights, ANY_ENTITY, generalCues(bearer, occurrence, context));
    return Math.log(share) + weigh(linker.weights, entity.id, cues) + general;
  });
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

/** A people and its land share a name, and a river is also its goddess. */
function fitsType(entity: Entity, type: Entity["type"]): boolean {
  const types = [entity.type, type].sort().join();
  return entity.type === type || types === "LOC,ORG" || (types === "LOC,PER" && entity.gender === "f");
}
