import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import * as z from "zod";
import { bundledPath } from "../../support/bundled-path";
import { describeFailure } from "./runtime";

/** `model.json`, which makes a folder a model. */
export const ModelManifest = z.looseObject({
  /** A letter model of format 1 is an LSTM alone. One of format 2 is convolutional, and has a ranker. */
  format: z.literal([1, 2]),
  kind: z.enum(["letters", "transformer"]),
  name: z.string(),
  /** Whether the network was trained further after its ranker was. */
  continued: z.boolean().optional(),
});
export type ModelManifest = z.infer<typeof ModelManifest>;

export async function readModelManifest(folder: string): Promise<ModelManifest> {
  const manifest: unknown = await readModelFile(join(folder, "model.json"), async (path) =>
    JSON.parse(await readFile(path, "utf8")),
  );
  if (z.object({ format: z.number().gt(2) }).safeParse(manifest).success) {
    throw new Error("it was made by a newer version of Nāmadīpa");
  }
  const parsed = ModelManifest.safeParse(manifest);
  if (!parsed.success) throw new Error("its model.json is not that of a Nāmadīpa model");
  return parsed.data;
}

/** The readers of a model's files fail in their own terms, and seldom name the file. */
export async function readModelFile<Content>(path: string, read: (path: string) => Promise<Content>): Promise<Content> {
  try {
    return await read(path);
  } catch (cause) {
    const state = existsSync(path) ? `damaged (${describeFailure(cause)})` : "missing";
    throw new Error(`its ${basename(path)} is ${state}`, { cause });
  }
}

/** A table that comes with the package. A whole one ends with a line break. */
export async function readBundledTable(path: string): Promise<string> {
  const text = await readFile(path, "utf8").catch(() => "");
  if (!text.endsWith("\n")) throw new Error(`${path} is missing or damaged. ${REINSTALL}`);
  return text;
}

export const REINSTALL = "Reinstall Nāmadīpa to restore it.";
export const BUNDLED_MODEL = bundledPath("models", "letters");
