import { build } from "esbuild";

await build({
  entryPoints: { cli: "server/src/cli/main.ts" },
  outdir: "dist",
  bundle: true,
  platform: "node",
  target: "node20",
  external: ["vscode", "onnxruntime-node", "@huggingface/transformers"],
});
