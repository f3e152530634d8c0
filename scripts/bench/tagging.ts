/** From text to linked mentions, in this process. Each run has a fresh tagger, so that no passage is cached. */
import type { Mention } from "../../server/src/core/identity/mention";
import { readModelManifest } from "../../server/src/core/recognition/model-folder";
import { loadTransformerRecogniser } from "../../server/src/core/recognition/transformer/recogniser";
import { loadTagger } from "../../server/src/workspace/tagger";
import { type Bench, type Figure, milliseconds, percentile } from "./figure";

/** Enough that starting the second worker and warming up both are a small part of a run. */
const RATE_VERSES = 5_000;
const ROUNDS = 3;
/** The transformer's rate is steady after far fewer. */
const RIVAL_VERSES = 1_000;
const SMALL_VERSES = 1_000;
/** A sample keeps so many verses together, since a name is judged by its neighbours. */
const RUN_OF_VERSES = 100;

export async function measureRate({ verses, device, transformer }: Bench): Promise<Figure[]> {
  const sample = sampleOf(verses, RATE_VERSES);
  const rates: number[] = [];
  while (rates.length < ROUNDS) rates.push((1000 * sample.length) / (await tag(sample.join("\n"), device)).total);
  const rate = percentile(rates, 0.5);

  const figures: Figure[] = [["Text to linked mentions", `${rate.toFixed(0)} verses a second`, ""]];
  if (!transformer) return figures;
  const rivalRate = await rateOfTransformer(transformer, sampleOf(verses, RIVAL_VERSES));
  const result = `${(rate / rivalRate).toFixed(1)} times its ${rivalRate.toFixed(0)} a second`;
  return [...figures, ["Against int8 xlm-roberta-base", result, "30 times"]];
}

export function sampleOf(verses: string[], size: number): string[] {
  const every = Math.max(1, Math.floor(verses.length / size));
  return verses.filter((_, at) => Math.floor(at / RUN_OF_VERSES) % every === 0);
}

async function rateOfTransformer(folder: string, verses: string[]): Promise<number> {
  const rival = await loadTransformerRecogniser(folder, await readModelManifest(folder));
  await rival.mark(verses.slice(0, 10), "iast");
  const total = await milliseconds(() => rival.mark(verses, "iast"));
  await rival.dispose();
  return (1000 * verses.length) / total;
}

export async function measureScaling({ verses, device }: Bench): Promise<Figure[]> {
  const figures: Figure[] = [];
  const shapes = {
    "in verses": (text: string) => text,
    "as one line with no spaces": (text: string) => text.replace(/[\s।]/g, ""),
  };
  for (const [name, shape] of Object.entries(shapes)) {
    const text = shape(verses.slice(0, 10 * SMALL_VERSES).join("\n"));
    const [small, large] = [await tag(text.slice(0, text.length / 10), device), await tag(text, device)];
    figures.push([
      `Ten times the text, ${name}`,
      `${(large.total / small.total).toFixed(1)} times the time`,
      "at most 12",
    ]);
  }
  return figures;
}

export async function measureAgreement({ verses, device }: Bench): Promise<Figure[]> {
  if (device === "cpu") return [];
  const text = verses.slice(0, SMALL_VERSES).join("\n");
  const [cpu, other] = [await tag(text, "cpu"), await tag(text, device)];
  const keyOf = ({ start, end, type, entity }: Mention): string => [start, end, type, entity?.id].join();
  const expected = new Set(cpu.mentions.map(keyOf));
  const same = other.mentions.filter((mention) => expected.has(keyOf(mention))).length;
  const result = `${same} of ${expected.size} mentions the same, ${(cpu.total / other.total).toFixed(1)} times as fast`;
  return [[`On ${other.device}, against the CPU`, result, ""]];
}

interface Run {
  mentions: Mention[];
  device: string;
  /** In milliseconds. */
  total: number;
}

async function tag(text: string, device: string): Promise<Run> {
  const tagger = await loadTagger({ device, inBulk: true });
  let mentions: Mention[] = [];
  const total = await milliseconds(async () => (mentions = await tagger.tag(text)));
  await tagger.recogniser.dispose();
  return { mentions, device: tagger.recogniser.device, total };
}
