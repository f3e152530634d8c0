/**
 * A correction belongs to a name in a line and a verse. A line that stood once is known wherever it goes. The anchor
 * also says how like the verse its nearest rival was, so that a refrain or a formula is never taken for it later. In
 * doubt, a correction has no place.
 */
import { plainText } from "../../core/text/passages";
import { sourceSpan, type Span } from "../../core/text/phonemes";
import { overlaps } from "../../core/text/spans";
import { EDGE, type Letters, startOf, type Stretch, writtenSpan } from "./letters";
import {
  type Context,
  EXACT,
  exactOccurrences,
  likenessTo,
  neighbourLikeness,
  occurrences,
  verseLikeness,
} from "./likeness";
import type { Anchor } from "./record-kinds";
import { numberAfter, verseAround } from "./verse";

/** Two pādas of a śloka: enough to reach past a refrain of one. */
const NEIGHBOUR_LETTERS = 40;
const EXCERPT_CHARACTERS = 60;
/** With fewer letters beside the name, as in "sañjaya uvāca", a verse does not tell itself from one written later. */
const TELLING_LETTERS = 10;
/** Likenesses: a verse that may have moved, one that keeps a neighbour, and one that keeps both. */
const NEARLY_EXACT = 90;
const ALIKE = 75;
const RECOGNISABLE = 60;
/** That of a line which may be an older state of another. */
const HALF_ALIKE = EXACT / 2;
/** By how much one occurrence must fit better than another to be told from it. */
const MARGIN = 10;
/** The end of a line such as “sañjaya uvāca”, which belongs to the line after it. */
const SPEAKS = /(?:[uo]vAca|[Uo]cuH)$/;

type Words = Pick<Anchor, "before" | "name" | "after">;

export function anchorAt(letters: Letters, stretch: Stretch): Anchor {
  const { text } = letters;
  const start = startOf(letters, stretch);
  const end = start + stretch.end - stretch.start;
  const { verse, line, nextLineEnd } = verseAround(letters, { start, end });
  const context: Context = {
    above: text.slice(Math.max(0, verse.start - NEIGHBOUR_LETTERS), verse.start),
    before: text.slice(verse.start, start),
    name: text.slice(start, end),
    after: text.slice(end, verse.end),
    below: text.slice(verse.end, verse.end + NEIGHBOUR_LETTERS),
  };
  const bestOther = (places: number[], likeness: (at: number) => number): number =>
    places.reduce((best, at) => (at === start ? best : Math.max(best, likeness(at))), 0);
  const copies = exactOccurrences(text, context);
  const rival =
    copies.length > 1
      ? bestOther(copies, (at) => Math.min(...neighbourLikeness(text, at, context)))
      : bestOther(occurrences(text, context.name), (at) => verseLikeness(text, at, context));
  const anchor: Anchor = { ...excerptOf(stretch), ...context, rival };
  if (copies.length > 1) {
    const twins = copies.filter((at) => Math.min(...neighbourLikeness(text, at, context)) === EXACT);
    const number = numberAfter(letters, verse.end);
    anchor.repeated = { number, rank: twins.indexOf(start), of: twins.length, spread: spreadOf(twins) };
  }
  const own = { before: text.slice(line.start, start), name: context.name, after: text.slice(end, line.end) };
  anchor.line = { before: own.before, after: own.after, copies: exactOccurrences(text, own).length };
  const lineRival = anchor.line.copies === 1 ? bestOther(occurrences(text, own.name), lineLikeness(text, own)) : 0;
  if (lineRival >= HALF_ALIKE) anchor.line.rival = lineRival;
  if (SPEAKS.test(own.name + own.after) && line.end < text.length - EDGE.length) {
    const speech = text.slice(line.end, nextLineEnd());
    if (exactOccurrences(text, { ...own, after: own.after + speech }).length === 1) anchor.line.speech = speech;
  }
  // A slice would keep the letters of the whole text in memory.
  return structuredClone(anchor);
}

/** Where a name is written now, if that is beyond doubt. Its earlier anchors count only where the text is as they knew it. */
export function locateAny(letters: Letters, [latest, ...earlier]: readonly Anchor[]): Span | undefined {
  const whereIntact = (anchor: Anchor): number | undefined => {
    const at = byVerse(letters, anchor);
    return at !== undefined && isIntactAt(letters.text, at, anchor) ? at : undefined;
  };
  let at = byLine(letters.text, latest) ?? byVerse(letters, latest) ?? bySpeaker(letters.text, latest);
  if (at !== undefined && hasStayedBehind(letters.text, at, latest)) at = undefined;
  for (const anchor of earlier) at ??= whereIntact(anchor);
  return at === undefined ? undefined : writtenSpan(letters, { start: at, end: at + latest.name.length });
}

/** The anchor of a name whose line stood once and now stands more often, so that the last copy left is not taken for it. */
export function asRepeatedIn(text: string, anchor: Anchor): Anchor | undefined {
  const { name, line } = anchor;
  const telling = tellingLine(anchor);
  if (!line || !telling || exactOccurrences(text, telling).length < 2) return undefined;
  const { before, after } = line;
  return { ...anchor, line: { before, after, copies: exactOccurrences(text, { before, name, after }).length } };
}

/** The fewest letters that tell a name's place from all others in its text. */
export function signatureOf(anchor: Anchor): Words {
  const { above, before, name, after, below, repeated } = anchor;
  const isTelling = !repeated && before.length + after.length >= TELLING_LETTERS;
  const bare = (side: string): string => side.replaceAll(EDGE[0], "");
  return (
    tellingLine(anchor) ?? (isTelling ? anchor : { before: bare(above) + before, name, after: after + bare(below) })
  );
}

/** Where in a part of a text it is worth looking for the name. */
export function possiblePlaces(text: string, anchor: Anchor): number[] {
  if (!text.includes(anchor.name)) return [];
  const line = tellingLine(anchor);
  return [...(line ? exactOccurrences(text, line) : []), ...candidates(text, anchor)];
}

export function isIntactAt(text: string, at: number, { above, before, name, after, below }: Anchor): boolean {
  return text.endsWith(above + before, at) && text.startsWith(name + after + below, at);
}

function tellingLine({ name, line }: Anchor): Words | undefined {
  if (line?.speech) return { before: line.before, name, after: line.after + line.speech };
  const isTelling = line?.copies === 1 && line.before.length + line.after.length >= TELLING_LETTERS;
  return isTelling ? { before: line.before, name, after: line.after } : undefined;
}

function byLine(text: string, anchor: Anchor): number | undefined {
  const line = tellingLine(anchor);
  const found = line ? exactOccurrences(text, line) : [];
  return found.length === 1 ? found[0] : undefined;
}

function byVerse(letters: Letters, anchor: Anchor): number | undefined {
  const { repeated, name, after } = anchor;
  const found = candidates(letters.text, anchor).filter((at) => keepsItsLine(letters, at, anchor));
  const at = repeated && repeated.of > 1 ? byRank(found, repeated) : byLikeness(letters.text, found, anchor);
  if (at === undefined || mayBeOtherCopy(letters, at, anchor) || mayBeRivalLine(letters.text, at, anchor))
    return undefined;
  if (!repeated) return at;
  return numberAfter(letters, at + name.length + after.length) === repeated.number ? at : undefined;
}

/**
 * A refrain says nothing of which verse it is in, though it makes any two verses alike. So all of its verse must
 * stand, or else what was on either side of that, with no copy of the line missing.
 */
function mayBeOtherCopy(letters: Letters, at: number, anchor: Anchor): boolean {
  const { text } = letters;
  const { before, name, after, line, repeated } = anchor;
  if (!line || isIntactAt(text, at, anchor)) return false;
  const copies = exactOccurrences(text, { ...line, name });
  const others = copies.filter((each) => each !== at).length;
  if (line.copies === 1 && others === 0 && tellingLine(anchor)) return false;
  const { verse } = verseAround(letters, { start: at, end: at + name.length });
  const isWhole = text.slice(verse.start, at) === before && text.slice(at + name.length, verse.end) === after;
  // Nothing says which of two copies in one verse has newly come into it.
  const copiesIn = (part: string): number => exactOccurrences(part, { ...line, name }).length;
  if (copiesIn(text.slice(verse.start, verse.end)) > Math.max(1, copiesIn(before + name + after))) return true;
  const hasMoreLines = before.length + after.length > line.before.length + line.after.length;
  if (isWhole && hasMoreLines && !repeated) return false;
  return others < line.copies - 1 || Math.min(...neighbourLikeness(text, at, anchor)) < ALIKE;
}

/** When a line goes, one that was always much like it may come to stand in its verse, and look like its new wording. */
function mayBeRivalLine(text: string, at: number, { name, line }: Anchor): boolean {
  return !!line?.rival && lineLikeness(text, { ...line, name })(at) < Math.min(EXACT, line.rival + MARGIN);
}

/** How well each occurrence of a name fits its line, whatever stands above and below. */
function lineLikeness(text: string, { before, name, after }: Words): (at: number) => number {
  const context = { above: "", before, name, after, below: "" };
  return (at) => verseLikeness(text, at, context);
}

/** Whether the line still stands, with a change, between its old neighbours, so that the one `at` is a copy of it. */
function hasStayedBehind(text: string, at: number, anchor: Anchor): boolean {
  const { above, before, name, after, below, line } = anchor;
  if (!line || isIntactAt(text, at, anchor)) return false;
  const own = line.before + name + line.after;
  const found = { start: at - line.before.length, end: at + name.length + line.after.length };
  const over = (above + before.slice(0, before.length - line.before.length)).slice(-TELLING_LETTERS);
  const under = (after.slice(line.after.length) + below).slice(0, TELLING_LETTERS);
  return occurrences(text, over).some((place) => {
    const start = place + over.length;
    const length = text.slice(start, start + own.length + NEIGHBOUR_LETTERS).indexOf(under);
    const isElsewhere = length > 0 && !overlaps(found, { start, end: start + length });
    return isElsewhere && likenessTo(own, text.slice(start, start + length)) >= HALF_ALIKE;
  });
}

/** A speech has lost its first line, while all lines of its speaker stay, and one comes after the same text as before. */
function bySpeaker(text: string, { above, before, name, line }: Anchor): number | undefined {
  const copies = line?.speech ? exactOccurrences(text, { ...line, name }) : [];
  const found = copies.filter((at) => text.endsWith(above + before, at));
  return copies.length === line?.copies && found.length === 1 ? found[0] : undefined;
}

/** The occurrences of the name that fit well enough, each taken by itself. */
function candidates(text: string, anchor: Anchor): number[] {
  const { before, after, rival } = anchor;
  const neighbours = (at: number): [number, number] => neighbourLikeness(text, at, anchor);
  const beatsRival = (likeness: number): boolean => likeness === EXACT || likeness > (rival + EXACT) / 2;
  const copies = exactOccurrences(text, anchor);
  // One neighbour is not enough: when a verse is deleted, the next copy of its refrain inherits one.
  if (anchor.repeated) {
    return copies.filter((at) => neighbours(at).every((likeness) => likeness >= ALIKE && beatsRival(likeness)));
  }
  if (copies.length === 1 && Math.min(...neighbours(copies[0])) === EXACT) return copies;
  return occurrences(text, anchor.name).filter((at) => {
    const likeness = verseLikeness(text, at, anchor);
    if (likeness < RECOGNISABLE) return false;
    const kept = neighbours(at).filter((each) => each >= ALIKE).length;
    if (kept === 2 && likeness >= rival + MARGIN) return true;
    const needed = kept > 0 ? ALIKE : before.length + after.length < TELLING_LETTERS ? Infinity : NEARLY_EXACT;
    return likeness >= needed && beatsRival(likeness);
  });
}

/** The likeness of a verse takes no heed of order, so a name in another of its lines would fit as well. */
function keepsItsLine(letters: Letters, at: number, anchor: Anchor): boolean {
  const { text } = letters;
  const { name } = anchor;
  const { before, after } = anchor.line ?? {
    before: anchor.before.slice(-TELLING_LETTERS),
    after: anchor.after.slice(0, TELLING_LETTERS),
  };
  if ((before && text.endsWith(before, at)) || (after && text.startsWith(after, at + name.length))) return true;
  const { start, end } = verseAround(letters, { start: at, end: at + name.length }).line;
  return lineLikeness(text.slice(start, end), { before, name, after })(at - start) >= HALF_ALIKE;
}

/** Whether an edit that left this text, away from the name, may have changed what tells the name from its rivals. */
export function changesRivals(text: string, anchor: Anchor): boolean {
  const { name, line } = anchor;
  if (line) {
    const likeness = lineLikeness(text, { ...line, name });
    const telling = line.copies > 1 ? EXACT : (line.rival ?? HALF_ALIKE);
    if (occurrences(text, name).some((at) => likeness(at) >= telling)) return true;
  }
  // The distance between twins changes with an edit anywhere between them.
  if (anchor.repeated) return anchor.repeated.of > 1 || exactOccurrences(text, anchor).length > 0;
  return occurrences(text, name).some((at) => verseLikeness(text, at, anchor) > anchor.rival);
}

function byLikeness(text: string, found: number[], anchor: Anchor): number | undefined {
  const scored = found.map((at) => {
    const [above, below] = neighbourLikeness(text, at, anchor);
    return { at, score: verseLikeness(text, at, anchor) + above + below };
  });
  const [best, next] = scored.sort((one, other) => other.score - one.score);
  // Of a verse and a new copy beside it each keeps one neighbour, and nothing says which is the old one.
  return !next || best.score - next.score >= RECOGNISABLE ? best?.at : undefined;
}

function byRank(twins: number[], { rank, of, spread }: NonNullable<Anchor["repeated"]>): number | undefined {
  return twins.length === of && spreadOf(twins) === spread ? twins[rank] : undefined;
}

function spreadOf(places: number[]): number {
  return places[places.length - 1] - places[0];
}

function excerptOf({ passage, letters, start, end }: Stretch): Pick<Anchor, "written" | "excerpt"> {
  const span = sourceSpan(letters, start, end);
  const [from, to] = [span.start - passage.start, span.end - passage.start];
  const around = passage.text.slice(Math.max(0, from - EXCERPT_CHARACTERS), to + EXCERPT_CHARACTERS);
  return { written: plainText(passage.text.slice(from, to)), excerpt: plainText(around) };
}
