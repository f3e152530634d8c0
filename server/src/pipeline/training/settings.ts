import { z } from "zod";

export const TrainingSettings = z.strictObject({
  /** Passes over the corpus. A fraction stops within a pass. */
  epochs: z.number().positive(),
  /** Sentences per step, over all processes together. */
  batchSize: z.int().positive(),
  learningRate: z.number().positive().lt(1),
  /** The share of the steps over which the learning rate rises from zero. */
  warmup: z.number().min(0).lt(1),
  seed: z.int().min(0).max(0xffffffff),
  freezeEmbeddings: z.boolean(),
  /** Transformers only: batches of sentences of like length waste less on padding. */
  groupByLength: z.boolean(),
  /** Transformers only. */
  bf16: z.boolean(),
  checkpointSteps: z.int().positive(),
});
export type TrainingSettings = z.infer<typeof TrainingSettings>;
