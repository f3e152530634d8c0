import { readEdition } from "../../server/src/text/edition";
import type { Format } from "../../server/src/text/formats";
import { applyEdits, respell } from "../../server/src/text/respell";
import type { Scheme, Script } from "../../server/src/text/schemes";

export function inScript(text: string, to: Script, format: Format = "plain", from: Scheme = "iast") {
  return applyEdits(text, respell(readEdition(text, format, from), to).edits);
}

export const schemeOf = (script: Script): Scheme => (script === "devanagari" ? "iast" : script);
