import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import * as z from "zod";
import { NAME_TYPES } from "../../core/text/name-types";
import { endpointOf } from "../../llm/keys";
import { bundledPath } from "../../support/bundled-path";
import { readRecords, writeRecords } from "../../support/records";
import { createFilter, type Reject } from "../filter";
import { writeCorpusFolder } from "../generation/corpus-folder";
import { generateSentences, openGenerator } from "../generation/generate";
import type { GeneratedSentence } from "../generation/generated-sentence";
import { generateWithLlm } from "../llm-generation";
import { warnOfTruncation } from "../llm-requests";
import type { Seed } from "../seed";
import { gatherSeeds } from "../seeds/gather";
import { SeedGroup } from "../seeds/settings";
import { journalOf, type PipelineRun, type StagePlan } from "./stage";

const SEEDS = "seeds.jsonl";
const CANDIDATES = "candidates.jsonl";

const StoredSeed = z.looseObject({
  name: z
    .string()
    .regex(/^[\p{Script=Latin}\p{Script=Devanagari}\p{M} '’-]{2,200}$/u, "must be a name in IAST or Devanagari"),
  type: SeedGroup.shape.type,
  gender: z.enum(["m", "f", "n"]).optional(),
  plural: z.boolean().optional(),
  period: SeedGroup.shape.period,
});

const StoredCandidate = z.union([
  z.object({
    text: z.string(),
    names: z.array(z.object({ start: z.int(), end: z.int(), type: z.enum(NAME_TYPES) })),
    frame: z.string().optional(),
    seeds: z.array(StoredSeed),
  }),
  z.strictObject({
    text: z.string().optional(),
    tokens: z.array(z.string()).optional(),
    labels: z.array(z.union([z.string(), z.number()])).optional(),
    claimedNames: z.array(z.object({ text: z.string(), type: z.string() })).optional(),
    seeds: z.array(StoredSeed),
  }),
]);

export function planSeeds({ settings: { seeds: settings, seed } }: PipelineRun): StagePlan {
  const { offline, endpoint, groups, limit } = settings;
  return {
    ...(offline ? { settings: { offline } } : { settings: { endpoint, groups, limit }, seed }),
    inputs: [bundledPath("models", "catalogue.tsv")],
    hasBundledInputs: true,
    async make(folder, task) {
      const { seeds, source, counts, warnings } = await gatherSeeds(settings, seed, join(folder, "pages.jsonl"), task);
      await writeRecords(join(folder, SEEDS), seeds);
      const makeshift = offline || source === endpoint ? undefined : true;
      return { files: [SEEDS], counts: { seeds: seeds.length, ...counts }, sources: [source], warnings, makeshift };
    },
  };
}

/** Reads a `seeds.jsonl`, which the user may have edited. */
export async function readSeeds(path: string): Promise<Seed[]> {
  const seeds = await readRecords(path, StoredSeed);
  if (seeds.length === 0) throw new Error(`${path} holds no seeds.`);
  return seeds;
}

export function planGeneration(run: PipelineRun, previous: string): StagePlan {
  const { seed, generate } = run.settings;
  const { count, script, frames, llm } = generate;
  const seedsPath = join(previous, SEEDS);
  if (!llm) {
    return {
      settings: { count, script },
      seed,
      inputs: [seedsPath, ...frames],
      async make(folder, task) {
        const generator = await openGenerator({ seeds: await readSeeds(seedsPath), seed, script }, frames);
        const { sentences, rejects } = await generateSentences(generator, count, task);
        // The rejects go on too, for the filter stage to count and keep.
        const candidates = [...sentences, ...rejects.map(({ candidate }) => candidate)];
        await writeRecords(join(folder, CANDIDATES), candidates);
        const counts = {
          candidates: candidates.length,
          frames: generator.frames.builtIn,
          corpusFrames: generator.frames.corpus,
        };
        return { files: [CANDIDATES], counts, sources: ["built-in frames"] };
      },
    };
  }
  const { model, prompt, sentencesPerRequest, maxTokens, temperature } = llm;
  const url = endpointOf(llm.url);
  const effort = llm.reasoningEffort === "auto" ? {} : { reasoningEffort: llm.reasoningEffort };
  return {
    settings: { count, llm: { url, model, prompt, sentencesPerRequest, maxTokens, temperature, ...effort } },
    seed,
    inputs: [seedsPath],
    async make(folder, task) {
      const seeds = await readSeeds(seedsPath);
      const { candidates, counts } = await generateWithLlm(
        { ...run, settings: llm, seeds, count, seed, journal: journalOf(run) },
        task,
      );
      await writeRecords(join(folder, CANDIDATES), candidates);
      return {
        files: [CANDIDATES],
        counts: { candidates: candidates.length, ...counts },
        sources: [`${model} at ${url}`],
        warnings: warnOfTruncation(counts.truncated, counts.requests),
      };
    },
  };
}

export function planFilter({ settings: { seed } }: PipelineRun, previous: string): StagePlan {
  const input = join(previous, CANDIDATES);
  return {
    settings: {},
    seed,
    inputs: [input],
    async make(folder, task) {
      const candidates = await readRecords(input, StoredCandidate);
      const check = createFilter();
      const sentences: GeneratedSentence[] = [];
      const rejects: Reject[] = [];
      for (const [done, candidate] of candidates.entries()) {
        if (done % 1000 === 0) {
          task.report?.({ done, total: candidates.length, message: "Checking sentences" });
          await setImmediate();
          task.signal?.throwIfAborted();
        }
        const verdict = check(candidate);
        if ("kept" in verdict) sentences.push(verdict.kept);
        else rejects.push(verdict.reject);
      }
      const { counts } = await writeCorpusFolder(
        folder,
        { sentences, rejects, seed, settings: {}, sources: [input] },
        task,
      );
      if (sentences.length === 0) {
        throw new Error(`No sentence passed the filter. The reasons are in ${join(folder, "rejects.jsonl")}.`);
      }
      const { train, validation, unseen, names, rejects: reasons } = counts;
      const parts = ["train", "validation"].flatMap((part) => [`${part}.jsonl`, `${part}.spans.jsonl`]);
      return {
        files: [...parts, ...parts.map((part) => `unseen/${part}`), "rejects.jsonl"],
        counts: {
          train,
          validation,
          unseenTrain: unseen.train,
          unseenValidation: unseen.validation,
          ...names,
          ...reasons,
        },
      };
    },
  };
}
