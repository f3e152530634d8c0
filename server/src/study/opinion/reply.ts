/**
 * Reads the names out of an LLM's reply. No JSON parser would do: replies repeat their keys, use any quotes, break off
 * in the middle, and stand among chatter.
 */
import { tagOf } from "./tags";

/** What a reply says of a word or phrase. */
export interface Claim {
  text: string;
  /** Not always one of those that were asked for. */
  tag: string;
  /** Whether it was given as I-, which carries on the name before it. */
  continues: boolean;
}

type IsTag = (label: string) => boolean;

/** Far longer than the names of a passage could fill. A model that repeats itself for ever says nothing new. */
const LONGEST_REPLY = 50_000;
/** A quote closes a string only before punctuation, so that the apostrophes of so'bravīt and δ' stay inside it. */
const QUOTED = String.raw`["'“‘]([^\n]{0,200}?)["'”’](?=[ \t]{0,9}(?:[,:\]})\r\n]|$))`;
const BARE = String.raw`([^\s,"'“‘{}[\]():][^\n,"{}[\]():]{0,200})`;
const TOKEN = new RegExp(String.raw`${QUOTED}|([{}[\]():])|${BARE}`, "g");
const TEXT_FIELD = /^(text|name|entity|word|token|mention|span)$/i;
const TAG_FIELD = /^(tag|type|label|category|class|entity_type)$/i;
const SAYS_NONE = /\{[^{}]{0,2000}\}|\[\s{0,9}\]|\bno (named|names|entit)|^\W{0,9}none\W{0,9}$/i;

/** Undefined if the reply neither lists names nor says, as `{}` does, that there are none. */
export function readClaims(whole: string, tags: { has(tag: string): boolean }): Claim[] | undefined {
  const reply = whole.slice(0, LONGEST_REPLY);
  const isTag: IsTag = (label) => tags.has(tagOf(label));
  const bracketed = claimsInBrackets(reply, isTag);
  const claims = bracketed.length > 0 ? bracketed : claimsInLines(reply, isTag);
  if (claims.length === 0 && !SAYS_NONE.test(reply)) return undefined;
  const named = claims.filter(({ text, tag }) => tag !== "O" && /[\p{L}\p{N}]/u.test(text));
  return [...new Map(named.map((claim) => [JSON.stringify(claim), claim])).values()];
}

function claimsInBrackets(reply: string, isTag: IsTag): Claim[] {
  const claims: Claim[] = [];
  const tokens = [...reply.matchAll(TOKEN)];
  /** The open brackets, each with the key that is in force there and the values that had none. */
  const open: { bracket: string; key?: string; loose: string[] }[] = [];
  let fields: { text?: string; tag?: string } = {};
  for (const [at, [, quoted, mark, bare]] of tokens.entries()) {
    const inner = open.at(-1);
    if (mark && "{[(".includes(mark)) {
      // In `DEVA: [indra]` the key stands outside every bracket.
      const before = tokens[at - 1]?.[2] === ":" ? tokens[at - 2] : undefined;
      const outerKey = (before?.[1] ?? before?.[3])?.replace(/^[\s*`-]+|[*`]/g, "");
      const key = inner ? inner.key : outerKey && isTag(outerKey) ? outerKey : undefined;
      open.push({ bracket: mark, key: mark === "{" ? undefined : key, loose: [] });
    } else if (mark && mark !== ":") {
      const [one, other, third] = open.pop()?.loose ?? [];
      if (other !== undefined && third === undefined && isTag(one) !== isTag(other)) {
        claims.push(isTag(other) ? claimOf(one, other) : claimOf(other, one));
      }
      if (mark !== "}") continue;
      const outer = open.at(-1)?.key;
      const { text, tag = outer && isTag(outer) ? outer : undefined } = fields;
      if (text && tag) claims.push(claimOf(text, tag));
      fields = {};
    } else if (!mark && inner) {
      const value = unescaped(quoted ?? bare.trim());
      const { key, bracket } = inner;
      if (tokens[at + 1]?.[2] === ":") inner.key = value;
      else if (key === undefined || /^(named_)?entities$/i.test(key)) inner.loose.push(value);
      else if (bracket === "{" && TAG_FIELD.test(key)) fields.tag = value;
      else if (bracket === "{" && TEXT_FIELD.test(key)) fields.text = value;
      else if (!isTag(key) && isTag(value)) claims.push(claimOf(key, value));
      // A word that the reply broke off in has lost its closing quote.
      else if (quoted !== undefined || (isTag(key) && at + 1 < tokens.length)) claims.push(claimOf(value, key));
    }
  }
  return claims;
}

/** `DEVA: indraḥ, agniḥ`, `1. **indraḥ** – DEVA`, `indraḥ (DEVA)` and the rows of a table. */
function claimsInLines(reply: string, isTag: IsTag): Claim[] {
  return reply.split("\n").flatMap((line) => {
    const parts = line
      .replace(/^\s*(?:[-*•]|\d+[.)])\s/, "")
      .split(/[:,;|()\t=→–—]|\s->?\s/)
      .map((part) => part.replace(/[*`"“”]/g, "").trim())
      .filter(Boolean);
    if (parts.length === 0 || !isTag(parts[0])) {
      return parts.flatMap((part, at) => (isTag(part) ? claimOf(parts[at - 1], part) : []));
    }
    const claims: Claim[] = [];
    let tag = parts[0];
    for (const part of parts) {
      if (isTag(part)) tag = part;
      else claims.push(claimOf(part, tag));
    }
    return claims;
  });
}

function claimOf(text: string, label: string): Claim {
  return { text: text.trim(), tag: tagOf(label), continues: /^\s*I[-_]/i.test(label) };
}

function unescaped(text: string): string {
  return text.replace(/\\(?:u([\da-f]{4})|(.))/gi, (_, code?: string, sign?: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : sign!,
  );
}
