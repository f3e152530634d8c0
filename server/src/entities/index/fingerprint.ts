import { createHash } from "node:crypto";
import { stat } from "node:fs/promises";
import { glob } from "tinyglobby";
import { version } from "../../../../package.json";
import { BUNDLED_MODEL, bundledPath } from "../../recognition/model-folder";

/**
 * Changes whenever the model, the catalogue or the program does, for the keys of caches. It goes by the files' sizes
 * and times, since a model may be a gigabyte.
 */
export async function modelFingerprint(model = BUNDLED_MODEL): Promise<string> {
  const found = await Promise.all([
    glob(["*", "*/*"], { cwd: model, absolute: true }),
    glob(["models/*.*", "dist/server.js"], { cwd: bundledPath(), absolute: true }),
  ]);
  const stamps = found.flat().map(async (path) => {
    const file = await stat(path).catch(() => undefined);
    return `${path} ${file?.size} ${file?.mtimeMs}`;
  });
  return createHash("sha256")
    .update([version, ...(await Promise.all(stamps)).sort()].join("\n"))
    .digest("hex");
}
