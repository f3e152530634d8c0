import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { LabelledSentence } from "../../corpus/sentence";
import { type ModelManifest, readModelManifest } from "../../recognition/model-folder";
import { PRESETS, type TrainingSettings } from "./settings";
import { transformerRecipe } from "./transformer-recipe";

/** All that differs between training one kind of model and the other. */
export interface Recipe {
  kind: ModelManifest["kind"];
  /** A hub name or an absolute path. */
  base: string;
  settings: TrainingSettings;
  /** The Python module that does the training. */
  module: string;
  prepare(train: LabelledSentence[], validation: LabelledSentence[][]): Promise<PreparedJob>;
  /** Checks and completes what Python wrote in `folder`, and returns this kind's own part of `model.json`. */
  complete(folder: string, result: unknown, labels: string[]): Promise<object>;
}

export interface PreparedJob {
  labels: string[];
  train: object[];
  validation: object[][];
}

const HUB_NAME = /^\w[\w.-]*(\/\w[\w.-]*)?$/;

export async function chooseRecipe(name: string): Promise<Recipe> {
  const preset = Object.entries(PRESETS).find(([short, { base }]) => name === short || name === base)?.[1];
  const base = preset?.base ?? (existsSync(name) ? resolve(name) : name);
  if (!existsSync(base) && !HUB_NAME.test(base)) throw new Error(`There is no model to start from at ${base}.`);
  if (!existsSync(join(base, "model.json")))
    return transformerRecipe(base, (preset ?? PRESETS["xlm-roberta"]).settings);
  const manifest = await readModelManifest(base);
  throw new Error(`${manifest.name} is an int8 export and cannot be trained further. Start from its encoder.`);
}
