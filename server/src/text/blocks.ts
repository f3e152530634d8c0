import { isDeepStrictEqual } from "node:util";
import { bisect } from "./bisect";
import type { Format } from "./formats";
import { maskJson } from "./masks/json";
import { maskLatex } from "./masks/latex";
import { maskMarkdown } from "./masks/markdown";
import { type Content, LONGEST_HEADER, LOOKAHEAD, type Mask } from "./masks/mask";
import { maskPlain } from "./masks/plain";
import { maskTei } from "./masks/tei";
import type { Scheme } from "./schemes";

/** A text cut into blocks by its mask. An edit makes a new one, which shares the blocks that it did not touch. */
export interface Blocks {
  text: string;
  format: Format;
  scheme: Scheme;
  /** Block `i` runs from `starts[i]` to `starts[i + 1]`. */
  starts: Int32Array;
  entries: readonly Entry[];
}

interface Entry {
  before: unknown;
  tagsNames: boolean;
  /** With offsets as they were when the block began at `origin`. */
  content?: Content & { origin: number };
}

/** How many characters at either end of a text an edit left as they were. */
export interface Untouched {
  head: number;
  tail: number;
}

const MASKS = {
  plain: maskPlain,
  tei: maskTei,
  latex: maskLatex,
  markdown: maskMarkdown,
  json: maskJson,
} as Record<Format, Mask<unknown>>;

export function cutBlocks(text: string, format: Format, scheme: Scheme): Blocks {
  return cutAgain({ text: "", format, scheme, starts: Int32Array.of(0), entries: [] }, text, { head: 0, tail: 0 });
}

/** Runs the mask from just before the edit until it is in step with the old blocks again. */
export function cutAgain(old: Blocks, text: string, { head, tail }: Untouched): Blocks {
  const growth = text.length - old.text.length;
  const first = head < LONGEST_HEADER ? 0 : blockAt(old, head - LOOKAHEAD);
  const starts = [old.starts[first]];
  const fresh: Entry[] = [];
  let before = old.entries[first]?.before;
  let resumed = old.entries.length;
  for (const { end, after, tagsNames = false } of MASKS[old.format](text, starts[0], before, old.scheme)) {
    if (end === starts[starts.length - 1]) continue;
    fresh.push({ before, tagsNames, content: undefined });
    starts.push(end);
    before = after;
    if (end <= text.length - tail || end === text.length) continue;
    const same = blockAt(old, end - growth);
    if (old.starts[same] !== end - growth || !isDeepStrictEqual(old.entries[same].before, after)) continue;
    resumed = same;
    break;
  }

  const all = new Int32Array(first + starts.length + old.entries.length - resumed);
  all.set(old.starts.subarray(0, first));
  all.set(starts, first);
  for (let from = resumed + 1, to = first + starts.length; to < all.length;) all[to++] = old.starts[from++] + growth;
  const entries = old.entries.slice(0, first).concat(old.text ? detached(fresh) : fresh, old.entries.slice(resumed));
  return { ...old, text, starts: all, entries };
}

/** The block that holds an offset, or the nearest. */
export function blockAt({ starts, entries }: Blocks, offset: number): number {
  return Math.max(0, bisect(entries.length, (at) => starts[at] > offset) - 1);
}

/** What a block holds, and how far it has moved since that was read. */
export function contentOf({ text, format, scheme, starts, entries }: Blocks, at: number): [Content, number] {
  const entry = entries[at];
  if (!entry.content) {
    const [block] = MASKS[format](text, starts[at], entry.before, scheme);
    entry.content = { ...detached(block.read()), origin: starts[at] };
  }
  return [entry.content, starts[at] - entry.content.origin];
}

/** A mere slice would keep its whole version of the text in memory for as long as its block lives. */
function detached<Data>(data: Data): Data {
  return structuredClone(data);
}
