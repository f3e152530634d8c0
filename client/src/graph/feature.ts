import type { Feature } from "../context";
import { askGraph } from "./ask";
import { evaluateLlm } from "./evaluate";
import { exportGraph, importGraph, removeGraph } from "./files";
import { askSecondOpinion, decideAll, decideHere, forgetAccepted, reviewSuggestions, startOpinions } from "./opinion";
import { addRelation, removeRelation } from "./relations";
import { showGraph } from "./show";

export const GRAPH: Feature = {
  commands: {
    "namadipa.showGraph": showGraph,
    "namadipa.askGraph": askGraph,
    "namadipa.addRelation": addRelation,
    "namadipa.removeRelation": removeRelation,
    "namadipa.importGraph": importGraph,
    "namadipa.exportGraph": exportGraph,
    "namadipa.removeGraph": removeGraph,
    "namadipa.secondOpinion": askSecondOpinion,
    "namadipa.reviewSuggestions": reviewSuggestions,
    "namadipa.acceptSuggestion": decideHere("accept"),
    "namadipa.rejectSuggestion": decideHere("reject"),
    "namadipa.acceptAllSuggestions": decideAll("accept"),
    "namadipa.dismissSuggestions": decideAll("dismiss"),
    "namadipa.removeTag": forgetAccepted,
    "namadipa.evaluateLlm": evaluateLlm,
  },
  start: startOpinions,
};
