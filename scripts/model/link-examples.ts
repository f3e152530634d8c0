/** The examples from which the linker's forest is learnt: one for each candidate of each question. */
import { hash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { candidatesOf, type Catalogue } from "../../server/src/core/identity/candidates";
import type { Entity } from "../../server/src/core/identity/catalogue";
import { LINK_FEATURES, linkValues } from "../../server/src/core/identity/link-features";
import { randomFor } from "../../server/src/pipeline/generation/random";
import { bundledPath } from "../../server/src/support/bundled-path";
import { BORROWED } from "./borrowed-names";
import { asPrecedents, type Case, countPrecedents, rowsOf } from "./count-precedents";
import { type ForestExample, type ForestShape, writeForestExamples } from "./forest-examples";
import { foldOf } from "./labelled-works";
import type { Answers } from "./link-answers";
import type { Answered } from "./link-questions";

/** A work's features are computed from the precedents of the other shares, as those of a user's work will be. */
const SHARES = 6;
/** Of the places of one name in one family, about so many are learnt from. */
const MOST_ALIKE = 5;

const FOREST: ForestShape = {
  outputs: 1,
  rounds: 220,
  leaves: 31,
  rising: [
    ...["checked", "standard", "sameType", "atHome", "atEase", "epicShare", "epicChance"],
    ...["uses", "usesHere", "fame", "fameHere", "byWords", "byNames", "bySetting", "byCompany", "byFather"],
    ...[
      "leadByNames",
      "leadBySetting",
      "leadByCompany",
      "supportNear",
      "supportAround",
      "leadBySupportNear",
      "leadBySupportAround",
      "borne",
      "leadByHome",
    ],
  ],
};

export interface LinkExample extends ForestExample {
  answered: Answered;
  entity: Entity;
}

/** Writes `uses.tsv` and `company.tsv` among the bundled files, and the examples into `folder`. */
export function writeLinkerFiles(
  folder: string,
  questions: readonly Answered[],
  answers: Answers,
  known: Omit<Catalogue, "precedents">,
): LinkExample[] {
  const { uses, company } = countPrecedents(casesOf(questions, answers), known);
  writeFileSync(bundledPath("models", "uses.tsv"), rowsOf(uses));
  writeFileSync(bundledPath("models", "company.tsv"), rowsOf(company));
  const examples = [...examplesOf(questions, answers, known)];
  writeForestExamples(folder, LINK_FEATURES, { link: FOREST }, examples);
  return examples;
}

/** Sörensen's counts are in the catalogue already, and the modern sentences have no links. */
function casesOf(questions: readonly Answered[], answers: Answers): Case[] {
  const cases = questions.flatMap(({ family, labels, question, links, isAlone }) => {
    const isCounted = !isAlone && question.inEpic && links[0] !== BORROWED && labels !== "epic" && labels !== "modern";
    const subject = isCounted ? answers.subjectOf(links[0], labels) : undefined;
    return subject === undefined ? [] : { family, subject, question };
  });
  return cases.sort((one, other) => (one.family < other.family ? -1 : Number(one.family > other.family)));
}

function* examplesOf(
  questions: readonly Answered[],
  answers: Answers,
  known: Omit<Catalogue, "precedents">,
): Generator<LinkExample> {
  const shares = new Map(
    Array.from(new Set(questions.map(({ family }) => family)), (family) => [family, shareOf(family)]),
  );
  const cases = casesOf(questions, answers);
  const chosen = withoutRepeats(questions);

  for (let share = 0; share < SHARES; share++) {
    const others = cases.filter(({ family }) => shares.get(family) !== share);
    const catalogue = { ...known, precedents: asPrecedents(countPrecedents(others, known)) };
    for (const answered of chosen.filter(({ family }) => shares.get(family) === share)) {
      const candidates = candidatesOf(catalogue, answered.question);
      const fold = foldOf(answered.family);
      for (const [at, values] of linkValues(catalogue, answered.question, candidates).entries()) {
        const isMeant = answers.isMeant(candidates[at], answered);
        if (isMeant !== undefined)
          yield { values, answers: { link: Number(isMeant) }, fold, answered, entity: candidates[at].entity };
      }
    }
  }
}

function shareOf(family: string): number {
  return hash("sha256", family, "buffer")[1] % SHARES;
}

function withoutRepeats(questions: readonly Answered[]): Answered[] {
  const kindOf = ({ family, question, isAlone }: Answered): string =>
    `${family} ${question.key} ${isAlone} ${!question.inEpic}`;
  const counts = new Map<string, number>();
  for (const each of questions) counts.set(kindOf(each), (counts.get(kindOf(each)) ?? 0) + 1);
  const random = randomFor("repeats");
  return questions.filter((each) => random.chance(MOST_ALIKE / counts.get(kindOf(each))!));
}
