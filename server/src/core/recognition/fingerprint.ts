import { createHash } from "node:crypto";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { version } from "../../../../package.json";
import { bundledPath } from "../../support/bundled-path";
import { BUNDLED_MODEL } from "./model-folder";

/**
 * Changes whenever the model, the catalogue or the program does, for the keys of caches. It goes by the files' sizes
 * and times, since a model may be a gigabyte.
 */
export async function modelFingerprint(model = BUNDLED_MODEL): Promise<string> {
  const folders = [model, join(model, "onnx"), bundledPath("models")];
  const listings = folders.map(async (folder) =>
    (await readdir(folder).catch(() => [])).map((name) => join(folder, name)),
  );
  const paths = [
    ...(await Promise.all(listings)).flat(),
    bundledPath("dist", "analysis-worker.js"),
    bundledPath("dist", "server.js"),
  ];
  const stamps = paths.map(async (path) => {
    const file = await stat(path).catch(() => undefined);
    return `${path} ${file?.size} ${file?.mtimeMs}`;
  });
  return createHash("sha256")
    .update([version, ...(await Promise.all(stamps)).sort()].join("\n"))
    .digest("hex");
}
