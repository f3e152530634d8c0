import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import which from "which";

/** The command that starts code-server: `NAMADIPA_CODE_SERVER`, or the one on PATH. */
export function findCodeServer(): string[] | undefined {
  const program = process.env.NAMADIPA_CODE_SERVER || which.sync("code-server", { nothrow: true });
  if (!program) return undefined;
  // conda-forge's launcher splits arguments at spaces and takes whichever Node is first on PATH.
  const prefix = dirname(dirname(realpathSync(program)));
  const entry = join(prefix, "share", "code-server", "out", "node", "entry.js");
  return existsSync(entry) ? [join(prefix, "bin", "node"), entry] : [program];
}

/** `NAMADIPA_CHROMIUM`, or the one on PATH. */
export function findChromium(): string | undefined {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  return (
    process.env.NAMADIPA_CHROMIUM || names.map((name) => which.sync(name, { nothrow: true })).find(Boolean) || undefined
  );
}

export const canRunInBrowser = Boolean(findCodeServer() && findChromium());
