/** Builds dist/, which needs nothing from node_modules: the bundles, and the two libraries that load on demand. */
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { cp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { build } from "esbuild";

process.chdir(dirname(import.meta.dirname));

const ENTRY_POINTS = {
  cli: "server/src/cli/main.ts",
  server: "server/src/lsp/main.ts",
  extension: "client/src/extension.ts",
  "device-trial": "server/src/recognition/device-trial.ts",
  "pipeline-process": "server/src/pipeline/process/main.ts",
};
const LIBRARIES = "dist/node_modules";
const RUNTIME = ["onnxruntime-node", "onnxruntime-common"];
const TRANSFORMERS = "@huggingface/transformers";
const COMMON = {
  bundle: true,
  metafile: true,
  logLevel: "warning",
};
const FOR_NODE = {
  ...COMMON,
  platform: "node",
  target: "node20",
  // As require(), a dynamic import stays lazy and gets the same copy of the runtime as every other caller.
  supported: { "dynamic-import": false },
  // Libraries that are ES modules ask for their own address, which CommonJS lacks.
  define: { "import.meta.url": "bundleUrl" },
  banner: { js: '"use strict"; const bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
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

/** Does nothing while they are current, because a running editor may have the native library loaded. */
async function buildLibraries() {
  const stampPath = join(LIBRARIES, ".stamp");
  const stamp = createHash("sha256")
    .update(await readFile("package-lock.json"))
    .update(await readFile(import.meta.filename))
    .update(process.platform + process.arch)
    .digest("hex");
  if (existsSync(stampPath) && (await readFile(stampPath, "utf8")) === stamp) return;
  await rm(LIBRARIES, { recursive: true, force: true });
  await Promise.all([copyRuntime(), bundleTransformers()]);
  await writeFile(stampPath, stamp);
}

async function copyRuntime() {
  const binaries = `onnxruntime-node/bin/napi-v6/${process.platform}/${process.arch}`;
  if (!existsSync(join("node_modules", binaries))) {
    console.error(`ONNX Runtime has no build for ${process.platform}-${process.arch}, so Nāmadīpa cannot run here.`);
    process.exit(1);
  }
  const parts = [
    binaries,
    "onnxruntime-node/dist",
    "onnxruntime-common/dist/cjs",
    ...RUNTIME.map((name) => `${name}/package.json`),
  ];
  const filter = (path) => !/\.(map|ts)$/.test(path);
  for (const part of parts) await cp(join("node_modules", part), join(LIBRARIES, part), { recursive: true, filter });
}

/** From its sources, since its own bundle has the browser's runtime inlined. Text needs neither that nor images. */
async function bundleTransformers() {
  const leaveOut = {
    name: "leave-out",
    setup(bundler) {
      bundler.onResolve({ filter: /^(sharp|onnxruntime-web)/ }, ({ path }) => ({ path, namespace: "left-out" }));
      bundler.onLoad({ filter: /./, namespace: "left-out" }, () => ({ contents: "module.exports = {};" }));
    },
  };
  const { metafile } = await build({
    ...FOR_NODE,
    entryPoints: [`./node_modules/${TRANSFORMERS}/src/transformers.js`],
    outfile: join(LIBRARIES, TRANSFORMERS, "index.js"),
    external: RUNTIME,
    plugins: [leaveOut],
  });
  await writeNotices(metafile, join(LIBRARIES, TRANSFORMERS));
}

/** The licences of the packages in a bundle ask that their notices go wherever their code goes. */
async function writeNotices({ inputs }, folder) {
  const packages = new Set(
    Object.keys(inputs).flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []),
  );
  const notices = [...packages].sort().map(async (path) => {
    const { name, version, license } = JSON.parse(await readFile(join(path, "package.json"), "utf8"));
    const file = (await readdir(path)).find((each) => /^licen[cs]e/i.test(each));
    return `==== ${name} ${version} (${license})\n\n${file ? await readFile(join(path, file), "utf8") : ""}\n`;
  });
  await writeFile(join(folder, "THIRD-PARTY-NOTICES.txt"), (await Promise.all(notices)).join(""));
}
