import type { Feature } from "../context";
import { LLM_COMMANDS } from "../llm/commands";

export const PIPELINE: Feature = { commands: { ...LLM_COMMANDS } };
