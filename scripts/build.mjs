/** Builds dist/, which needs nothing from node_modules: the bundles, and the two libraries that load on demand. */
import { readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { build } from "esbuild";
import { COMMON, FOR_NODE, RUNTIME, TRANSFORMERS, writeNotices } from "./bundling.mjs";
import { buildLibraries } from "./libraries.mjs";

process.chdir(dirname(import.meta.dirname));

const ENTRY_POINTS = {
  cli: "server/src/cli/main.ts",
  server: "server/src/lsp/main.ts",
  extension: "client/src/extension.ts",
  "device-trial": "server/src/recognition/device-trial.ts",
  "pipeline-process": "server/src/pipeline/process/main.ts",
};

const { metafile } = await build({
  ...FOR_NODE,
  entryPoints: ENTRY_POINTS,
  outdir: "dist",
  external: ["vscode", ...RUNTIME, TRANSFORMERS],
});
await writeNotices(metafile, "dist");
await buildViews();
await buildLibraries();

/** Each `NAME.view.ts` of the client is the script of a webview, and becomes `dist/views/NAME.js`. */
async function buildViews() {
  const sources = (await readdir("client/src", { recursive: true })).filter((path) => path.endsWith(".view.ts"));
  if (sources.length === 0) return;
  const { metafile } = await build({
    ...COMMON,
    platform: "browser",
    target: "es2023",
    minify: true,
    entryPoints: sources.map((path) => ({ in: join("client/src", path), out: basename(path, ".view.ts") })),
    outdir: "dist/views",
  });
  await writeNotices(metafile, "dist/views");
}
