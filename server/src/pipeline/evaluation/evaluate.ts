import type { Task } from "../../task";

export interface EvaluationRequest {
  /** The folder of the model to judge. */
  model: string;
  /** The folder of the model to set beside it, such as `BUNDLED_MODEL`. */
  current?: string;
  /** Labelled corpus files, each scored apart. */
  corpora: string[];
  /** A folder for `report.html` and `evaluation.json`. */
  out?: string;
  /** Scores at most this many sentences of each corpus, evenly spread. */
  limit?: number;
}

export interface Evaluation {
  format: 1;
  /** The model, then the current one. */
  models: {
    name: string;
    folder: string;
    /** One for each corpus. */
    scores: { corpus: string; sentences: number; precision: number; recall: number; f1: number; accuracy: number }[];
  }[];
}

export async function evaluateModels(request: EvaluationRequest, task: Task = {}): Promise<Evaluation> {
  task.signal?.throwIfAborted();
  throw new Error(`No evaluation for ${request.model}.`);
}
