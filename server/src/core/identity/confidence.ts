/** A model reads one passage at a time. Each finding is judged again here, by the work's cast and the passages around. */
import { bundledPath } from "../../support/bundled-path";
import { classOf, NAME_CLASSES, typedAs } from "../recognition/classes";
import { chanceOf, type Forest, inThousandths, predict, readForests } from "../recognition/forest";
import { REINSTALL } from "../recognition/model-folder";
import type { Finding } from "../recognition/recogniser";
import { areRivals } from "../recognition/rivals";
import { type Cast, type Role, roleOf, sightingOf, yieldsTo } from "./cast";
import { type Context, ENOUGH_PASSAGES, type KeyedFinding, strengthOf } from "./context";
import { LITERATURES } from "./literatures";

/** A finding with the type and stem that the work gives it, and the values of `CAST_FEATURES`. */
export interface Casting {
  finding: Finding;
  values: number[];
}

interface Subject {
  finding: Finding;
  role: Role;
  cast: Cast;
  company: Company;
  /** Whether the work has overruled the passage's type. */
  isRetyped: boolean;
}

const FEATURE_OF: Record<string, (subject: Subject) => number | boolean> = {
  confidence: ({ finding }) => finding.confidence,
  networkConfidence: ({ finding }) => finding.networkConfidence ?? finding.confidence,
  introducedHere: ({ finding }) => finding.introduced ?? false,
  typeShare: ({ finding }) => finding.typeShare ?? 1,
  epicConfidence: ({ finding }) => finding.epicConfidence ?? finding.confidence,
  class: ({ finding }) => NAME_CLASSES.indexOf(classOf(finding)),
  isRetyped: ({ isRetyped }) => isRetyped,
  guessed: ({ finding }) => finding.guessed ?? false,
  plural: ({ finding }) => finding.inflection?.number === "pl",
  member: ({ finding }) => finding.inflection?.case === "compound",
  nominative: ({ finding }) => finding.inflection?.case === "nom",
  vocative: ({ finding }) => finding.inflection?.case === "voc",
  follows: ({ finding }) => finding.follows ?? false,

  places: ({ role }) => role.places,
  rarity: ({ role, cast }) => cast.size - role.places,
  surePlaces: ({ role }) => role.surePlaces,
  sureShare: ({ role }) => role.surePlaces - role.places,
  meanConfidence: ({ role }) => role.meanConfidence,
  bestConfidence: ({ role }) => role.bestConfidence,
  meanByNetwork: ({ role }) => role.meanByNetwork,
  cases: ({ role }) => role.cases,
  introduced: ({ role }) => role.introduced,
  classShare: ({ role, finding }) => (role.nameClass === classOf(finding) ? role.classShare : -role.classShare),

  surestNearby: ({ company }) => company.surestNearby,
  rival: ({ company }) => company.rival,
  namesBeside: ({ company }) => company.namesBeside,
  namesNear: ({ company }) => company.namesNear,
  epithetsNear: ({ company }) => company.epithetsNear,
};

/** What the passages around are like. These are the same for all the findings of a passage. */
const SETTING_OF: Record<string, (context: Context) => number> = {
  listing: ({ listing }) => listing,
  wording: ({ wording }) => wording,
  // A few lines say little about their literature. Past that, length must not count: our epic chapters are all short.
  passagesAround: ({ passages }) => Math.min(passages, ENOUGH_PASSAGES),
  ...Object.fromEntries(LITERATURES.map((name, at) => [name, ({ literatures }: Context) => literatures[at]])),
};

export const SETTING_FEATURES = Object.keys(SETTING_OF);
export const CAST_FEATURES = [...Object.keys(FEATURE_OF), ...SETTING_FEATURES];
const FEATURES = Object.values(FEATURE_OF);
const SETTINGS = Object.values(SETTING_OF);

/**
 * Sörensen's index settles what counts as a name in the Mahābhārata, and takes in more epithets than we do elsewhere. So
 * `name` and `epicName` judge a finding by either conventions, and `epic` says how likely the text is to be the epic.
 */
export type CastForests = Record<"name" | "epicName" | "epic", Forest>;

export async function readCastForests(): Promise<CastForests> {
  const path = bundledPath("models", "cast.json");
  return readForests<keyof CastForests>(path, CAST_FEATURES).catch((cause) => {
    throw new Error(`${path} is missing or damaged. ${REINSTALL}`, { cause });
  });
}

/** How likely a passage is to be from the Mahābhārata. It has at least one casting. */
export function chanceOfEpic(forests: CastForests, [{ values }]: readonly Casting[]): number {
  return chanceOf(predict(forests.epic, values)[0]);
}

export function judge(
  forests: CastForests,
  castings: readonly Casting[],
  inEpic: number,
  { listing }: Context,
): Finding[] {
  // Our own labels leave a litany's epithets open, so any litany is read as the epic's are.
  const epic = listing + (1 - listing) * inEpic;
  return castings.map(({ finding, values }) => {
    const by = (forest: Forest, share: number): number =>
      share < NEGLIGIBLE_SHARE ? 0 : share * chanceOf(predict(forest, values)[0]);
    return { ...finding, confidence: inThousandths(by(forests.epicName, epic) + by(forests.name, 1 - epic)) };
  });
}

const NEGLIGIBLE_SHARE = 0.002;

/** Takes all the findings of a passage, rivals included. */
export function castingsOf(passage: readonly KeyedFinding[], cast: Cast, context: Context): Casting[] {
  const setting = SETTINGS.map((of) => of(context));
  return passage.map((keyed) => {
    const role = cast.roles[keyed.role] ?? roleOf([sightingOf(keyed)]);
    const isRetyped = yieldsTo(role, classOf(keyed.finding), keyed.finding.typeShare);
    const finding = { ...keyed.finding, lemma: role.lemma };
    if (isRetyped) Object.assign(finding, typedAs(role.nameClass));
    const subject = { finding, role, cast, company: companyOf(keyed, passage, context), isRetyped };
    return { finding, values: FEATURES.map((of) => Number(of(subject))).concat(setting) };
  });
}

interface Company {
  /** The highest confidence of the same stem in the passages around, and of a finding on the same letters. */
  surestNearby: number;
  rival: number;
  /** The summed confidences of the passage's other names, and of those within `NEAR_PASSAGES`. */
  namesBeside: number;
  namesNear: number;
  /** How much more the epic's conventions would mark there. */
  epithetsNear: number;
}

const NEAR_PASSAGES = 3;

function companyOf(own: KeyedFinding, passage: readonly KeyedFinding[], context: Context): Company {
  const company = { surestNearby: 0, rival: 0, namesBeside: 0, namesNear: 0, epithetsNear: 0 };
  for (const { finding } of passage) {
    if (finding !== own.finding && areRivals(finding, own.finding))
      company.rival = Math.max(company.rival, strengthOf(finding));
  }
  for (const { finding, role, passage: number } of context.around) {
    if (finding === own.finding) continue;
    const distance = Math.abs(number - context.passage);
    if (role === own.role) company.surestNearby = Math.max(company.surestNearby, finding.confidence);
    if (distance === 0) company.namesBeside += finding.confidence;
    if (distance > NEAR_PASSAGES) continue;
    company.namesNear += finding.confidence;
    company.epithetsNear += strengthOf(finding) - finding.confidence;
  }
  return company;
}
