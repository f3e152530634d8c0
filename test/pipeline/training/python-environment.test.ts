import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { preparePython } from "../../../server/src/pipeline/training/python-environment";
import { PYTHON, temporaryFolder } from "./fixtures";

const folder = temporaryFolder();
const yes = async () => true;

/** Leaves on the PATH one `python3` that passes the version check and then fails with this output. */
function failingPython(name, output, versionStatus = 0) {
  mkdirSync(join(folder, name));
  const script = `#!/bin/sh\n[ "$1" = -c -a ${versionStatus} = 0 ] && exit 0\necho "${output}" >&2\nexit 1\n`;
  writeFileSync(join(folder, name, "python3"), script, { mode: 0o755 });
  vi.stubEnv("PATH", join(folder, name));
  return { environment: join(folder, name, "environment"), confirm: yes };
}

/** Keeps pip to a folder of wheels, here empty ones under the names and versions of the requirements. */
function offerWheels(name, requirements) {
  const wheels = join(folder, name);
  mkdirSync(wheels);
  const write = `import sys, zipfile
for name, version in (each.split("==") for each in sys.argv[1:]):
    with zipfile.ZipFile(f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name}/__init__.py", "")
        wheel.writestr(f"{name}-{version}.dist-info/METADATA", f"Metadata-Version: 2.1\\nName: {name}\\nVersion: {version}")
        wheel.writestr(f"{name}-{version}.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr(f"{name}-{version}.dist-info/RECORD", "")`;
  execFileSync(PYTHON, ["-c", write, ...requirements], { cwd: wheels });
  vi.stubEnv("PIP_CONFIG_FILE", "/dev/null");
  vi.stubEnv("PIP_NO_INDEX", "1");
  vi.stubEnv("PIP_FIND_LINKS", wheels);
}

test("nothing is made without a yes", async () => {
  const environment = join(folder, "refused");
  const confirm = vi.fn(async () => false);
  await expect(preparePython({ environment, confirm })).rejects.toThrow("Agree to its installation");
  await expect(preparePython({ environment })).rejects.toThrow("Agree to its installation");
  expect(confirm).toHaveBeenCalledWith(expect.stringContaining(environment));
  expect(existsSync(environment)).toBe(false);
});

test("a failed installation names its cause and is taken up again, and a whole one is not asked about", async () => {
  const environment = join(folder, "own");
  offerWheels("none", []);
  await expect(preparePython({ environment, confirm: yes })).rejects.toThrow("not offered for this system");
  const bare = join(environment, "bin", "python");
  await expect(preparePython({ interpreter: bare })).rejects.toThrow(/cannot train: it lacks .*torch/);

  offerWheels("all", readFileSync("scripts/training/requirements.txt", "utf8").trim().split("\n"));
  expect(await preparePython({ environment, confirm: yes })).toBe(bare);
  expect(await preparePython({ environment })).toBe(bare);
  expect(await preparePython({ interpreter: bare })).toBe(bare);
});

test("a missing or old Python is named", async () => {
  await expect(preparePython({ interpreter: "./no/python" })).rejects.toThrow("no Python interpreter at ./no/python");
  await expect(preparePython(failingPython("old", "it is version 3.9.6", 1))).rejects.toThrow(
    /3\.11 or newer.*3\.9\.6/,
  );
  vi.stubEnv("PATH", folder);
  await expect(preparePython({ environment: join(folder, "absent") })).rejects.toThrow("none was found");
});

test.each([
  ["debian", "ensurepip is not available", "python3-venv"],
  ["full", "OSError: [Errno 28] No space left on device", "the disk is full"],
  ["offline", "connection broken by NewConnectionError\nNo matching distribution", "could not be reached"],
])("%s", async (name, output, cause) => {
  await expect(preparePython(failingPython(name, output))).rejects.toThrow(cause);
});
