/** Rebuilds models/catalogue.tsv and models/names.tsv: `npx tsx scripts/catalogue/build.ts DATA_DIR`. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { applyCuratedTables } from "./curated";
import { readEnglishTitles } from "./dbpedia";
import { addNames, COLUMNS, entryCells, type Entry } from "./entry";
import { readGazetteer } from "./gazetteer";
import { readMahanama } from "./mahanama";
import { addTitlePairs } from "./title-pairs";
import { writeRows } from "./tsv";

const MODELS = join(__dirname, "..", "..", "models");
const INPUTS = ["mahanama/train", "names", "links"];

function build(data: string): void {
  const gazetteer = readGazetteer(join(data, "names"));
  const entries = readMahanama(join(data, "mahanama", "train"), gazetteer);
  applyCuratedTables(entries, join(__dirname, "tables"), readEnglishTitles(join(data, "links")));
  for (const entry of entries.values()) addStrongStems(entry);
  addTitlePairs(entries, data);

  writeRows(join(MODELS, "catalogue.tsv"), [COLUMNS, ...[...entries.values()].map(entryCells)]);
  writeRows(join(MODELS, "names.tsv"), [
    ["name", "type", "gender"],
    ...gazetteer.map(({ name, type, gender }) => [name, type, gender]),
  ]);
  console.error(`Wrote ${String(entries.size)} entities and ${String(gazetteer.length)} gazetteer names.`);
}

/** Dictionaries cite hanumat, and DCS hanumant. */
function addStrongStems(entry: Entry): void {
  const weakStems = [...entry.names.keys()].filter((stem) => /[mv]at$/.test(stem));
  addNames(
    entry,
    weakStems.map((stem) => stem.replace(/t$/, "nt")),
  );
}

const data = process.argv.at(2);
if (data && INPUTS.every((input) => existsSync(join(data, input)))) {
  build(data);
} else {
  console.error(`Usage: npx tsx scripts/catalogue/build.ts DATA_DIR, a folder that holds ${INPUTS.join(", ")}.`);
  process.exitCode = 1;
}
