/** Makes the .vsix for this platform. Options: `--out FILE`, and `--no-build` to pack dist/ as it is. */
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { installNodePackages, main, ROOT, runNode } from "./setup.mjs";

await main(async () => {
  const { values } = parseArgs({ options: { out: { type: "string" }, "no-build": { type: "boolean" } } });
  if (!values["no-build"]) {
    await installNodePackages();
    await runNode("scripts/build.mjs");
  }
  const { createVSIX } = await import("@vscode/vsce");
  await createVSIX({
    cwd: ROOT,
    packagePath: values.out && resolve(values.out),
    target: `${process.platform}-${process.arch}`,
    dependencies: false,
    allowMissingRepository: true,
    // With no repository to point them at, the README's links stay relative to the packed docs.
    rewriteRelativeLinks: false,
  });
});
