/** What the scripts share. It imports nothing from node_modules, which a fresh clone lacks. */
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = dirname(dirname(fileURLToPath(import.meta.url)));
export const WINDOWS = process.platform === "win32";
export const VENV_PYTHON = join(ROOT, ".venv", WINDOWS ? "Scripts/python.exe" : "bin/python");

/** Runs a program in the project's root with its output shown, and rejects if it fails. */
export function run(program, args = [], options = {}) {
  // Windows starts a batch file only through its shell, which needs the quotes.
  const shell = WINDOWS && /\.(cmd|bat)$/i.test(program);
  const quote = (word) => (shell && /[ &()^,;]/.test(word) ? `"${word}"` : word);
  return new Promise((done, fail) => {
    spawn(quote(program), args.map(quote), { cwd: ROOT, stdio: "inherit", shell, ...options })
      .on("error", (cause) => fail(new Error(`${program} could not be started: ${cause.message}`, { cause })))
      .on("close", (status) => (status === 0 ? done() : fail(new Error(`${[program, ...args].join(" ")} failed.`))));
  });
}

export function runNode(...args) {
  return run(process.execPath, args);
}

/** Runs a script's work, and turns a failure into one line and a non-zero status. */
export async function main(work) {
  try {
    await work();
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  }
}

export async function installNodePackages() {
  const read = (path) => JSON.parse(readFileSync(join(ROOT, path), "utf8"));
  const isInstalled = ([folder, { version, optional }]) =>
    !folder ||
    optional ||
    (existsSync(join(ROOT, folder, "package.json")) && read(`${folder}/package.json`).version === version);
  if (Object.entries(read("package-lock.json").packages).every(isInstalled)) return;
  // No dependency needs its install script, and onnxruntime-node's would download CUDA libraries.
  await run(WINDOWS ? "npm.cmd" : "npm", ["ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund"]);
}

/** Makes .venv, and installs again whenever the requirements have changed. */
export async function installPythonPackages() {
  const requirements = ["requirements-dev.txt", "requirements.txt"].map((name) =>
    resolve(ROOT, "scripts/training", name),
  );
  const stamp = createHash("sha256")
    .update(Buffer.concat(requirements.map((path) => readFileSync(path))))
    .digest("hex");
  const stampPath = join(ROOT, ".venv", "requirements.sha256");
  if (existsSync(stampPath) && readFileSync(stampPath, "utf8") === stamp) return;
  console.error("Installing the Python packages into .venv. This needs Python 3.11 or later.");
  if (!existsSync(VENV_PYTHON)) await run(WINDOWS ? "python" : "python3", ["-m", "venv", ".venv"]);
  // Compiling every module of torch and transformers ahead takes longer than the tests do.
  const flags = ["--quiet", "--no-compile", "--disable-pip-version-check"];
  await run(VENV_PYTHON, ["-m", "pip", "install", ...flags, "--requirement", requirements[0]]);
  writeFileSync(stampPath, stamp);
}

/** conda-forge's launcher splits arguments at spaces and takes whichever Node is first on PATH, so it is passed by. */
export function codeServerCommand(launcher) {
  const prefix = dirname(dirname(realpathSync(launcher)));
  const entry = join(prefix, "share", "code-server", "out", "node", "entry.js");
  return existsSync(entry) ? [join(prefix, "bin", "node"), entry] : [launcher];
}
