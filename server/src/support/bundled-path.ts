import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

/** A path in the installed package, from the bundle in `dist/` and from the sources alike. */
export function bundledPath(...parts: string[]): string {
  let root = __dirname;
  while (!existsSync(join(root, "package.json")) && dirname(root) !== root) root = dirname(root);
  return join(root, ...parts);
}
