import type { LabelledSentence } from "../../corpus/sentence";
import { type Corpus, spread } from "./corpora";
import type { Recipe } from "./recipe";
import { overrideSettings, type TrainingSettings } from "./settings";

/** What a run learns from and is measured on, corpus by corpus, and how. */
export interface Material {
  train: LabelledSentence[][];
  validation: LabelledSentence[][];
  validationNames: string[];
  settings: TrainingSettings;
}

/** Enough for a curve. The scores that count come from `evaluateModels`, on the exported model. */
const CURVE_SENTENCES = 400;
const MOST_REPEATS = 40;

export function gatherMaterial(
  recipe: Recipe,
  trainingCorpora: Corpus[],
  validationCorpora: Corpus[],
  changes: Partial<TrainingSettings> = {},
): Material {
  const settings = overrideSettings(recipe.settings, changes);
  const isHeldOut = (_: unknown, at: number): boolean => validationCorpora.length === 0 && at % 10 === 9;
  const kept = trainingCorpora.map(({ sentences }) => sentences.filter((each, at) => !isHeldOut(each, at)));
  const train = kept.map((sentences) => spread(sentences, settings.limit));
  const all = train.flat();
  if (!all.some(({ names }) => names.length > 0)) throw new Error("The training corpus has no labelled names.");

  const tenths = trainingCorpora.flatMap(({ sentences }) => sentences.filter(isHeldOut));
  const heldOut = tenths.length > 0 ? [{ name: "every tenth sentence", sentences: tenths }] : validationCorpora;
  if (heldOut.length === 0) {
    throw new Error("Fewer than ten sentences leave none to validate on. Name a validation corpus.");
  }

  const repeats = Math.min(MOST_REPEATS, Math.ceil((recipe.leastSentencesSeen ?? 0) / all.length));
  return {
    train,
    validation: heldOut.map(({ sentences }) => spread(sentences, CURVE_SENTENCES)),
    validationNames: heldOut.map(({ name }) => name),
    settings: { ...settings, epochs: changes.epochs ?? Math.max(settings.epochs, repeats) },
  };
}
