import type { Edition } from "./edition";
import type { Passage } from "./passages";
import type { Span } from "./phonemes";

/** The passage in which the character at an offset is read: a variant's own, or else that of the main text. */
export function passageAt({ passages }: Edition, offset: number): Passage | undefined {
  const holds = ({ start, end }: Span): boolean => start <= offset && offset < end;
  let [low, high] = [0, passages.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passages[middle].start <= offset) low = middle + 1;
    else high = middle;
  }
  const near = passages.slice(Math.max(0, low - VARIANTS_AROUND), low + VARIANTS_AROUND);
  return near.findLast(({ reading }) => reading && holds(reading)) ?? near.find((each) => !each.reading && holds(each));
}

/** Variants overlap the main text, so the order of passages only tells where to look. */
const VARIANTS_AROUND = 200;
