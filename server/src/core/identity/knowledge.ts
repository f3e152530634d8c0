/** What ships with the program for telling who is who. */
import { bundledPath } from "../../support/bundled-path";
import { readForests } from "../recognition/forest";
import { REINSTALL } from "../recognition/model-folder";
import { indexBearers } from "./bearers";
import type { Catalogue } from "./candidates";
import { type CatalogueTable, type Entity, openCatalogue, readCatalogue } from "./catalogue";
import { type CastForests, readCastForests } from "./confidence";
import { type Indexes, readIndexes } from "./indexes";
import type { Linker } from "./link";
import { LINK_FEATURES } from "./link-features";
import { readLinkWeights } from "./link-weights";
import { readPrecedents } from "./precedents";
import { EPIC_WORDING, OTHER_WORDING } from "./wording";

export interface Knowledge {
  linker: Linker;
  forests: CastForests;
}

export async function readKnowledge(): Promise<Knowledge> {
  const path = bundledPath("models", "linker.json");
  const [catalogue, indexes, weights, precedents, forests, { link }] = await Promise.all([
    openCatalogue(),
    readIndexes(),
    readLinkWeights(),
    readPrecedents(),
    readCastForests(),
    readForests<"link">(path, LINK_FEATURES).catch((cause) => {
      throw new Error(`${path} is missing or damaged. ${REINSTALL}`, { cause });
    }),
  ]);
  // Every passage needs these two long rows, and now there is time while the model loads.
  for (const subject of [EPIC_WORDING, OTHER_WORDING]) weights.cues(subject);
  return { linker: { ...joinCatalogue(catalogue, indexes), weights, precedents, forest: link }, forests };
}

export function joinCatalogue(catalogue: CatalogueTable, indexes: Indexes): Omit<Catalogue, "precedents"> {
  const get = (id: string): Entity | undefined => catalogue.get(id) ?? indexes.get(id);
  return { bearers: indexBearers(catalogue), indexes, entities: { get, has: (id) => get(id) !== undefined } };
}

/** Every entity that ships, for a user who chooses among them. */
export async function readAllEntities(): Promise<Entity[]> {
  const [catalogue, indexes] = await Promise.all([readCatalogue(), readIndexes()]);
  return [...catalogue, ...indexes.all()];
}
