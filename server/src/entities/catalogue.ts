import { bundledPath, readBundledTable } from "../recognition/model-folder";
import type { NameType } from "../recognition/recogniser";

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
}

export async function readCatalogue(path = bundledPath("models", "catalogue.tsv")): Promise<Entity[]> {
  const rows = (await readBundledTable(path)).split("\n").slice(1).filter(Boolean);
  return rows.map((row) => {
    const [id, name, type, gender, names, domains, title, checked, description] = row.split("\t");
    const page = title.replace(/["%?`^\\]/g, encodeURIComponent);
    return {
      id,
      name,
      type: type as NameType,
      gender: (gender || undefined) as Entity["gender"],
      names: names.split(";").map((entry) => {
        const [stem, count = 0] = entry.split(":");
        return { stem, count: Number(count) };
      }),
      domains: domains.split(","),
      dbpedia: page ? `http://dbpedia.org/resource/${page}` : undefined,
      wikipedia: page ? `https://en.wikipedia.org/wiki/${page}` : undefined,
      checked: checked === "yes",
      description: description || undefined,
    };
  });
}
