import type { MarkupKind } from "vscode-languageserver";
import type { Entity } from "../entities/catalogue";
import type { Mention } from "../entities/mention";
import type { NameType } from "../recognition/recogniser";
import { normaliseWord } from "../text/normalise";
import { toDevanagari, toIast, toSounds } from "../text/transliterate";

const TYPE_NAMES: Record<NameType, string> = { PER: "Person", LOC: "Place", ORG: "Organisation", MISC: "Other name" };
/** More would push the text out of sight. */
const LISTED_CANDIDATES = 5;

/** The hover of a mention that is written as `form`. */
export function describeMention(mention: Mention, form: string, kind: MarkupKind): string {
  const { entity, lemma, alternatives } = mention;
  const markup = MARKUP[kind];
  const name = entity?.name ?? lemma ?? toIast(toSounds(form));
  const epithet = entity && lemma && !sameName(lemma, entity.name) ? ` · here called ${lemma}` : "";
  const paragraphs = [
    heading(name, markup),
    markup.text(`${TYPE_NAMES[mention.type]} · confidence ${Math.round(mention.confidence * 100)}%${epithet}`),
    entity?.description && markup.text(entity.description),
    entity && links(entity, markup),
    alternatives.length > 0 && (entity ? "Other candidates:" : "Not identified. Candidates:"),
    candidates(alternatives, markup),
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}

/** Saṃjaya is Sañjaya. */
function sameName(one: string, other: string): boolean {
  return normaliseWord(toSounds(one)) === normaliseWord(toSounds(other));
}

function heading(name: string, markup: Markup): string {
  const iast = markup.strong(name.charAt(0).toUpperCase() + name.slice(1));
  return `${iast} · ${markup.text(toDevanagari(toSounds(name)))}`;
}

function links({ dbpedia, wikipedia }: Entity, markup: Markup): string {
  const known = [dbpedia && markup.link("DBpedia", dbpedia), wikipedia && markup.link("Wikipedia", wikipedia)];
  return known.filter(Boolean).join(" · ");
}

function candidates(entities: Entity[], markup: Markup): string {
  const items = entities.slice(0, LISTED_CANDIDATES).map((entity) => {
    // Namesakes with no description differ only in their ids.
    const id = entity.id.replace(/^inm:(.+)/, "no. $1 in Sörensen's index");
    const about = entity.description ?? `${TYPE_NAMES[entity.type]}, ${id}`;
    return `- ${heading(entity.name, markup)}: ${markup.text(about)} ${links(entity, markup)}`.trimEnd();
  });
  if (entities.length > items.length) items.push(`- and ${entities.length - items.length} more`);
  return items.join("\n");
}

interface Markup {
  text(text: string): string;
  strong(text: string): string;
  link(label: string, address: string): string;
}

const MARKUP: Record<MarkupKind, Markup> = {
  plaintext: { text: oneLine, strong: oneLine, link: (label, address) => `${label}: ${address}` },
  markdown: {
    text: escapeMarkdown,
    strong: (text) => `**${escapeMarkdown(text)}**`,
    link: (label, address) => `[${label}](<${address.replace(/[<>\\\s]/g, encodeURIComponent)}>)`,
  },
};

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Editors that show Markdown's source show the backslashes too, so harmless punctuation gets none. */
function escapeMarkdown(text: string): string {
  return oneLine(text).replace(/[\\`*_[\]<>&#~|$@]|^[-+=]|(?<=^\d+)[.)]|[.:](?=\S)/g, "\\$&");
}
