/** The letter model: a recurrent network over phonemes and what the lexicon says about them. */
import { join } from "node:path";
import type { InferenceSession } from "onnxruntime-node";
import { remembering } from "../../remembering";
import { normalise } from "../../text/normalise";
import { type Phonemes, readPhonemes, soundSpan, sourceSpan, type Span } from "../../text/phonemes";
import type { Scheme } from "../../text/schemes";
import { SPACE } from "../../text/sounds";
import { toIast } from "../../text/transliterate";
import { type ModelManifest, readModelFile } from "../model-folder";
import type { Finding, Recogniser, Word } from "../recogniser";
import { loadRuntime } from "../runtime";
import { openSession } from "../session";
import { FEATURE_COUNT, featuresOf } from "./features";
import { buildLattice, type Lattice } from "./lattice";
import { readLexicon } from "./lexicon-file";
import { decodeNames } from "./names";
import { type Head, INFLECTIONS, PARTS_OF_SPEECH, type Predictions } from "./tags";
import { decodeName, decodeWords, type Evidence } from "./words";

/** The opening of the Bhagavadgītā, on which devices are compared. */
const SAMPLE = "Darmakzetre kurukzetre samavetA yuyutsavaH|mAmakAH pARqavAScEva kimakurvata saYjaya";
const SAMPLE_VERSES = 32;

export interface LetterRecogniser extends Recogniser {
  /** Gives lemmas and cases to the names that another model has found in the passages. */
  lemmatise(passages: readonly string[], scheme: Scheme, found: Finding[][]): Promise<Finding[][]>;
}

export async function loadLetterRecogniser(
  folder: string,
  manifest: ModelManifest,
  device: string,
): Promise<LetterRecogniser> {
  const [lexicon, { Tensor }] = await Promise.all([
    readModelFile(join(folder, "lexicon.bin"), readLexicon),
    loadRuntime(),
  ]);

  /** Time comes first, and the lengths keep the padding from reaching any passage. */
  function feedsOf(lattices: Lattice[]): InferenceSession.FeedsType {
    const lengths = Int32Array.from(lattices, ({ sounds }) => sounds.length);
    const longest = Math.max(...lengths);
    const rows = new Int32Array(longest * lattices.length * FEATURE_COUNT);
    lattices.forEach((lattice, index) => {
      const features = featuresOf(lattice, lexicon.lemmas);
      for (let from = 0, to = index * FEATURE_COUNT; from < features.length; from += FEATURE_COUNT) {
        for (let feature = 0; feature < FEATURE_COUNT; feature++) rows[to + feature] = features[from + feature];
        to += lattices.length * FEATURE_COUNT;
      }
    });
    return { features: new Tensor(rows, [longest, lattices.length, FEATURE_COUNT]), lengths: new Tensor(lengths) };
  }

  const opened = await openSession(join(folder, "model.onnx"), device, () =>
    feedsOf(new Array<Lattice>(SAMPLE_VERSES).fill(buildLattice(lexicon, SAMPLE))),
  );

  async function read<T>(
    passages: readonly string[],
    scheme: Scheme,
    decode: (evidence: Evidence, phonemes: Phonemes, index: number) => T[],
  ): Promise<T[][]> {
    const results = passages.map((): T[] => []);
    const spoken = passages
      .map((text, index) => ({ index, phonemes: normalise(readPhonemes(text, scheme)) }))
      .filter(({ phonemes }) => phonemes.sounds);
    for (const batch of batchesByLength(spoken, ({ phonemes }) => phonemes.sounds.length)) {
      const lattices = batch.map(({ phonemes }) => buildLattice(lexicon, phonemes.sounds));
      const outputs = await opened.session.run(feedsOf(lattices));
      batch.forEach(({ index, phonemes }, row) => {
        const evidence = { lattice: lattices[row], lemmas: lexicon.lemmas, predictions: predictionsOf(outputs, row) };
        results[index] = decode(evidence, phonemes, index);
      });
    }
    return results;
  }

  return {
    name: manifest.name,
    kind: "letters",
    get device() {
      return opened.device;
    },
    recognise: (passages, scheme) => read(passages, scheme, findingsOf),
    analyse: (passages, scheme) =>
      read(passages, scheme, (evidence, phonemes, at) => wordsOf(evidence, phonemes, passages[at])),
    lemmatise: (passages, scheme, found) =>
      read(passages, scheme, (evidence, phonemes, at) =>
        found[at].map((finding) => {
          const name = soundSpan(phonemes, finding);
          return name.start < name.end ? { ...finding, ...grammarOf(evidence, name) } : finding;
        }),
      ),
    dispose: () => opened.session.release(),
  };
}

/** Every passage of a batch costs as much as its longest, so none may be shorter than this share of that. */
const LEAST_FILL = 0.75;

function batchesByLength<T>(items: readonly T[], lengthOf: (item: T) => number): T[][] {
  const batches: T[][] = [];
  for (const item of items.toSorted((a, b) => lengthOf(b) - lengthOf(a))) {
    const batch = batches.at(-1);
    if (batch && lengthOf(item) >= LEAST_FILL * lengthOf(batch[0])) batch.push(item);
    else batches.push([item]);
  }
  return batches;
}

function predictionsOf(outputs: InferenceSession.ReturnType, row: number): Predictions {
  const of = (head: Head): Float32Array => {
    const { data, dims } = outputs[head];
    return (data as Float32Array).subarray(row * dims[1] * dims[2], (row + 1) * dims[1] * dims[2]);
  };
  return {
    place: of("place"),
    type: of("type"),
    start: of("start"),
    partOfSpeech: of("partOfSpeech"),
    inflection: of("inflection"),
  };
}

const BESIDE = 3;
/** A long text has each such handful of sounds hundreds of times, and keeps it once. */
const shared = remembering((sounds) => sounds);

function findingsOf(evidence: Evidence, phonemes: Phonemes): Finding[] {
  const { sounds } = phonemes;
  const unspaced = (from: number, to: number): string => sounds.slice(Math.max(0, from), to).replaceAll(SPACE, "");
  let taken = 0;
  return decodeNames(sounds, evidence.predictions).flatMap((name, at, names) => {
    // In Devanagari one sign can hold the end of a name and the start of the next.
    const { start, end } = sourceSpan(phonemes, name.start, name.end);
    const { type, confidence } = name;
    const { lemma, inflection, speaks } = grammarOf(evidence, name);
    const before = shared(unspaced(name.start - 2 * BESIDE, name.start).slice(-BESIDE));
    const after = shared(unspaced(name.end, name.end + 2 * BESIDE).slice(0, BESIDE));
    const follows = at > 0 && unspaced(names[at - 1].end, name.start).length <= BESIDE;
    const from = Math.max(start, taken);
    taken = end;
    return from < end
      ? [{ start: from, end, type, confidence, lemma, inflection, speaks, before, after, follows }]
      : [];
  });
}

function grammarOf(evidence: Evidence, name: Span): Pick<Finding, "lemma" | "inflection" | "speaks"> {
  const { lemma, tag } = decodeName(evidence, name);
  const speaks = /^ ?u?vAca(\||$)/.test(evidence.lattice.sounds.slice(name.end, name.end + 7));
  return { lemma: toIast(lemma), inflection: INFLECTIONS[tag & 255], speaks };
}

function wordsOf(evidence: Evidence, phonemes: Phonemes, passage: string): Word[] {
  const parted = (at: number): boolean =>
    /^[^-\u2010\u00ad]*\s/.test(passage.slice(phonemes.ends[at - 1], phonemes.starts[at]));
  return decodeWords(evidence, parted).map(({ start, end, form, lemma, tag }) => ({
    ...sourceSpan(phonemes, start, end),
    form: toIast(form),
    lemma: toIast(lemma),
    partOfSpeech: PARTS_OF_SPEECH[tag >> 8],
    inflection: INFLECTIONS[tag & 255],
  }));
}
