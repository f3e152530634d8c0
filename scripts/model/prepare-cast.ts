/**
 * Writes the examples from which the forests of `cast.json` are learnt. Each work is ranked by trees that have not seen it.
 *
 *     tsx scripts/model/prepare-cast.ts DATA WORK
 */
import { join } from "node:path";
import { castOf, sightingOf } from "../../server/src/core/identity/cast";
import {
  CAST_FEATURES,
  type CastForests,
  castingsOf,
  SETTING_FEATURES,
} from "../../server/src/core/identity/confidence";
import { contextOf, type KeyedFinding, keyFinding, occurrencesOf } from "../../server/src/core/identity/context";
import { readLinkWeights } from "../../server/src/core/identity/link-weights";
import { EPIC, type LiteratureWeights } from "../../server/src/core/identity/literatures";
import { epicWording } from "../../server/src/core/identity/wording";
import { classOf } from "../../server/src/core/recognition/classes";
import { readForests } from "../../server/src/core/recognition/forest";
import { findingsOf } from "../../server/src/core/recognition/letters/findings";
import { byRanker, RANKER_FEATURES } from "../../server/src/core/recognition/letters/ranker";
import { randomFor } from "../../server/src/pipeline/generation/random";
import { RANKER_CHAPTERS } from "./corpora";
import { countUsage } from "./count-usage";
import { type ForestExample, type ForestShape, writeForestExamples } from "./forest-examples";
import { foldOf, FOLDS } from "./labelled-works";
import { answerFor, type ReadWork, readWorks } from "./read-works";

const RISING = [
  "confidence",
  "epicConfidence",
  "meanConfidence",
  "bestConfidence",
  "surestNearby",
  "introduced",
  "networkConfidence",
  "meanByNetwork",
];
const FORESTS: Record<keyof CastForests, ForestShape> = {
  name: { outputs: 1, rounds: 180, leaves: 20, rising: RISING },
  epicName: { outputs: 1, rounds: 120, leaves: 12, rising: RISING },
  epic: { outputs: 1, rounds: 120, leaves: 6, rising: [EPIC, "wording"], only: SETTING_FEATURES },
};
/** The share of the passages that are also shown alone, as when a user has typed one line. */
const ALONE = 0.1;
/** A passage is in a stretch of running text if so many on either side are labelled too. */
const STRETCH_REACH = 2;

async function prepareCast(data: string, work: string): Promise<void> {
  const works = readWorks(work);
  const usage = countUsage(data, works);
  const weights = await readLinkWeights();
  const { literatures } = weights;
  const rankers = await Promise.all(
    FOLDS.map((fold) => readForests<"name" | "class">(join(work, "ranker", `without-${fold}.json`), RANKER_FEATURES)),
  );
  const random = randomFor("alone");
  const examples = works.flatMap((each) => {
    const judge = byRanker(rankers[foldOf(each.family)], usage.without(each.family));
    const found = each.passages.map(({ sounds, candidates }) => {
      const wording = epicWording(weights, sounds, "slp1");
      return findingsOf(candidates, judge).map((finding) => keyFinding(finding, wording));
    });
    const alone = each.epic ? [] : [...found.keys()].filter((at) => isInStretch(each, at) && random.chance(ALONE));
    return [
      ...examplesOf(each, found, literatures),
      ...alone.flatMap((at) => [...examplesOf({ ...each, passages: [each.passages[at]] }, [found[at]], literatures)]),
    ];
  });
  writeForestExamples(join(work, "cast"), CAST_FEATURES, FORESTS, examples);
}

function* examplesOf(
  work: ReadWork,
  found: KeyedFinding[][],
  literatures: LiteratureWeights,
): Generator<ForestExample> {
  const { family, epic, passages } = work;
  const cast = castOf(found.map((findings) => findings.map((each) => sightingOf(each))));
  const { occurrences, firsts } = occurrencesOf(found);
  for (const [at, { labels }] of passages.entries()) {
    if (!labels || found[at].length === 0) continue;
    const context = contextOf(occurrences, firsts[at], literatures);
    const castings = castingsOf(found[at], cast, context);
    const fold = foldOf(family);
    // Each chapter of the epic that is here stands also for those that the networks learnt from.
    for (let copy = 0; copy < (epic ? RANKER_CHAPTERS : 1); copy++) {
      yield { values: castings[0].values, answers: { epic: Number(epic === true) }, fold };
    }
    for (const { finding, values } of isInStretch(work, at) ? castings : []) {
      const answer = answerFor(finding, labels);
      if (answer === "either") continue;
      const answers = epic ? { epicName: Number(answer !== "none") } : { name: Number(answer === classOf(finding)) };
      yield { values, answers, fold };
    }
  }
}

/** Lines that were chosen for being hard have fewer names than they seem to, and would make every confidence too low. */
function isInStretch({ passages }: ReadWork, at: number): boolean {
  return passages.slice(Math.max(0, at - STRETCH_REACH), at + STRETCH_REACH + 1).every(({ labels }) => labels);
}

void prepareCast(process.argv[2], process.argv[3]);
