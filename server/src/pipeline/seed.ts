import type { Entity } from "../entities/catalogue";
import type { Gender } from "../grammar/declension";

/** A name from which sentences are made. */
export interface Seed {
  /** An IAST stem, its words separated by spaces. */
  name: string;
  type: "PER" | "LOC" | "ORG";
  /** Guessed from the stem if missing. */
  gender?: Gender;
  /** Whether the name is used in the plural, as those of peoples and dynasties are. */
  plural?: boolean;
  period: "classical" | "modern";
  /** The IRI or the catalogue id that it comes from. */
  source?: string;
}

/** The standard name of each person, place and organisation of the catalogue, once. */
export function catalogueSeeds(entities: readonly Entity[]): Seed[] {
  const seeds = new Map<string, Seed>();
  for (const { id, name, type, gender, domains } of entities) {
    if (type === "MISC") continue;
    const period = domains.every((domain) => domain === "modern" || domain === "global") ? "modern" : "classical";
    const plural = type === "ORG" && period === "classical" && !INSTITUTION.test(name) ? true : undefined;
    const key = `${type} ${name}`;
    if (!seeds.has(key)) seeds.set(key, { name, type, gender, plural, period, source: id });
  }
  return [...seeds.values()];
}

/** A classical collective is a people or a school, named in the plural, unless its name says what it is. */
const INSTITUTION =
  /(vaṃśa|kula|sa[ṃṅ]gha|vihāra|maṭha|pīṭha|sa[ṃm]pradāya|sāmrājya|rājya|gaccha|yāna|vāda|ālaya|[āī])$/;
