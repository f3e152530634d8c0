/**
 * The minor figures of the Purāṇas and the Veda, and PANDiT's authors and works. A text needs few of them, so the table
 * is searched as it lies on the disk, and a row is parsed when it is wanted.
 */
import { readFile } from "node:fs/promises";
import { bundledPath } from "../../support/bundled-path";
import { REINSTALL } from "../recognition/model-folder";
import { bisect } from "../text/bisect";
import type { NameType } from "../text/name-types";
import type { Entity } from "./catalogue";
import { roughKey } from "./rough-key";

export interface Indexes {
  /** Those who may bear a name, by its `stemKey`. */
  bearing(key: string): Entity[];
  get(id: string): Entity | undefined;
  all(): Entity[];
}

/** By the prefix of an id. */
const INDEX_DOMAINS: Record<string, string[] | undefined> = {
  pui: ["purana"],
  vei: ["veda"],
  pandit: ["classical"],
};

const [TAB, NEWLINE] = Buffer.from("\t\n");

/** After the header, the rows are in the order of their first cell, the `roughKey` of their name. */
export async function readIndexes(path = bundledPath("models", "indexes.tsv")): Promise<Indexes> {
  const table = await readFile(path).catch(() => Buffer.of());
  if (table.at(-1) !== NEWLINE) throw new Error(`${path} is missing or damaged. ${REINSTALL}`);

  const rowAfter = (offset: number): number => table.indexOf(NEWLINE, offset) + 1;
  const keyAt = (row: number): string => table.toString("latin1", row, table.indexOf(TAB, row));
  const [byRow, byId] = [new Map<number, Entity>(), new Map<string, Entity>()];
  const entityAt = (row: number): Entity => {
    if (!byRow.has(row)) {
      const entity = entityOf(table.toString("utf8", row, rowAfter(row) - 1));
      byRow.set(row, entity);
      byId.set(entity.id, entity);
    }
    return byRow.get(row)!;
  };
  const entitiesFrom = (first: number, goesOn: (row: number) => boolean): Entity[] => {
    const entities = [];
    for (let row = first; row < table.length && goesOn(row); row = rowAfter(row)) entities.push(entityAt(row));
    return entities;
  };
  const byKey = new Map<string, Entity[]>();

  return {
    bearing(name) {
      const key = roughKey(name);
      if (byKey.has(key)) return byKey.get(key)!;
      const isPast = (row: number): boolean => row === table.length || keyAt(row) >= key;
      const first = rowAfter(bisect(table.length - 1, (offset) => isPast(rowAfter(offset))));
      const entities = entitiesFrom(first, (row) => keyAt(row) === key);
      if (entities.length > 0) byKey.set(key, entities);
      return entities;
    },
    get(id) {
      const cell = byId.has(id) || !domainsOf(id) || id.includes("\t") ? -1 : table.indexOf(`\t${id}\t`);
      return cell < 0 ? byId.get(id) : entityAt(table.lastIndexOf(NEWLINE, cell) + 1);
    },
    all: () => entitiesFrom(rowAfter(0), () => true),
  };
}

function entityOf(row: string): Entity {
  const [, id, name, type, gender, description, parents, company] = row.split("\t");
  return {
    id,
    name,
    type: type as NameType,
    gender: (gender || undefined) as Entity["gender"],
    names: [{ stem: name, count: 0 }],
    domains: domainsOf(id)!,
    checked: false,
    description,
    parents: parents ? parents.split(";") : undefined,
    company: company ? company.split(";") : undefined,
  };
}

function domainsOf(id: string): string[] | undefined {
  return INDEX_DOMAINS[id.slice(0, id.indexOf(":"))];
}
