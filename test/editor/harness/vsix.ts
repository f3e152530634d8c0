import { execFile } from "node:child_process";
import { join, resolve } from "node:path";
import { promisify } from "node:util";

const ROOT = resolve(__dirname, "../../..");

/** Packs the current dist/ into a .vsix in `folder`. It does not build, since other tests may be running dist/. */
export async function packageExtension(folder: string, ...flags: string[]): Promise<string> {
  const vsix = join(folder, "namadipa.vsix");
  const script = join(ROOT, "scripts", "package.mjs");
  await promisify(execFile)(process.execPath, [script, "--no-build", "--out", vsix, ...flags]);
  return vsix;
}
