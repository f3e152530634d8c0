/** What the names around a mention say about it. The linker and its training see the same cues. */
import type { Finding, NameType } from "../recognition/recogniser";
import { stemKey } from "../text/stems";
import { toSounds } from "../text/transliterate";

/** A finding with the `stemKey` and `typedKey` of its lemma, and the number of its passage. */
export interface Occurrence {
  finding: Finding;
  key: string;
  typed: string;
  passage: number;
}

export function keyFinding(finding: Finding): Omit<Occurrence, "passage"> {
  const key = stemKey(toSounds(finding.lemma ?? ""));
  return { finding, key, typed: typedKey(key, finding.type) };
}

/** Bhārata the land speaks for another literature than Bhārata the man. */
export function typedKey(key: string, type: NameType): string {
  return type === "LOC" ? `${key} LOC` : key;
}

/** How many passages on either side are a mention's context: about a chapter in all. */
export const CONTEXT_PASSAGES = 40;
/** A list of names says no more than its first hundred or two, and must not cost their square. */
const CONTEXT_NAMES = 120;
const NEAR_PASSAGES = 1;
const WITNESS_CONFIDENCE = 0.4;

export interface Context {
  /** Each name around, the mention's own too, and how many passages away it is at its nearest. */
  distances: Map<string, number>;
  /** The same names by their `typedKey`. */
  typed: Set<string>;
  /** Who was last introduced as speaking. */
  speaker?: string;
}

export function contextOf(occurrences: readonly Occurrence[], index: number): Context {
  const { passage } = occurrences[index];
  const context: Context = { distances: new Map(), typed: new Set() };
  for (let at = Math.max(0, index - CONTEXT_NAMES); at < occurrences.length && at <= index + CONTEXT_NAMES; at++) {
    const { key, typed, finding, passage: other } = occurrences[at];
    const distance = Math.abs(other - passage);
    if (distance > CONTEXT_PASSAGES || (finding.confidence < WITNESS_CONFIDENCE && at !== index)) continue;
    context.typed.add(typed);
    context.distances.set(key, Math.min(distance, context.distances.get(key) ?? distance));
    if (finding.speaks && at <= index) context.speaker = key;
  }
  return context;
}

/** The cues, with their strengths, whose weights are learned for each entity. */
export function cuesOf({ key, finding }: Occurrence, { distances, speaker }: Context): [string, number][] {
  const { case: inCase = "", number = "" } = finding.inflection ?? {};
  const addressed = inCase === "voc" ? "to" : "of";
  const cues: [string, number][] = [
    [`is ${key}`, 1],
    [`is ${key} ${inCase} ${number}`, 1],
    [`number ${number}`, 1],
    [`${speaker ?? "nobody"} speaks ${addressed}`, 1],
  ];
  const dilution = 1 / Math.sqrt(distances.size);
  for (const [other, distance] of distances) {
    if (other === key) continue;
    if (distance <= NEAR_PASSAGES && inCase !== "voc") cues.push([`near ${other}`, 0.5]);
    cues.push([`${addressed} ${other}`, dilution]);
  }
  return cues;
}
