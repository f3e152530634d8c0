/**
 * Tags the training texts with the bundled model, and writes `literatures.tsv` and the choices for `namadipa_training.linking`.
 *
 *     tsx scripts/model/prepare-links.ts DATA WORK
 */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Bearers, indexBearers } from "../../server/src/core/identity/bearers";
import { type Entity, openCatalogue } from "../../server/src/core/identity/catalogue";
import { contextOf, keyFinding, occurrencesOf, strengthOf, typedKey } from "../../server/src/core/identity/context";
import { cuesOf, generalCues } from "../../server/src/core/identity/cues";
import {
  ANY_OTHER_NAME,
  EPIC,
  type Literature,
  LITERATURES,
  literaturesOf,
} from "../../server/src/core/identity/literatures";
import { isSameSpan } from "../../server/src/core/recognition/letters/names";
import { loadRecogniser } from "../../server/src/core/recognition/load";
import { BATCH_PASSAGES, type Finding, type Recogniser } from "../../server/src/core/recognition/recogniser";
import { strongestOf } from "../../server/src/core/recognition/rivals";
import { stemKey } from "../../server/src/core/text/stems";
import { toSounds } from "../../server/src/core/text/transliterate";
import { bundledPath } from "../../server/src/support/bundled-path";
import { corporaOf } from "./corpora";
import type { DcsLine } from "./dcs";
import type { EpicVerse } from "./mahanama";
import { writtenSentences } from "./modern";
import { wordingChoices } from "./wording-choices";

/** The works of the Digital Corpus of Sanskrit that stand for each literature. */
const WORKS: [Literature, RegExp][] = [
  ["ramayana", /^Rāmāyaṇa$/],
  ["purana", /purāṇa|Harivaṃśa|Devīmāhātmya|tantra$/],
  ["veda", /veda\b|Taittirīya|Maitrāyaṇī|Kāṭhaka|Vājasaneyi|[bB]rāhmaṇa|paniṣad|[āĀ]raṇyaka|śrautasūtra|gṛhyasūtra/],
  [
    "buddhist",
    /Lalitavistara|Avadāna|Divyāvadāna|Saddharma|Aṣṭasāhasrikā|Laṅkāvatāra|Bodhicaryā|Buddhacarita|Saundarānanda|Saṅghabheda|Śikṣāsamuccaya/,
  ],
  [
    "classical",
    /Bṛhatkathā|Kathāsarit|Kirātārjunīya|Kumārasaṃbhava|Harṣacarita|Daśakumāra|Śukasaptati|Vetāla|Hitopadeśa|Tantrākhyāyikā|dūta|saptaśatī|Gītagovinda|Nāṭyaśāstra|Kāmasūtra|Manusmṛti/,
  ],
];
const LINES_PER_LITERATURE = 8_000;
const LINES_FOR_WORDING = 40_000;
/** A fainter name is not counted for its literature. */
const COUNTED_CONFIDENCE = 0.45;
/** How many mentions' worth of the names of all literatures is mixed into each. */
const SMOOTHING = 300;
/** How many mentions a curated name is counted as in its entity's home literature, and in its others. */
const ASSUMED_MENTIONS = [2, 0.5];

async function prepareLinks(data: string, work: string): Promise<void> {
  const [recogniser, catalogue] = await Promise.all([loadRecogniser(), openCatalogue()]);
  const { dcs, mahanama } = corporaOf(data, work);
  const verses = [...mahanama()];
  const epic = await findNames(
    recogniser,
    verses.map(({ sounds }) => sounds),
  );
  const otherLines = [...sampleLiteratures(dcs(), LINES_FOR_WORDING).values()].flat();
  const choices = [...choicesOf(verses, epic, indexBearers(catalogue)), ...wordingChoices(verses, otherLines)];
  writeFileSync(join(work, "choices.jsonl"), choices.join("\n") + "\n");

  const samples = sampleLiteratures(dcs(), LINES_PER_LITERATURE);
  samples.set(
    "modern",
    writtenSentences().map(({ text }) => toSounds(text)),
  );
  const found = new Map<Literature, Finding[][]>([[EPIC, epic]]);
  for (const [literature, lines] of samples) found.set(literature, await findNames(recogniser, lines));
  writeFileSync(bundledPath("models", "literatures.tsv"), literatureRows(found, catalogue.all()).join("\n") + "\n");
  await recogniser.dispose();
}

/** SLP1 has one character a sound, so the findings' offsets are those of the labels. */
async function findNames(recogniser: Recogniser, lines: string[]): Promise<Finding[][]> {
  const found: Finding[][] = [];
  for (let done = 0; done < lines.length; done += BATCH_PASSAGES) {
    for (const { findings } of await recogniser.analyse(lines.slice(done, done + BATCH_PASSAGES), "slp1")) {
      const keyed = findings.map((finding) => keyFinding(finding));
      found.push(strongestOf(keyed, strengthOf).map(({ finding }) => finding));
    }
  }
  return found;
}

/** For each name that has several bearers, which is meant: priors, cues and the answer. */
function* choicesOf(verses: EpicVerse[], found: Finding[][], allBearers: Bearers): Generator<string> {
  for (let first = 0, end = 1; first < verses.length; first = end++) {
    while (verses[end]?.chapter === verses[first].chapter) end++;
    const { occurrences } = occurrencesOf(
      found.slice(first, end).map((findings) => findings.map((finding) => keyFinding(finding))),
    );
    for (const [index, occurrence] of occurrences.entries()) {
      const { finding, key, passage } = occurrence;
      const label = verses[first + passage].names.find((name) => isSameSpan(name, finding));
      const bearers = allBearers.get(key)?.filter(({ entity }) => entity.domains.includes(EPIC)) ?? [];
      const right = bearers.findIndex(({ entity }) => entity.id === label?.entity);
      if (bearers.length < 2 || right < 0) continue;
      const context = contextOf(occurrences, index);
      const candidates = bearers.map((bearer) => ({
        id: bearer.entity.id,
        prior: Math.log(bearer.share),
        cues: generalCues(bearer, occurrence, context),
      }));
      yield JSON.stringify({ cues: cuesOf(occurrence, context, allBearers), candidates, right });
    }
  }
}

function sampleLiteratures(lines: Iterable<DcsLine>, most: number): Map<Literature, string[]> {
  const samples = new Map(WORKS.map(([literature]): [Literature, string[]] => [literature, []]));
  for (const { work, sounds } of lines) {
    const literature = WORKS.find(([, pattern]) => pattern.test(work))?.[0];
    if (literature) samples.get(literature)!.push(sounds);
  }
  for (const [literature, all] of samples) {
    const step = Math.ceil(all.length / most);
    samples.set(
      literature,
      all.filter((_, at) => at % step === 0),
    );
  }
  return samples;
}

/** The log probability of each name in each literature. */
function literatureRows(found: Map<Literature, Finding[][]>, catalogue: Entity[]): string[] {
  const counts = new Map<string, number[]>();
  const count = (name: string, literature: Literature, by: number): void => {
    if (!counts.has(name))
      counts.set(
        name,
        LITERATURES.map(() => 0),
      );
    counts.get(name)![LITERATURES.indexOf(literature)] += by;
  };
  const nameOf = (key: string, type: Entity["type"]): string => (known.has(key) ? typedKey(key, type) : ANY_OTHER_NAME);
  const curated = catalogue.filter(({ checked }) => checked);
  const known = new Set(
    catalogue
      .filter(({ id }) => !id.startsWith("dbr:"))
      .flatMap(({ names }) => names.map(({ stem }) => stemKey(toSounds(stem)))),
  );
  for (const [literature, findings] of found) {
    for (const finding of findings.flat()) {
      if (strengthOf(finding) >= COUNTED_CONFIDENCE)
        count(nameOf(keyFinding(finding).key, finding.type), literature, 1);
    }
  }
  for (const entity of curated) {
    for (const { stem } of entity.names.filter(({ stem, count }) => count === 0 || stem === entity.name)) {
      const name = typedKey(stemKey(toSounds(stem)), entity.type);
      literaturesOf(entity).forEach((literature, rank) => count(name, literature, ASSUMED_MENTIONS[Math.min(rank, 1)]));
    }
  }
  const sum = (values: number[]): number => values.reduce((total, value) => total + value);
  const totals = LITERATURES.map((_, at) => sum([...counts.values()].map((row) => row[at])));
  const overall = (row: number[]): number => sum(row.map((each, at) => each / totals[at])) / totals.length;
  // Only the differences between literatures matter, and they are shorter to write.
  const weightsOf = (row: number[]): string[] =>
    row.map((count, at) => Math.log((count / overall(row) + SMOOTHING) / (totals[at] + SMOOTHING)).toFixed(1));
  return [...counts].map(([name, row]) => [name, ...weightsOf(row)].join("\t")).sort();
}

const [data, work] = process.argv.slice(2);
void prepareLinks(data, work);
