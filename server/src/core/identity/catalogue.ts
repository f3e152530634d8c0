import { bundledPath } from "../../support/bundled-path";
import { remembering } from "../../support/remembering";
import { readBundledTable } from "../recognition/model-folder";
import type { NameType } from "../text/name-types";

export interface Entity {
  id: string;
  /** The standard name, as an IAST stem. */
  name: string;
  type: NameType;
  gender?: "m" | "f" | "n";
  /** Its names and epithets as IAST stems, with how often the Mahābhārata uses each for it. */
  names: { stem: string; count: number }[];
  /** The literatures in which a reader would expect this bearer of its names. */
  domains: string[];
  /** The full IRIs. */
  dbpedia?: string;
  wikipedia?: string;
  /** Whether the row was judged one by one, rather than derived from a label. */
  checked: boolean;
  description?: string;
  /** By `roughKey`: its parents, and all whom a printed index names with it. */
  parents?: string[];
  company?: string[];
  /** Its ids in those indexes, if it has another of its own. */
  sameAs?: string[];
}

export interface CatalogueEntity extends Entity {
  /** `key` is the `stemKey`, which the table holds because working it out for every name would delay the start. */
  names: { stem: string; count: number; key: string }[];
}

const domainsOf = remembering((list) => list.split(","));

/** The curated entities, Sörensen's and those of Wikipedia. `indexes.ts` has the rest. */
export interface CatalogueTable {
  get(id: string): CatalogueEntity | undefined;
  /** The `stemKey` of each name, and those who bear one. */
  nameKeys: Pick<ReadonlyMap<string, unknown>, "has" | "keys">;
  named(key: string): CatalogueEntity[];
  all(): CatalogueEntity[];
}

/** A text needs few of the rows, so each is parsed when it is first wanted. */
export async function openCatalogue(): Promise<CatalogueTable> {
  const rows = await readCatalogueRows();
  const [byId, byKey] = [new Map<string, number>(), new Map<string, number[]>()];
  rows.forEach((row, at) => {
    byId.set(row.slice(0, row.indexOf("\t")), at);
    for (const key of row.slice(row.lastIndexOf("\t") + 1).split(";")) {
      const bearing = byKey.get(key);
      // A list that is pushed to takes room for many more, and most names have one bearer.
      if (bearing?.at(-1) !== at) byKey.set(key, bearing ? bearing.concat(at) : [at]);
    }
  });
  const entities = new Array<CatalogueEntity | undefined>(rows.length);
  const entityAt = (at: number): CatalogueEntity => (entities[at] ??= entityOfRow(rows[at]));
  return {
    get: (id) => (byId.has(id) ? entityAt(byId.get(id)!) : undefined),
    nameKeys: byKey,
    named: (key) => byKey.get(key)?.map(entityAt) ?? [],
    all: () => rows.map((_, at) => entityAt(at)),
  };
}

export async function readCatalogue(path?: string): Promise<CatalogueEntity[]> {
  return (await readCatalogueRows(path)).map(entityOfRow);
}

async function readCatalogueRows(path = bundledPath("models", "catalogue.tsv")): Promise<string[]> {
  return (await readBundledTable(path)).split("\n").slice(1).filter(Boolean);
}

function entityOfRow(row: string): CatalogueEntity {
  const [id, name, type, gender, names, domains, title, checked, description, ...lists] = row.split("\t");
  const [parents, company, sameAs, keys = []] = lists.map((list) => (list ? list.split(";") : undefined));
  const page = title.replace(/["%?`^\\]/g, encodeURIComponent);
  return {
    id,
    name,
    type: type as NameType,
    gender: (gender || undefined) as Entity["gender"],
    names: names.split(";").map((entry, at) => {
      const colon = entry.indexOf(":");
      if (colon < 0) return { stem: entry, count: 0, key: keys[at] };
      return { stem: entry.slice(0, colon), count: Number(entry.slice(colon + 1)), key: keys[at] };
    }),
    domains: domainsOf(domains),
    dbpedia: page ? `http://dbpedia.org/resource/${page}` : undefined,
    wikipedia: page ? `https://en.wikipedia.org/wiki/${page}` : undefined,
    checked: checked === "yes",
    description: description || undefined,
    parents,
    company,
    sameAs,
  };
}
