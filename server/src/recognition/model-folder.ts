import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { z } from "zod";

/** `model.json`, which makes a folder a model. */
export const ModelManifest = z.looseObject({
  format: z.literal(1),
  kind: z.enum(["letters", "transformer"]),
  name: z.string(),
});
export type ModelManifest = z.infer<typeof ModelManifest>;

export async function readModelManifest(folder: string): Promise<ModelManifest> {
  const manifest: unknown = JSON.parse(await readFile(join(folder, "model.json"), "utf8"));
  if (z.object({ format: z.number().gt(1) }).safeParse(manifest).success) {
    throw new Error("it was made by a newer version of Nāmadīpa");
  }
  const parsed = ModelManifest.safeParse(manifest);
  if (!parsed.success) throw new Error("its model.json is not that of a Nāmadīpa model");
  return parsed.data;
}

/** A path in the installed package, from the bundle in `dist/` and from the sources alike. */
export function bundledPath(...parts: string[]): string {
  let root = __dirname;
  while (!existsSync(join(root, "package.json")) && dirname(root) !== root) root = dirname(root);
  return join(root, ...parts);
}

export const BUNDLED_MODEL = bundledPath("models", "letters");
