import type { Feature } from "../context";
import { ask, askClosedBook } from "./ask";
import { editPrompt } from "./prompts";
import { search } from "./search";
import { translate } from "./translate";

export const STUDY: Feature = {
  commands: {
    "namadipa.search": search,
    "namadipa.ask": ask,
    "namadipa.askClosedBook": askClosedBook,
    "namadipa.translate": translate,
    "namadipa.editPrompt": editPrompt,
  },
};
