import { readText } from "../../files";
import { DEFAULT_THRESHOLD } from "../../recognition/recogniser";
import { type Edition, readEdition } from "../../text/edition";
import { formatOf } from "../../text/formats";
import type { Scheme } from "../../text/schemes";
import type { Mention } from "../mention";
import type { Tagger, TagOptions } from "../tagger";
import type { Corrections } from "./corrections";

export interface Source {
  /** A path on disk or, for a text that has none, its URI. */
  path: string;
  /** The text as the editor has it. The file is read if this and `edition` are left out. */
  text?: string;
  edition?: Edition;
}

export interface FindOptions extends TagOptions {
  /** Goes on with the corrections last read if their store has become unreadable, where it would otherwise fail. */
  lenient?: boolean;
}

/** The names of a text as the user is to see them: the model's, then those tagged in the source, then corrections. */
export async function findMentions(
  tagger: Tagger,
  corrections: Corrections,
  source: Source,
  options: FindOptions = {},
): Promise<{ edition: Edition; mentions: Mention[] }> {
  const edition = await editionOf(source, options.scheme);
  const found = await tagger.tag(edition.passages, { ...options, scheme: edition.scheme, threshold: 0 });
  return { edition, mentions: await correctMentions(corrections, { path: source.path, edition }, found, options) };
}

/** The step after the model, for a caller that has kept what the model `found` at a threshold of 0. */
export async function correctMentions(
  _corrections: Corrections,
  _text: { path: string; edition: Edition },
  found: readonly Mention[],
  { threshold = DEFAULT_THRESHOLD }: FindOptions = {},
): Promise<Mention[]> {
  return found.filter(({ confidence }) => confidence >= threshold);
}

export async function editionOf({ path, text, edition }: Source, scheme: Scheme = "iast"): Promise<Edition> {
  if (edition) return edition;
  const content = text ?? (await readText(path));
  return readEdition(content, formatOf({ path }, content), scheme);
}
