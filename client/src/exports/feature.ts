import type { Feature } from "../context";
import { exportCorpus } from "./export-corpus";

export const EXPORTS: Feature = { commands: { "namadipa.exportCorpus": exportCorpus } };
