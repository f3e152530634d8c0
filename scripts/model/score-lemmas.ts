/**
 * The mean F1 per line of a model's lemmas against a folder of the Digital Corpus of Sanskrit, in both scripts.
 *
 *     tsx scripts/model/score-lemmas.ts DATA/dcs/dev [MODEL]
 */
import { analyseLines } from "../../server/src/recognition/analysis";
import { loadRecogniser } from "../../server/src/recognition/load";
import { readEdition } from "../../server/src/text/edition";
import { toDevanagari, toSounds } from "../../server/src/text/transliterate";
import { readSentences } from "./conllu";

async function scoreLemmas(folder: string, model?: string): Promise<void> {
  const recogniser = await loadRecogniser({ model });
  const sentences = [...readSentences(folder)];
  const iast = sentences.map(({ tokens }) => tokens.map(({ surface }) => surface).join(" ")).join("\n");
  // As editions print it: a final consonant joins the next word.
  const devanagari = iast
    .split("\n")
    .map((line) => toDevanagari(toSounds(line).replace(/(?<=[^aAiIuUfFxeEoOMH]) | (?=')/g, "")))
    .join("\n");
  for (const [script, text] of Object.entries({ iast, devanagari })) {
    const scores: number[] = [];
    for await (const { line, words } of analyseLines(recogniser, readEdition(text))) {
      const wanted = sentences[line - 1].tokens.flatMap(({ rows }) => rows.map((row) => row[2]));
      scores.push(
        bagF1(
          words.map(({ lemma }) => lemma),
          wanted,
        ),
      );
    }
    const mean = scores.reduce((sum, score) => sum + score) / scores.length;
    const variance = scores.reduce((sum, score) => sum + (score - mean) ** 2, 0) / scores.length;
    console.log(
      `${script}: ${mean.toFixed(4)} ± ${(1.96 * Math.sqrt(variance / scores.length)).toFixed(4)} on ${scores.length} lines`,
    );
  }
  await recogniser.dispose();
}

function bagF1(given: string[], wanted: string[]): number {
  const left = [...wanted];
  const right = given.filter((lemma) => left.includes(lemma) && left.splice(left.indexOf(lemma), 1)).length;
  return (2 * right) / (given.length + wanted.length);
}

void scoreLemmas(process.argv[2], process.argv[3]);
