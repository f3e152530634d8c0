import { Parser } from "htmlparser2";
import moo from "moo";
import type { Span } from "../phonemes";

export interface XmlToken extends Span {
  /** `other` is a comment, declaration or instruction, and `broken` a tag or comment that is still being typed. */
  kind: "text" | "entity" | "cdata" | "open" | "close" | "empty" | "other" | "broken";
  /** Of a tag, with its prefix if it has one. Otherwise empty. */
  name: string;
  attributes: Record<string, string>;
}

/** Every character is in one token, well-formed or not. No entity is looked up, and no DTD is read. */
export function* xmlTokens(text: string, from = 0): Generator<XmlToken> {
  for (const { type, offset, text: source } of LEXER.clone().reset(text.slice(from))) {
    const start = from + offset;
    const end = start + source.length;
    if (type === "tag") yield { kind: source.endsWith("/>") ? "empty" : "open", start, end, ...readTag(source) };
    else {
      const name = type === "close" ? source.slice(2, -1).trim() : "";
      yield { kind: type as XmlToken["kind"], start, end, name, attributes: NO_ATTRIBUTES };
    }
  }
}

const NO_ATTRIBUTES = Object.freeze({});

// No rule reads past the next opening of its own kind: a fault stays where it is, and time stays linear.
const LEXER = moo.compile({
  other: {
    match: [/<!--(?:(?!<!--)[^])*?-->/, /<\?[^<]*?\?>/, /<![A-Z](?:[^<>"[]|"[^"]{0,5000}"){0,5000}[>[]/, /\]\s{0,9}>/],
    lineBreaks: true,
  },
  cdata: { match: /<!\[CDATA\[(?:(?!<!\[CDATA\[)[^])*?\]\]>/, lineBreaks: true },
  close: { match: /<\/[^\s<>]+\s*>/, lineBreaks: true },
  tag: { match: /<[A-Za-z_][\w:.-]*(?:\s+[\w:.-]+\s*=\s*(?:"[^"<]*"|'[^'<]*')){0,200}\s*\/?>/, lineBreaks: true },
  broken: [/<[^<>\r\n]*>/, /<[!/?]?[\w:.-]*(?: +[\w:.-]+=(?:"[!#-;=-~]*"?)?){0,200}/],
  entity: /&#?[\w.-]{1,40};/,
  text: { match: [/[^<&\]\r\n]+/, /\r\n|[&\]\r\n]/], lineBreaks: true },
});

let tag: Pick<XmlToken, "name" | "attributes">;
const tagParser = new Parser({ onopentag: (name, attributes) => (tag = { name, attributes }) }, { xmlMode: true });

function readTag(source: string): typeof tag {
  tagParser.parseComplete(source);
  return tag;
}
