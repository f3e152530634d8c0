import type { Feature } from "../context";
import { exportCorpus } from "./export-corpus";
import { tagNames } from "./tag-names";

export const EXPORTS: Feature = { commands: { "namadipa.exportCorpus": exportCorpus, "namadipa.tagNames": tagNames } };
