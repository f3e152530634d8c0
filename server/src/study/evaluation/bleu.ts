/** Corpus BLEU as sacreBLEU gives it by default: the 13a tokeniser, mixed case, one reference, exponential smoothing. */

const ORDERS = [1, 2, 3, 4];

/** What one sentence adds to the score. */
export interface BleuCounts {
  length: number;
  referenceLength: number;
  /** By the order of the n-grams, from 1. */
  matched: number[];
}

export function countBleu(translation: string, reference: string): BleuCounts {
  const [words, wanted] = [tokenise(translation), tokenise(reference)];
  const matched = ORDERS.map((order) => {
    const left = new Map<string, number>();
    for (const gram of gramsOf(wanted, order)) left.set(gram, (left.get(gram) ?? 0) + 1);
    return gramsOf(words, order).filter((gram) => left.get(gram) && left.set(gram, left.get(gram)! - 1)).length;
  });
  return { length: words.length, referenceLength: wanted.length, matched };
}

/** From 0 to 100. */
export function bleuOf(sentences: readonly BleuCounts[]): number {
  const sum = (count: (sentence: BleuCounts) => number): number =>
    sentences.reduce((all, each) => all + count(each), 0);
  if (sum(({ matched }) => matched[0]) === 0) return 0;
  let smoothing = 1;
  const precisions = ORDERS.map((order) => {
    const total = sum(({ length }) => Math.max(0, length - order + 1));
    const matched = sum((sentence) => sentence.matched[order - 1]);
    return total === 0 ? 0 : matched > 0 ? matched / total : 1 / ((smoothing *= 2) * total);
  });
  const brevity = Math.min(1, Math.exp(1 - sum((each) => each.referenceLength) / sum((each) => each.length)));
  return 100 * brevity * precisions.reduce((product, each) => product * each) ** (1 / ORDERS.length);
}

const ENTITIES = { "&quot;": '"', "&amp;": "&", "&lt;": "<", "&gt;": ">" };

/** The rules of WMT's mteval-v13a. A point or comma stays inside a number. */
function tokenise(sentence: string): string[] {
  let text = sentence.trimEnd().replaceAll("<skipped>", "").replaceAll("-\n", "");
  for (const [entity, sign] of Object.entries(ENTITIES)) text = text.replaceAll(entity, sign);
  const spaced = ` ${text} `
    .replace(/[!-&(-+/:-@[-`{-~]/g, " $& ")
    .replace(/(\D)([.,])/gu, "$1 $2 ")
    .replace(/([.,])(\D)/gu, " $1 $2")
    .replace(/(\d)-/g, "$1 - ");
  return spaced.match(/\S+/g) ?? [];
}

function gramsOf(words: readonly string[], order: number): string[] {
  return words.slice(order - 1).map((_, at) => words.slice(at, at + order).join(" "));
}
