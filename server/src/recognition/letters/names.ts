/** From the model's predictions for each letter to names. */
import type { Span } from "../../text/phonemes";
import { AVAGRAHA, isLetter, SPACE } from "../../text/sounds";
import { NAME_TYPES, type NameType } from "../recogniser";
import { FIRST, HEADS, INSIDE, LAST, PLAIN_START, type Predictions } from "./tags";

export interface NameSpan extends Span {
  type: NameType;
  confidence: number;
}

/** Spans less likely than this add nothing to a confidence. */
const NEGLIGIBLE = 0.005;
/** Lower than any threshold, since the text around may yet speak for a faint name. */
const FAINTEST = 0.02;
/** Some labels of the training data take in the particle after a name, as in virāṭaś ca. */
const PARTICLE = /(?<=..[SsM]) ?(c[aAeEoO]|t[uv]|taT[AE])$/;
/** Those labels also make the model doubt that a word starts there, so little likelihood is asked for. */
const PARTICLE_START = Math.log(0.05);

/**
 * A span's probability is that of a name starting at its first letter, going on at each one inside and ending at the
 * last. A name's confidence also counts the spans within a letter of it, as a shared vowel may go either way, and
 * includes the probability of its type.
 */
export function decodeNames(sounds: string, predictions: Predictions): NameSpan[] {
  const place = (at: number, label: number): number => Math.exp(predictions.place[at * HEADS.place + label]);
  const spans: (Span & { chance: number })[] = [];
  for (let start = 0; start < sounds.length; start++) {
    let open = isLetter(sounds[start]) || sounds[start] === AVAGRAHA ? place(start, FIRST) : 0;
    for (
      let at = start + 1;
      open > NEGLIGIBLE && (isLetter(sounds[at]) || sounds[at] === SPACE || sounds[at] === AVAGRAHA);
      at++
    ) {
      // Where the model sees no name at all, neither going on nor ending is likely.
      const inName = Math.max(place(at, INSIDE) + place(at, LAST), open / 2);
      const chance = (open * place(at, LAST)) / inName;
      if (chance > NEGLIGIBLE && sounds[at] !== SPACE)
        spans.push({ start, end: endBeforeParticle(sounds, predictions, { start, end: at + 1 }), chance });
      open *= place(at, INSIDE) / inName;
    }
  }
  const names: NameSpan[] = [];
  for (const { start, end } of spans.sort((a, b) => b.chance - a.chance)) {
    if (names.some((name) => name.start < end && start < name.end)) continue;
    const near = spans.filter((span) => Math.abs(span.start - start) <= 1 && Math.abs(span.end - end) <= 1);
    const [type, share] = likeliestType(predictions, start, end);
    const confidence =
      Math.min(
        1,
        near.reduce((sum, { chance }) => sum + chance, 0),
      ) * share;
    if (confidence >= FAINTEST) names.push({ start, end, type, confidence: Math.floor(confidence * 1000) / 1000 });
  }
  return names.sort((a, b) => a.start - b.start);
}

function endBeforeParticle(sounds: string, predictions: Predictions, { start, end }: Span): number {
  const match = PARTICLE.exec(sounds.slice(start, end));
  const isWord = match && predictions.start[(end - match[1].length) * HEADS.start + PLAIN_START] > PARTICLE_START;
  return isWord ? start + match.index : end;
}

function likeliestType({ type }: Predictions, start: number, end: number): [NameType, number] {
  const shares = NAME_TYPES.map((_, index) => {
    let sum = 0;
    for (let at = start; at < end; at++) sum += Math.exp(type[at * HEADS.type + index]);
    return sum / (end - start);
  });
  const best = Math.max(...shares);
  return [NAME_TYPES[shares.indexOf(best)], best];
}
