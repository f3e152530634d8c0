import which from "which";
import { codeServerCommand } from "../../../scripts/setup.mjs";

/** The command that starts code-server: `NAMADIPA_CODE_SERVER`, or the one on PATH. */
export function findCodeServer(): string[] | undefined {
  const program = process.env.NAMADIPA_CODE_SERVER || which.sync("code-server", { nothrow: true });
  return program ? codeServerCommand(program) : undefined;
}

/** `NAMADIPA_CHROMIUM`, or the one on PATH. */
export function findChromium(): string | undefined {
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  return (
    process.env.NAMADIPA_CHROMIUM || names.map((name) => which.sync(name, { nothrow: true })).find(Boolean) || undefined
  );
}

/** In CI a missing program is a failure, not a reason to skip. */
export const canRunInBrowser = Boolean(process.env.CI || (findCodeServer() && findChromium()));
