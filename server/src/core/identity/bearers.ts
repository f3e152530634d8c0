import { remembering } from "../../support/remembering";
import type { CatalogueEntity, CatalogueTable, Entity } from "./catalogue";

/** An entity under one of its names. */
export interface Bearer {
  entity: Entity;
  /** Whether that is its standard name. */
  standard: boolean;
  /** How often the Mahābhārata uses the name for it, and what share of the name's uses that is. */
  count: number;
  share: number;
  /** The same entity under each of its names, by their `stemKey`. */
  allNames(): Map<string, Bearer>;
}

/** The bearers of each name, by its `stemKey`. */
export type Bearers = Pick<ReadonlyMap<string, Bearer[]>, "get" | "has" | "keys">;

/** A bearer that the epic never mentions by a name is still possible there. */
const UNSEEN_COUNT = 0.1;

/** The bearers of a name are worked out when it is first asked for. */
export function indexBearers(catalogue: CatalogueTable): Bearers {
  const bearersOf: (key: string) => Bearer[] = remembering((key) => {
    const namesakes = catalogue.named(key).map((entity) => bearerOf(entity, key));
    const total = namesakes.reduce((sum, { count }) => sum + (count + UNSEEN_COUNT), 0);
    for (const bearer of namesakes) bearer.share = (bearer.count + UNSEEN_COUNT) / total;
    return namesakes;
  });
  const namesOf = remembering((id) => {
    const own = (key: string): Bearer => bearersOf(key).find(({ entity }) => entity.id === id)!;
    return new Map(catalogue.get(id)!.names.map(({ key }) => [key, own(key)]));
  });

  function bearerOf(entity: CatalogueEntity, key: string): Bearer {
    const spellings = entity.names.filter((name) => name.key === key);
    return {
      entity,
      standard: spellings.some(({ stem }) => stem === entity.name),
      count: spellings.reduce((sum, { count }) => sum + count, 0),
      share: 0,
      allNames: () => namesOf(entity.id),
    };
  }

  const { nameKeys } = catalogue;
  return {
    get: (key) => (nameKeys.has(key) ? bearersOf(key) : undefined),
    has: (key) => nameKeys.has(key),
    keys: () => nameKeys.keys(),
  };
}
