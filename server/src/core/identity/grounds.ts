/** Why a name was linked or left alone, for the reader. */
import { toIast } from "../text/transliterate";
import type { Entity } from "./catalogue";
import { displayName } from "./grouping";
import type { Ranked } from "./link";
import type { Precedents } from "./precedents";
import type { Question } from "./question";

/** A name that is about three times as common beside an entity as elsewhere is worth a mention. */
const TELLING_WEIGHT = 1;
const MOST_NAMED = 2;

export const TOO_FAINT = "it may be no name at all";

export function inLitanyOf({ name }: Entity): string {
  return `it stands in a litany of ${displayName(name)}`;
}

/** `byWork` says that the work as a whole has made the same choice. */
export function groundsOf(
  { cues }: Precedents,
  question: Question,
  ranking: readonly Ranked[],
  { entity, byWork }: { entity?: Entity; byWork: boolean },
): string[] {
  const chosen = ranking.find((each) => each.entity === entity);
  if (!chosen) return [entity ? "the name's other places in this work point to it" : whyNone(question, ranking)];

  const weights = cues(chosen.entity.id);
  const weightOf = (key: string): number => weights?.get(key) ?? 0;
  const usual = [...question.near.keys()]
    .filter((key) => weightOf(key) >= TELLING_WEIGHT)
    .sort((a, b) => weightOf(b) - weightOf(a));
  const company = [...new Set([...chosen.company.map(([key]) => key), ...usual])].slice(0, MOST_NAMED);
  const ownName = [...question.near.keys()].find((key) => chosen.bearer?.allNames().get(key)?.standard);

  const grounds = [
    chosen.byFather > 0 && `the text names the father, ${nameOf(question.fathers[0])}`,
    ownName && `${nameOf(ownName)} is named nearby`,
    company.length > 0 && `it stands near ${company.map(nameOf).join(" and ")}`,
    isUsual(chosen, ranking) && "this is what the name mostly means in such texts",
  ].filter((ground) => typeof ground === "string");
  if (grounds.length > 0) return grounds;
  return [byWork ? "it fits the name's places in this work best" : "it fits this passage best"];
}

function whyNone({ clues: [{ introduced, father }] }: Question, [first, second]: readonly Ranked[]): string {
  if (introduced) return "the text introduces someone by this name";
  if (second && first.chance + second.chance > 1 / 2) return "the text fits more than one of them";
  return father ? "none of them is known to have this father" : "too little in the text points to any of them";
}

function isUsual(chosen: Ranked, ranking: readonly Ranked[]): boolean {
  const useOf = ({ usesHere, bearer }: Ranked): number => usesHere + (bearer?.count ? bearer.share : 0);
  return useOf(chosen) > 1 / 2 && ranking.every((other) => useOf(other) <= useOf(chosen));
}

function nameOf(key: string): string {
  return displayName(toIast(key).replace(/(?<=[mv])ant$/, "at"));
}
