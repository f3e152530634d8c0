/** Who and what appears in a work: for each stem, what all its places together say about it. */
import { isDeepStrictEqual } from "node:util";
import { listIn } from "../../support/groups";
import { CASES } from "../grammar/declension";
import { classOf, NAME_CLASSES, type NameClass } from "../recognition/classes";
import type { NameType } from "../text/name-types";
import type { Clues } from "./clues";
import type { KeyedFinding } from "./context";
import type { LinkSettings } from "./literatures";

/** What one place tells the cast. It is plain data, so that the index can keep it for a passage that it will not read again. */
export type Sighting = [
  role: string,
  lemma: string,
  thousandths: number,
  NameClass,
  inCase: number,
  introduced: 0 | 1,
  networkTenths: number,
  /** Left out for a finding that is very faint, or has a stronger rival. */
  clues?: Clues,
];

/**
 * The figures are coarse on purpose. An edit then seldom changes a role, and so seldom changes a mention in another
 * part of the work.
 */
export interface Role {
  /** The binary digits of the number of its places, and of the number of those where it is surely a name. */
  places: number;
  surePlaces: number;
  /** In tenths. */
  meanConfidence: number;
  bestConfidence: number;
  /** In how many cases it may be a name. */
  cases: number;
  /**
   * In tenths, by the network alone: the mean, and the best where the text says that it is a name or has it speak. The
   * ranker doubts a common word even there, since it is no name in other works.
   */
  meanByNetwork: number;
  introduced: number;
  /** Its likeliest class with that one's share in tenths, and its likeliest stem. */
  nameClass: NameClass;
  classShare: number;
  lemma: string;
  /** Those who bear the name in this work, the most often named first. `castOf` leaves them to `identify`. */
  namesakes?: Namesake[];
  /** Which of them is meant at a place, by the id of its `Clues`. Any other place means the first of its type. */
  meant?: Record<string, number | undefined>;
}

/** One person, place or group of a work, under one name. */
export interface Namesake {
  type: NameType;
  /** The id of the catalogue's entity that the work as a whole takes it for. */
  entity?: string;
  /** What tells it from the others of its type, if there are any: for a `referentKey`, and for the reader. */
  key?: string;
  qualifier?: string;
}

/** It can be stored as JSON. */
export interface Cast {
  /** The binary digits of the number of the work's passages. */
  size: number;
  /** By the `role` of a `KeyedFinding`. */
  roles: Record<string, Role | undefined>;
  /** Those that its links were made by. */
  settings?: LinkSettings;
}

/** While a long work is still being read, each place speaks for itself. */
export const NO_CAST: Cast = { size: 1, roles: {} };

const SURE = 800;
const POSSIBLE = 50;

export function sightingOf(keyed: KeyedFinding, clues?: Clues): Sighting {
  const { lemma = "", confidence, networkConfidence = confidence, inflection, introduced, speaks } = keyed.finding;
  const inCase = CASES.findIndex((each) => each === inflection?.case);
  const thousandths = Math.round(1000 * confidence);
  return [
    keyed.role,
    lemma,
    thousandths,
    classOf(keyed.finding),
    inCase,
    introduced || speaks ? 1 : 0,
    Math.round(10 * networkConfidence),
    clues,
  ];
}

/** Takes the sightings of each passage of the main text. Their order makes no difference. */
export function castOf(passages: readonly (readonly Sighting[])[]): Cast {
  const byRole = new Map<string, Sighting[]>();
  for (const sightings of passages) {
    for (const sighting of sightings) {
      const [key] = sighting;
      listIn(byRole, key).push(sighting);
    }
  }
  const roles: Cast["roles"] = {};
  for (const [key, sightings] of byRole) roles[key] = roleOf(sightings);
  return { size: binaryDigits(passages.length), roles };
}

export function roleOf(sightings: readonly Sighting[]): Role {
  const classes = NAME_CLASSES.map(() => 0);
  const lemmas = new Map<string, number>();
  const cases = new Set<number>();
  let [sum, best, sure, byNetwork, introduced] = [0, 0, 0, 0, 0];
  for (const [, lemma, thousandths, nameClass, inCase, isIntroduced, networkTenths] of sightings) {
    sum += thousandths;
    best = Math.max(best, thousandths);
    if (thousandths >= SURE) sure++;
    if (thousandths >= POSSIBLE && inCase >= 0) cases.add(inCase);
    byNetwork += networkTenths;
    if (isIntroduced) introduced = Math.max(introduced, networkTenths);
    classes[NAME_CLASSES.indexOf(nameClass)] += thousandths + 1;
    // A compound member does not show how its stem ends.
    lemmas.set(lemma, (lemmas.get(lemma) ?? 0) + (inCase >= 0 ? thousandths + 1 : 1));
  }
  const most = Math.max(...classes);
  return {
    places: binaryDigits(sightings.length),
    surePlaces: binaryDigits(sure),
    meanConfidence: Math.round(sum / sightings.length / 100),
    bestConfidence: Math.round(best / 100),
    cases: cases.size,
    meanByNetwork: Math.round(byNetwork / sightings.length),
    introduced,
    nameClass: NAME_CLASSES[classes.indexOf(most)],
    classShare: Math.round((10 * most) / (sum + sightings.length)),
    lemma: [...lemmas].sort(([one, a], [other, b]) => b - a || (one < other ? -1 : 1))[0][0],
  };
}

/** The roles whose mentions have to be judged again. */
export function changedRoles(before: Cast, after: Cast): Set<string> {
  const keys = [...Object.keys(before.roles), ...Object.keys(after.roles)];
  const isSame = (key: string): boolean => isDeepStrictEqual(before.roles[key], after.roles[key]);
  const isAlike = before.size === after.size && isDeepStrictEqual(before.settings, after.settings);
  return new Set(isAlike ? keys.filter((key) => !isSame(key)) : keys);
}

/** A passage keeps its own class only if it is surer of that than the work is of another. */
export function yieldsTo({ nameClass, classShare }: Role, own: NameClass, typeShare = 1): boolean {
  return nameClass !== own && classShare / 10 > typeShare;
}

function binaryDigits(count: number): number {
  return 32 - Math.clz32(count);
}
