import { isDeepStrictEqual } from "node:util";
import { bisect } from "./bisect";
import { type Format, FORMAT_TABLE } from "./formats";
import { type Block, type Content, LONGEST_HEADER, LOOKAHEAD } from "./masks/mask";
import { PiecedText } from "./pieced-text";
import type { Scheme } from "./schemes";

/** A text cut into blocks by its mask. An edit makes a new one, which shares the blocks that it did not touch. */
export interface Blocks {
  text: PiecedText;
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
  content?: Content;
  origin: number;
}

/** How many characters at either end of a text an edit left as they were. */
export interface Untouched {
  head: number;
  tail: number;
}

export function cutBlocks(text: PiecedText, format: Format, scheme: Scheme): Blocks {
  const empty = { text: new PiecedText([]), format, scheme, starts: Int32Array.of(0), entries: [] };
  return cutAgain(empty, text, { head: 0, tail: 0 });
}

/** Runs the mask from just before the edit until it is in step with the old blocks again. */
export function cutAgain(old: Blocks, text: PiecedText, { head, tail }: Untouched): Blocks {
  const growth = text.length - old.text.length;
  const first = head < LONGEST_HEADER ? 0 : blockAt(old, head - LOOKAHEAD);
  const starts = [old.starts[first]];
  const fresh: Entry[] = [];
  let before = old.entries[first]?.before;
  let resumed = old.entries.length;
  for (const { block, shift } of maskFrom({ ...old, text }, starts[0], before)) {
    const { after, tagsNames = false } = block;
    const end = block.end + shift;
    if (end === starts[starts.length - 1]) continue;
    fresh.push({ before, tagsNames, content: undefined, origin: 0 });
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
  // After an edit near the start, the blocks between the header and the edit have mostly come out as they were.
  const isAsItWas = (at: number, { before }: Entry): boolean =>
    at > 0 &&
    all[at + 1] + LOOKAHEAD <= head &&
    [at, at + 1].every((edge) => all[edge] === old.starts[edge]) &&
    isDeepStrictEqual(old.entries[at].before, before);
  const cut = (old.text.length > 0 ? detached(fresh) : fresh).map((entry, at) =>
    isAsItWas(first + at, entry) ? old.entries[first + at] : entry,
  );
  const entries = old.entries.slice(0, first).concat(cut, old.entries.slice(resumed));
  return { ...old, text, starts: all, entries };
}

/** The block that holds an offset, or the nearest. */
export function blockAt({ starts, entries }: Blocks, offset: number): number {
  return Math.max(0, bisect(entries.length, (at) => starts[at] > offset) - 1);
}

/** What a block holds, and how far it has moved since that was read. */
export function contentOf(blocks: Blocks, at: number): [Content, number] {
  const { starts, entries } = blocks;
  const entry = entries[at];
  if (!entry.content) {
    const [{ block, shift }] = maskFrom(blocks, starts[at], entry.before);
    entry.content = detached(block.read());
    entry.origin = starts[at] - shift;
  }
  return [entry.content, starts[at] - entry.origin];
}

/** Holds any header, and many lines. */
const WINDOW = 2 * LONGEST_HEADER;

/** The blocks from an offset on. A text in pieces is read by windows, so a block's offsets are `shift` too low. */
function* maskFrom(
  { text, format, scheme }: Blocks,
  start: number,
  before: unknown,
): Generator<{ block: Block<unknown>; shift: number }> {
  let [from, state] = [start, before];
  for (let size = text.isJoined ? Infinity : WINDOW, isLast = false; !isLast; size *= 2) {
    // A mask takes the offset 0 for the start of the text.
    const shift = size === Infinity ? 0 : Math.max(0, from - 1);
    const window = text.slice(shift, from + size);
    isLast = from + size >= text.length;
    for (const block of FORMAT_TABLE[format].mask(window, from - shift, state, scheme)) {
      if (!isLast && block.end + LOOKAHEAD > window.length) break;
      yield { block, shift };
      [from, state] = [block.end + shift, block.after];
    }
  }
}

/** A mere slice would keep its whole version of the text in memory for as long as its block lives. */
function detached<Data>(data: Data): Data {
  return structuredClone(data);
}
