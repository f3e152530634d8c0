/** Every way to read a stretch of a passage as a known word. */
import { isLetter } from "../../text/sounds";
import { type Junction, wordEnds, wordStarts } from "./junctions";
import { type Lexicon, wordTag } from "./lexicon";
import { genderBit } from "./tags";
import { COST_UNIT, follow, followAll, type Trie } from "./trie";

/**
 * A word between two nodes. Node `2n` lies before sound `n`, and node `2n + 1` in the middle of it, where two words
 * share a vowel.
 */
export interface Reading {
  from: number;
  to: number;
  /** An index into the lexicon's lemmas, or `UNKNOWN`. */
  lemma: number;
  /** A `wordTag`. */
  tag: number;
  /** Its negative log probability. */
  cost: number;
  start: Junction;
  end: Junction;
}

/** An ending of the stems in `STEM_FINALS[final]`. */
export interface Ending {
  to: number;
  final: number;
  inflection: number;
  cost: number;
  end: Junction;
}

export interface Lattice {
  sounds: string;
  /** In the order of `from`. */
  readings: Reading[];
  endingsAt(at: number): Ending[];
}

export const UNKNOWN = -1;

export function buildLattice(lexicon: Lexicon, sounds: string): Lattice {
  const { forms, stems, endings } = lexicon;
  const ends = Array.from({ length: sounds.length + 1 }, (_, at) => wordEnds(sounds, at));
  const knownEndings: Ending[][] = [];
  const readings: Reading[] = [];

  /** Follows the text through a trie, and reports each entry that is a whole word under some sandhi. */
  function walk(
    trie: Trie,
    root: number,
    first: number,
    found: (entry: number, to: number, end: Junction) => void,
  ): void {
    for (let node = root, at = first; node >= 0; node = follow(trie, node, sounds.charCodeAt(at++))) {
      for (const end of ends[at]) {
        const last = followAll(trie, node, end.own);
        if (last < 0) continue;
        const to = 2 * (at + end.length) - Number(end.fused);
        for (let entry = trie.entries[last]; entry < trie.entries[last + 1]; entry++) found(entry, to, end);
      }
    }
  }

  function endingsAt(at: number): Ending[] {
    if (knownEndings[at]) return knownEndings[at];
    const found: Ending[] = [];
    walk(endings, 0, at, (entry, to, end) => {
      found.push({
        to,
        final: endings.values[entry],
        inflection: endings.tags[entry],
        cost: endings.costs[entry] * COST_UNIT,
        end,
      });
    });
    return (knownEndings[at] = found);
  }

  function readStems(from: number, first: number, start: Junction): void {
    for (
      let node = followAll(stems, 0, start.own), at = first;
      node >= 0;
      node = follow(stems, node, sounds.charCodeAt(at++))
    ) {
      for (let entry = stems.entries[node]; entry < stems.entries[node + 1]; entry++) {
        const stem = stems.tags[entry];
        for (const { to, final, inflection, cost, end } of endingsAt(at)) {
          if (final !== (stem & 15) || !((stem >> 4) & genderBit(inflection))) continue;
          const tag = wordTag(stem >> 8, inflection);
          readings.push({
            from,
            to,
            lemma: stems.values[entry],
            tag,
            cost: cost + stems.costs[entry] * COST_UNIT,
            start,
            end,
          });
        }
      }
    }
  }

  for (let at = 0; at < sounds.length; at++) {
    for (const start of wordStarts(sounds, at)) {
      if (start.length === 0 && !isLetter(sounds[at])) continue;
      const from = 2 * at + Number(start.fused);
      walk(forms, followAll(forms, 0, start.own), at + start.length, (entry, to, end) => {
        if (to > from)
          readings.push({
            from,
            to,
            lemma: forms.values[entry],
            tag: forms.tags[entry],
            cost: forms.costs[entry] * COST_UNIT,
            start,
            end,
          });
      });
      readStems(from, at + start.length, start);
    }
  }
  return { sounds, readings, endingsAt };
}

/** The first sound of a word that starts at a node, and the one after the last of a word that ends there. */
export function firstSound(node: number): number {
  return node >> 1;
}

export function soundAfter(node: number): number {
  return (node + 1) >> 1;
}
