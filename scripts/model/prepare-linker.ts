/**
 * Writes `uses.tsv` and `company.tsv`, and the examples from which the forest of `linker.json` is learnt.
 *
 *     tsx scripts/model/prepare-linker.ts DATA WORK
 */
import { join } from "node:path";
import { openCatalogue } from "../../server/src/core/identity/catalogue";
import { readCastForests } from "../../server/src/core/identity/confidence";
import { readIndexes } from "../../server/src/core/identity/indexes";
import { joinCatalogue } from "../../server/src/core/identity/knowledge";
import { readLinkWeights } from "../../server/src/core/identity/link-weights";
import { famousNames } from "./borrowed-names";
import { answersBy } from "./link-answers";
import { writeLinkerFiles } from "./link-examples";
import { type Answered, questionsOf } from "./link-questions";
import { linkedWorks } from "./linked-works";
import { savingRecogniser } from "./saved-analyses";

async function prepareLinker(data: string, work: string): Promise<void> {
  const [catalogue, indexes, weights, forests] = await Promise.all([
    openCatalogue(),
    readIndexes(),
    readLinkWeights(),
    readCastForests(),
  ]);
  const known = joinCatalogue(catalogue, indexes);
  const works = linkedWorks(data, work);
  const recogniser = savingRecogniser(join(work, "analyses.jsonl"));
  const reader = { recogniser, forests, weights, bearers: known.bearers, famous: famousNames(known.bearers) };
  const questions: Answered[] = [];
  for (const [at, each] of works.entries()) questions.push(...(await questionsOf(reader, each, at)));
  await recogniser.dispose();

  writeLinkerFiles(join(work, "linker"), questions, answersBy(catalogue.all(), known, works), known);
}

void prepareLinker(process.argv[2], process.argv[3]);
