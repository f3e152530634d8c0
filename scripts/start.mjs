/** Installs, builds, and opens the samples with the extension in the first editor that it finds. */
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { codeServerCommand, installNodePackages, main, ROOT, run, runNode } from "./setup.mjs";

/** The editor gets a copy of the samples, so that trying things out leaves the clone as it was. */
const HOME = join(ROOT, ".cache", "start");
const WORKSPACE = join(HOME, "samples");

await main(async () => {
  await installNodePackages();
  await runNode("scripts/build.mjs");
  cpSync(join(ROOT, "samples"), WORKSPACE, { recursive: true, force: false });
  const sample = readdirSync(join(ROOT, "samples"))
    .sort()
    .find((name) => /\.(txt|skt)$/.test(name));

  const { default: which } = await import("which");
  const find = (name) => which.sync(name, { nothrow: true });
  const desktop = find("code") ?? find("codium");
  const codeServer = find("code-server");
  if (desktop) await run(desktop, [`--extensionDevelopmentPath=${ROOT}`, WORKSPACE, join(WORKSPACE, sample)]);
  else if (codeServer) await serve(codeServer, join(WORKSPACE, sample));
  else await showInTerminal(join("samples", sample));
});

async function serve(launcher, sample) {
  const vsix = join(HOME, "namadipa.vsix");
  await runNode("scripts/package.mjs", "--no-build", "--out", vsix);
  const [program, ...entry] = codeServerCommand(launcher);
  const config = join(HOME, "code-server.yaml");
  const common = [...entry, `--config=${config}`, `--user-data-dir=${HOME}`, `--extensions-dir=${HOME}/extensions`];
  await run(program, [...common, "--install-extension", vsix, "--force"]);
  const host = `127.0.0.1:${process.env.PORT || 8080}`;
  const payload = JSON.stringify([["openFile", `vscode-remote://${host}${sample}`]]);
  console.log(`\nOpen http://${host}/?folder=${encodeURIComponent(WORKSPACE)}&payload=${encodeURIComponent(payload)}`);
  console.log(`The password is in ${config}. Ctrl+C stops the editor.\n`);
  await run(program, [...common, `--bind-addr=${host}`, "--disable-telemetry", "--disable-update-check", WORKSPACE]);
}

async function showInTerminal(sample) {
  await runNode("dist/cli.js", "tag", sample);
  console.error(`
Found none of code, codium and code-server on PATH, so the sample's names are shown above.
To see them in VS Code, run "npm run package". Then choose "Extensions: Install from VSIX..."
in VS Code's Command Palette, and pick the .vsix file in ${ROOT}.`);
}
