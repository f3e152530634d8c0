import type { Feature } from "../context";
import { removeApiKey, setApiKey } from "./keys";
import { setUpLlm } from "./set-up";

export const LLM_COMMANDS: Feature["commands"] = {
  "namadipa.setUpLlm": setUpLlm,
  "namadipa.setApiKey": setApiKey,
  "namadipa.removeApiKey": removeApiKey,
};
