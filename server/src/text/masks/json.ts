import type { Scheme } from "../schemes";
import { Draft, type Language } from "./draft";
import { passagesOf } from "./draft-passages";
import { lexerOf } from "./lexer";
import type { Block, Reference } from "./mask";

const lex = lexerOf({
  key: [/"[ \t]{0,9}:/],
  quote: [/"/],
  escape: [/\\u[\da-fA-F]{4}/, /\\["\\/bfnrt]/],
  newline: [/[\r\n]/],
  text: [/[^"\\\r\n]+/, /\\/],
});

/** The numbers that the open objects give, as in `{ "mandala": 2, "sukta": 1, … }`. */
interface Numbering {
  objects: { numbers: string[]; isVerse: boolean }[];
  /** The key whose value comes next, if that is such a number. */
  key?: string;
}

const VERSE_KEY = /^(?:verse|stanza|sh?lok|mantra|rik|sutra)/;
const NUMBER_KEY = new RegExp(
  `(?:${VERSE_KEY.source}|^(?:book|canto|chapter|hymn|section|mandal|sukt|kaa?nd|sarg|parv|adhyaa?y|skandh))a?[ _]?(?:no|num|number)?$`,
);
/** More objects, or numbers in one, than any collection has. */
const DEEPEST = 20;

/** Collections of verses often come as JSON. The strings are read, but not the keys; each ends a block. */
export function* maskJson(
  text: string,
  from: number,
  state: Numbering | undefined,
  scheme: Scheme,
): Generator<Block<Numbering>> {
  let numbering = state ?? { objects: [] };
  let start = from;
  let draft: Draft | undefined;
  const blockTo = (end: number, value = new Draft()): Block<Numbering> => {
    const references = [referenceOf(numbering, start)];
    [draft, start] = [undefined, end];
    return { end, after: numbering, read: () => ({ passages: passagesOf(value, scheme), references }) };
  };
  for (const token of lex(text, from)) {
    if (!draft) {
      if (token.kind === "quote" || token.kind === "key") draft = new Draft();
      else for (const [sign] of token.text.matchAll(/[{},[]|\d+/g)) numbering = numberingAfter(sign, numbering);
    } else if (token.kind === "text") draft.write(token.start, token.text, languageOf(token.text));
    else if (token.text === "\\n" || token.text === "\\r") draft.endLine(token.start);
    else if (token.kind === "escape") {
      const character = JSON.parse(`"${token.text}"`) as string;
      draft.substitute(token, character, languageOf(character));
    } else {
      const string = draft.main.pieces[0]?.text.slice(0, 40) ?? "";
      const key = string.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
      if (token.kind === "key") numbering = { ...numbering, key: NUMBER_KEY.test(key) ? key : undefined };
      else numbering = numberingAfter(/^\d+$/.test(string) ? string : ",", numbering);
      yield blockTo(token.end, token.kind === "key" ? undefined : draft);
    }
  }
  yield blockTo(text.length, draft);
}

/** `sign` is a number, a bracket or a comma. */
function numberingAfter(sign: string, { objects, key }: Numbering): Numbering {
  if (sign === "{") return { objects: [...objects.slice(-DEEPEST), { numbers: [], isVerse: false }] };
  if (sign === "}") return { objects: objects.slice(0, -1) };
  const last = objects.at(-1);
  if (!key || !last || !/^\d{1,9}$/.test(sign)) return { objects };
  const numbers = [...last.numbers.slice(-DEEPEST), sign];
  return { objects: objects.with(-1, { numbers, isVerse: last.isVerse || VERSE_KEY.test(key) }) };
}

function referenceOf({ objects }: Numbering, start: number): Reference {
  const division = objects.flatMap(({ numbers }) => numbers).join(".");
  return objects.some(({ isVerse }) => isVerse) ? { start, verse: division } : { start, division };
}

/** Latin letters in a data file are more often a label than a verse. */
function languageOf(text: string): Language {
  return /[\u0900-\u097f]/.test(text) ? "presumed" : "doubtful";
}
