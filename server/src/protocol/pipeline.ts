import { RequestType } from "vscode-languageserver-protocol";
import type { RunModel } from "../pipeline/stages/trained-models";
import { bundledPath } from "../support/bundled-path";

export { BUNDLED_MODEL } from "../core/recognition/model-folder";
export type { Job, PipelineTalk, Question, StagesJob } from "../pipeline/process/messages";
export type { OpenSuggestion } from "../pipeline/labelling/review";
export { LABEL_FAULTS, REJECT_REASONS } from "../pipeline/reject-reasons";
export type { StageName, StageOutcome, StageProgress } from "../pipeline/stages/run";
export type { RunModel };

/** The program that runs a `Job`. The editor starts it itself, so that a run outlives a restart of the server. */
export const PIPELINE_PROCESS = bundledPath("dist", "pipeline-process.js");

/** The models that were trained in some run folders, each folder's newest first. Paths are the disk's, as in a `Job`. */
export const TrainedModelsRequest = new RequestType<{ runFolders: string[] }, RunModel[], void>(
  "namadipa/trainedModels",
);

/** Fails with the cause unless the folder at this path holds a model of a kind that the server can load. */
export const CheckModelRequest = new RequestType<{ folder: string }, void, void>("namadipa/checkModel");
