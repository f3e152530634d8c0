import type { Task } from "../../task";
import type { PythonChoice } from "./python-environment";
import type { TrainingSettings } from "./settings";

export interface TrainingRequest {
  /** Corpus files, in any format that we read. */
  train: string[];
  /** Each gets its own curves. */
  validation: string[];
  /** The model's folder. It appears only when the model is whole; checkpoints wait in `<out>.partial`. */
  out: string;
  /** `letters` (the default), `xlm-roberta`, `indicbert`, an encoder's hub name or folder, or a letter model's folder. */
  base?: string;
  /** What differs from the base's preset. */
  settings?: Partial<TrainingSettings>;
  /** Whether a different model in `out` may be replaced. */
  replace?: boolean;
  /** More than one runs a transformer under torchrun. */
  processes?: number;
  python?: PythonChoice;
}

export interface TrainedModel {
  folder: string;
  name: string;
}

/** Trains a model, or goes on from the last checkpoint of the same request. A finished request costs nothing. */
export async function trainModel(request: TrainingRequest, task: Task = {}): Promise<TrainedModel> {
  task.signal?.throwIfAborted();
  throw new Error(`No trainer for ${request.base ?? "letters"}.`);
}
