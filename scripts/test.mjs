/** Installs what the checks need, builds, and runs them all. Names given as arguments run only those checks. */
import { join } from "node:path";
import { installNodePackages, installPythonPackages, main, ROOT, run, runNode, VENV_PYTHON } from "./setup.mjs";

const python = (...args) => run(VENV_PYTHON, ["-m", ...args], { cwd: join(ROOT, "scripts", "training") });
const vitest = (project) => runNode("node_modules/vitest/vitest.mjs", "run", "--project", project);

const CHECKS = {
  prettier: () => runNode("node_modules/prettier/bin/prettier.cjs", "--check", "."),
  eslint: () => runNode("node_modules/eslint/bin/eslint.js", "."),
  tsc: () => runNode("node_modules/typescript/bin/tsc"),
  ruff: async () => {
    const flags = ["--config", "pyproject.toml", ROOT];
    await python("ruff", "check", ...flags);
    await python("ruff", "format", "--check", ...flags);
  },
  mypy: () => python("mypy"),
  pytest: () => python("pytest", "--quiet"),
  vitest: () => vitest("node"),
  editor: () => runNode("--import", "tsx", "test/editor/harness/run-suite.ts"),
  browser: () => vitest("browser"),
};
const WITHOUT_PYTHON = ["prettier", "eslint", "tsc"];

await main(async () => {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS);
  const unknown = names.find((name) => !Object.hasOwn(CHECKS, name));
  if (unknown) throw new Error(`There is no check "${unknown}". Choose from: ${Object.keys(CHECKS).join(", ")}.`);

  process.env.ORT_DISABLE_TELEMETRY = "1";
  // Container images often set this. Every start of Python would then compile torch and transformers anew.
  delete process.env.PYTHONDONTWRITEBYTECODE;
  const needsPython = names.some((name) => !WITHOUT_PYTHON.includes(name));
  await Promise.all([installNodePackages(), needsPython && installPythonPackages()]);
  await runNode("scripts/build.mjs");

  const summary = [];
  async function runInTurn(lane) {
    for (const name of lane) {
      console.log(`\n== ${name}`);
      const start = performance.now();
      const passed = await CHECKS[name]().then(
        () => true,
        (error) => console.error(error.message),
      );
      summary.push(`${passed ? "passed" : "FAILED"}  ${name} (${Math.round((performance.now() - start) / 1000)} s)`);
      if (!passed) process.exitCode = 1;
    }
  }
  // On two cores Vitest takes one, for about as long as all the other checks together.
  await Promise.all(
    [names.filter((name) => name === "vitest"), names.filter((name) => name !== "vitest")].map(runInTurn),
  );
  console.log(`\n${summary.join("\n")}`);
});
