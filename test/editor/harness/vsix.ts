import { execFile } from "node:child_process";
import { join, resolve } from "node:path";
import { promisify } from "node:util";

const ROOT = resolve(__dirname, "../../..");

/** Packs the current dist/ into a .vsix in `folder`. It does not build, since other tests may be running dist/. */
export async function packageExtension(folder: string): Promise<string> {
  const vsix = join(folder, "namadipa.vsix");
  await promisify(execFile)(process.execPath, [join(ROOT, "scripts", "package.mjs"), "--no-build", "--out", vsix]);
  return vsix;
}
