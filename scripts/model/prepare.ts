/**
 * Builds the lexicon and the training examples of the letter model.
 *
 *     tsx scripts/model/prepare.ts DATA WORK PART...
 */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readCatalogue } from "../../server/src/entities/catalogue";
import { createGenerator } from "../../server/src/pipeline/generation/generator";
import { catalogueSeeds } from "../../server/src/pipeline/seed";
import { type Random, randomFor } from "../../server/src/pipeline/generation/random";
import { type Example, exampleOf, writeExamples } from "../../server/src/recognition/letters/examples";
import { encodeLexicon } from "../../server/src/recognition/letters/lexicon-file";
import {
  concatenate,
  DESCENT,
  forgetRareWords,
  nameSwapper,
  runTogether,
  type StemmedExample,
  writeApart,
} from "./augment";
import { buildLexicon, countForms } from "./build-lexicon";
import { cached } from "./cache";
import { readDcs } from "./dcs";
import { epicExample } from "./epic";
import { readMahanama } from "./mahanama";
import { modernVarier, realSentences, writtenSentences } from "./modern";
import { gatherNameKnowledge } from "./name-knowledge";
import { judgeSenses, readLabelledLines, silverExample } from "./silver";

const SYNTHETIC_SENTENCES = 30_000;
/** Words are learnt sooner than names, so training sees only so many of the lines that have no name. */
const NAMELESS_SHARE = 0.5;

async function prepare(data: string, work: string, chosen: string[]): Promise<void> {
  mkdirSync(work, { recursive: true });
  const catalogue = await readCatalogue();
  const knowledge = gatherNameKnowledge(data, catalogue);
  const dcs = cached(join(work, "dcs.jsonl"), () => readDcs(join(data, "dcs", "train")));
  const mahanama = cached(join(work, "mahanama.jsonl"), () => readMahanama(join(data, "mahanama", "train")));
  const lexicon = buildLexicon([...cached(join(work, "forms.jsonl"), () => countForms(dcs()))()], knowledge);
  writeFileSync(join(work, "lexicon.bin"), encodeLexicon(lexicon));

  let random: Random;
  const senses = new Map(cached(join(work, "senses.jsonl"), () => judgeSenses(dcs(), knowledge))());
  const labelled = readLabelledLines();
  const swapNames = nameSwapper(knowledge);
  const varyModern = modernVarier(catalogue);
  const respell = (example: StemmedExample): StemmedExample =>
    random.chance(0.08) ? writeApart(example, random) : random.chance(0.04) ? runTogether(example, random) : example;

  const parts: Record<string, () => Iterable<Example>> = {
    *dcs() {
      let held: StemmedExample | undefined;
      for (const line of dcs()) {
        const example = respell(labelled.get(line.id)?.(line) ?? silverExample(line, knowledge, senses));
        if (example.names.length === 0 && !random.chance(NAMELESS_SHARE)) continue;
        if (!held && example.sounds.length < 60 && random.chance(0.2)) held = example;
        else {
          yield held ? concatenate(held, example) : example;
          held = undefined;
        }
      }
    },
    *swapped() {
      for (const line of dcs()) {
        const example = silverExample(line, knowledge, senses);
        const named = example.names.some(({ type }) => type && type !== "MISC");
        if (named && (DESCENT.test(line.sounds) || random.chance(0.5))) yield swapNames(respell(example), random);
      }
    },
    *labelled() {
      for (const line of dcs()) {
        const example = labelled.get(line.id)?.(line);
        for (let copy = 0; example && copy < 9; copy++) yield copy < 6 ? respell(example) : swapNames(example, random);
      }
    },
    *epic() {
      const entities = new Map(catalogue.map((entity) => [entity.id, entity]));
      for (const verse of mahanama()) {
        const example = epicExample(verse, entities, knowledge);
        yield example;
        if (example.names.length) yield random.chance(0.3) ? swapNames(example, random) : example;
      }
    },
    *synthetic() {
      const generator = createGenerator({ seeds: catalogueSeeds(catalogue), seed: 1, script: "iast" });
      for (let index = 0; index < SYNTHETIC_SENTENCES; index++) yield exampleOf(generator.sentenceAt(index));
    },
    *modern() {
      for (const sentence of [...writtenSentences(), ...realSentences(data)]) {
        yield exampleOf(sentence);
        for (let copy = 0; copy < (sentence.names.length ? 19 : 1); copy++)
          yield exampleOf(varyModern(sentence, random));
      }
    },
  };
  for (const name of chosen) {
    console.error(`Preparing ${name}`);
    random = randomFor(name);
    const examples = function* (): Generator<Example> {
      for (const example of parts[name]()) yield forgetRareWords(example, lexicon.lemmas, random);
    };
    writeExamples(join(work, "examples", name), lexicon, examples());
  }
}

const [data, work, ...chosen] = process.argv.slice(2);
void prepare(data, work, chosen);
