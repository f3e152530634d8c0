import { ANSWER_PROMPTS } from "./answer";
import { GRAPH_PROMPTS } from "./graph/prompts";
import { OPINION_PROMPTS } from "./opinion/prompts";
import type { Prompt } from "./prompts";
import { TRANSLATION } from "./translate";

export const ALL_PROMPTS: readonly Prompt[] = [...ANSWER_PROMPTS, TRANSLATION, ...GRAPH_PROMPTS, ...OPINION_PROMPTS];
