/** What the letter model sees: for each sound, the rows of its one embedding table to add up. */
import { AVAGRAHA, FOREIGN, isLetter, LETTERS, NUMBER, PUNCTUATION, SPACE, STOP } from "../../text/sounds";
import { firstSound, type Lattice, type Reading, soundAfter } from "./lattice";
import { type Lemmas, NAME_SOURCES, NAME_USES } from "./lexicon";
import { INFLECTIONS, PARTS_OF_SPEECH } from "./tags";

const ALPHABET = LETTERS + SPACE + STOP + PUNCTUATION + NUMBER + AVAGRAHA + FOREIGN;
const SOUND_IDS = new Uint8Array(128);
[...ALPHABET].forEach((sound, at) => (SOUND_IDS[sound.charCodeAt(0)] = at + 1));
const SOUNDS = ALPHABET.length + 1;

const TRIGRAMS = 8191;
/** The commonest lemmas have a row of their own. */
export const EMBEDDED_LEMMAS = 14_000;
const PLACES = 4;
const FREQUENCIES = 16;
const MARGINS = [0.01, 1, 2.5, 4.5, 7, 10, 15];
const LENGTHS = 12;
const NAME_KINDS = NAME_USES.length * NAME_SOURCES.length;

/** The number of rows of each feature. Row 0 of each means that it says nothing here. */
const SIZES = {
  sound: SOUNDS,
  bigram: SOUNDS * SOUNDS,
  trigram: TRIGRAMS,
  /** How much worse the likeliest reading of the passage gets if a word must start here, or in the middle of here. */
  start: (MARGINS.length + 1) ** 2,
  // The word of the likeliest reading.
  lemma: 1 + EMBEDDED_LEMMAS,
  wordPlace: 1 + PLACES * PARTS_OF_SPEECH.length * FREQUENCIES,
  inflection: 1 + INFLECTIONS.length,
  wordUse: 1 + NAME_KINDS * 16,
  // The likeliest known name that covers the sound, whether or not that reading has it.
  namePlace: 1 + PLACES * NAME_KINDS,
  nameTypes: 1 + 16 * NAME_SOURCES.length,
  nameFit: 1 + LENGTHS * (MARGINS.length + 1) * NAME_USES.length,
};
export const FEATURE_COUNT = Object.keys(SIZES).length;
const FIRST_ROWS = Object.values(SIZES).map((_, at, sizes) => sizes.slice(0, at).reduce((sum, size) => sum + size, 0));
export const EMBEDDING_ROWS = Object.values(SIZES).reduce((sum, size) => sum + size);

/** What a letter costs that no known word covers, in nats. */
const UNKNOWN_LETTER = 6.5;
const NEVER = NAME_USES.indexOf("never");

/** `FEATURE_COUNT` rows for each sound. */
export function featuresOf(lattice: Lattice, lemmas: Lemmas): Uint16Array {
  const { sounds, readings } = lattice;
  const { before, after, arrivals } = cheapestPaths(lattice);
  const total = after[0];
  const rows = new Uint16Array(sounds.length * FEATURE_COUNT);
  const set = (at: number, first: number, ...values: number[]): void => rows.set(values, at * FEATURE_COUNT + first);

  for (let at = 0; at < sounds.length; at++) {
    const id = (offset: number): number => SOUND_IDS[sounds.charCodeAt(at + offset)] ?? 0;
    const [plain, fused] = [2 * at, 2 * at + 1].map((node) => marginClass(before[node] + after[node] - total));
    set(
      at,
      0,
      id(0),
      id(0) * SOUNDS + id(1),
      (((id(-2) * SOUNDS + id(-1)) * SOUNDS + id(0)) * 31) % TRIGRAMS,
      plain * (MARGINS.length + 1) + fused,
    );
  }

  for (let node = 2 * sounds.length; node > 0; node = arrivals[node]?.from ?? node - 2) {
    const word = arrivals[node];
    if (!word) continue;
    const { lemma, tag } = word;
    const kind = (tag >> 8) * FREQUENCIES + Math.min(lemmas.frequencies[lemma], FREQUENCIES - 1);
    const use = 1 + nameKind(lemmas, lemma) * 16 + lemmas.types[lemma];
    for (let at = firstSound(word.from); at < soundAfter(word.to); at++) {
      set(at, 4, lemma < EMBEDDED_LEMMAS ? 1 + lemma : 0, 1 + kind * PLACES + placeIn(word, at), 1 + (tag & 255), use);
    }
  }

  const worth = new Float32Array(sounds.length).fill(-Infinity);
  for (const name of readings) {
    const { lemma } = name;
    if (!lemmas.types[lemma] || lemmas.uses[lemma] === NEVER) continue;
    const [first, end] = [firstSound(name.from), soundAfter(name.to)];
    const margin = before[name.from] + name.cost + after[name.to] - total;
    const value = end - first - margin;
    const fit =
      (Math.min(end - first, LENGTHS - 1) * (MARGINS.length + 1) + marginClass(margin)) * NAME_USES.length +
      lemmas.uses[lemma];
    for (let at = first; at < end; at++) {
      if (value <= worth[at]) continue;
      worth[at] = value;
      set(
        at,
        8,
        1 + nameKind(lemmas, lemma) * PLACES + placeIn(name, at),
        1 + lemmas.sources[lemma] * 16 + lemmas.types[lemma],
        1 + fit,
      );
    }
  }

  for (let at = 0; at < rows.length; at++) rows[at] += FIRST_ROWS[at % FEATURE_COUNT];
  return rows;
}

interface Paths {
  /** The least cost from the start of the passage to each node, and from there to its end. */
  before: Float64Array;
  after: Float64Array;
  /** The word by which the cheapest path reaches a node; none if it passes over a single sound. */
  arrivals: (Reading | undefined)[];
}

function cheapestPaths({ sounds, readings }: Lattice): Paths {
  const last = 2 * sounds.length;
  const before = new Float64Array(last + 1).fill(Infinity);
  const after = new Float64Array(last + 1).fill(Infinity);
  const arrivals = new Array<Reading | undefined>(last + 1);
  const passing = (node: number): number => (node & 1 ? Infinity : isLetter(sounds[node >> 1]) ? UNKNOWN_LETTER : 0);
  const arrive = (node: number, cost: number, reading?: Reading): void => {
    if (!(cost < before[node])) return;
    before[node] = cost;
    arrivals[node] = reading;
  };
  before[0] = after[last] = 0;
  for (let node = 0, next = 0; node < last; node++) {
    for (; readings[next]?.from === node; next++)
      arrive(readings[next].to, before[node] + readings[next].cost, readings[next]);
    arrive(node + 2, before[node] + passing(node));
  }
  for (let node = last - 1, next = readings.length - 1; node >= 0; node--) {
    if (!(node & 1)) after[node] = after[node + 2] + passing(node);
    for (; next >= 0 && readings[next].from === node; next--)
      after[node] = Math.min(after[node], after[readings[next].to] + readings[next].cost);
  }
  return { before, after, arrivals };
}

function placeIn({ from, to }: Reading, at: number): number {
  return Number(at === firstSound(from)) + 2 * Number(at === soundAfter(to) - 1);
}

function nameKind({ uses, sources }: Lemmas, lemma: number): number {
  return uses[lemma] * NAME_SOURCES.length + sources[lemma];
}

function marginClass(margin: number): number {
  let rank = 0;
  while (rank < MARGINS.length && !(margin < MARGINS[rank])) rank++;
  return rank;
}
