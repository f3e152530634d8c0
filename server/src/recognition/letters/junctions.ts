/** Sandhi read backwards: what the edge of a word may have been, given the sounds that stand in the text. */
import { normaliseWord } from "../../text/normalise";
import { AVAGRAHA, CONSONANTS, SPACE, VOWELS } from "../../text/sounds";

export interface Junction {
  /** The word's own sounds, and how many sounds of the text they became. */
  own: string;
  length: number;
  /** Whether that is one vowel, shared with the neighbouring word. */
  fused: boolean;
}

/** A word as the lexicon spells it: as it would stand before a pause. */
export function pausaForm(sounds: string): string {
  return normaliseWord(sounds).replace(/[sr]$/, "H").replace(/d$/, "t");
}

const VOICED = VOWELS + "gGNjJYqQRdDnbBmyrlvh";
const UNVOICED = "kKcCwWtTpPSzs";

/** Written sounds, the word's own, and what must come next (after any space). */
const ENDS: [string, string[], string][] = [
  ["o", ["aH"], VOICED + AVAGRAHA],
  ["a", ["aH", "e"], VOWELS],
  ["A", ["AH"], VOICED],
  ["A", ["O"], VOWELS],
  ["a", ["A"], "r"],
  ["I", ["iH"], "r"],
  ["U", ["uH"], "r"],
  ["r", ["H"], VOICED],
  ["S", ["H"], "cCS"],
  ["z", ["H"], "wWzkKpPt"],
  ["s", ["H"], UNVOICED + VOICED],
  ["M", ["m"], CONSONANTS],
  ["M", ["n"], "l"],
  ["N", ["m"], "kKgG"],
  ["N", ["k"], "nm"],
  ["Y", ["m", "n"], "cCjJS"],
  ["R", ["m", "n"], "wWqQ"],
  ["R", ["w"], "nmR"],
  ["n", ["m"], "tTdDn"],
  ["n", ["t"], "nm"],
  ["nn", ["n"], VOWELS],
  ["NN", ["N"], VOWELS],
  ["MS", ["n"], "cC"],
  ["Mz", ["n"], "wW"],
  ["Ms", ["n"], "tT"],
  ["Ml", ["n"], "l"],
  ["d", ["t"], VOICED],
  ["c", ["t"], "cCS"],
  ["j", ["t"], "jJ"],
  ["l", ["t"], "l"],
  ["g", ["k"], VOICED],
  ["q", ["w"], VOICED],
  ["b", ["p"], VOICED],
  ["y", ["i", "I"], VOWELS],
  ["v", ["u", "U"], VOWELS],
  ["r", ["f"], VOWELS],
  ["Av", ["O"], VOWELS],
  ["ay", ["e"], VOWELS],
];

/** Written sounds, the word's own, and what must come before. */
const STARTS: [string, string[], string][] = [
  [AVAGRAHA, ["a"], "eoA"],
  ["C", ["S"], "cY"],
  ["cC", ["C"], VOWELS],
  ["D", ["h"], "d"],
  ["G", ["h"], "g"],
  ["r", ["f"], "a"],
  ["z", ["s"], "iIuUeo" + SPACE],
];

/** A written vowel, and the final and initial vowels that fuse into it. */
const FUSIONS = [
  ["A", "aA", "aA"],
  ["I", "iI", "iI"],
  ["U", "uU", "uU"],
  ["e", "aA", "iI"],
  ["o", "aA", "uU"],
  ["E", "aA", "eE"],
  ["O", "aA", "oO"],
];

interface Rule extends Junction {
  written: string;
  neighbours: string;
}

const UNCHANGED: Junction = { own: "", length: 0, fused: false };
const END_RULES = rulesBySound(ENDS, 1);
const START_RULES = rulesBySound(STARTS, 2);

/** The ways in which a word can end, if all its sounds before `at` are as written. */
export function wordEnds(sounds: string, at: number): Junction[] {
  const found = [UNCHANGED];
  for (const rule of END_RULES.get(sounds[at]) ?? []) {
    const after = at + rule.length;
    const next = sounds[sounds[after] === SPACE ? after + 1 : after];
    if (rule.fused || (sounds.startsWith(rule.written, at) && rule.neighbours.includes(next))) found.push(rule);
  }
  return found;
}

/** The ways in which a word can start at `at`, the fused ones last. */
export function wordStarts(sounds: string, at: number): Junction[] {
  const found = [UNCHANGED];
  for (const rule of START_RULES.get(sounds[at]) ?? []) {
    if (rule.fused || (sounds.startsWith(rule.written, at) && rule.neighbours.includes(sounds[at - 1])))
      found.push(rule);
  }
  return found;
}

function rulesBySound(table: [string, string[], string][], side: 1 | 2): Map<string, Rule[]> {
  const rules = [
    ...table.flatMap(([written, owns, neighbours]) =>
      owns.map((own) => ({ own, length: written.length, fused: false, written, neighbours })),
    ),
    ...FUSIONS.flatMap((row) =>
      [...row[side]].map((own) => ({ own, length: 1, fused: true, written: row[0], neighbours: "" })),
    ),
  ];
  return new Map(rules.map(({ written }) => [written[0], rules.filter((rule) => rule.written[0] === written[0])]));
}
