/** The model reads one passage at a time. Its confidence is weighed again here, against the text around. */
import type { Context, Occurrence } from "./context";
import { type Cue, formCues } from "./cues";
import { A_NAME, ANY_ENTITY, type LinkWeights, NO_NAME, weigh } from "./link-weights";
import { EPIC, type Literature, LITERATURES } from "./literatures";

const SURE = 0.999;

export function confidenceOf(weights: LinkWeights, occurrence: Occurrence, context: Context): number {
  const own = wordCues(occurrence);
  const company = companyCues(occurrence, context);
  const odds = logOdds(occurrence.finding.confidence);
  // In the epic, Sörensen's index has settled which epithets and classes of beings count as names.
  const inEpic =
    odds + weigh(weights, A_NAME, own) - weigh(weights, NO_NAME, own) + weigh(weights, ANY_ENTITY, company);
  const [[, recurrence]] = company;
  const elsewhere = odds + recurrence;
  // The litanies of the Purāṇas are like those of the epic.
  const share = shareOf(context, EPIC) + context.listing * shareOf(context, "purana");
  const confidence = 1 / (1 + Math.exp(-share * inEpic - (1 - share) * elsewhere));
  return Math.min(SURE, Math.floor(confidence * 1000) / 1000);
}

function shareOf({ literatures }: Context, literature: Literature): number {
  return literatures[LITERATURES.indexOf(literature)];
}

/** The word itself, and the sounds that it stands between. */
export function wordCues(occurrence: Occurrence): Cue[] {
  const { key, finding } = occurrence;
  return [...formCues(occurrence), [`${finding.before}<${key}`, 1], [`${key}>${finding.after}`, 1]];
}

/** Whether the same word is surely a name nearby, and how thickly names stand in this passage and its neighbours. */
export function companyCues(occurrence: Occurrence, { around, listing }: Context): Cue[] {
  let [recurrence, neighbours, doubtful] = [0, 0, 0];
  for (const other of around) {
    if (other === occurrence) continue;
    const { confidence } = other.finding;
    if (other.key === occurrence.key) recurrence = Math.max(recurrence, confidence - occurrence.finding.confidence);
    if (other.passage === occurrence.passage) neighbours += confidence;
    if (Math.abs(other.passage - occurrence.passage) <= 5) doubtful += confidence * (1 - confidence);
  }
  const odds = logOdds(occurrence.finding.confidence) / 4;
  return [
    ["surer elsewhere", recurrence],
    ["any name", 1],
    ["names beside", Math.log1p(neighbours)],
    ["doubtful names near", Math.log1p(doubtful)],
    ["model's odds", odds],
    ["in a list", listing],
    ["model's odds in a list", listing * odds],
  ];
}

export function logOdds(confidence: number): number {
  const bounded = Math.min(confidence, SURE);
  return Math.log(bounded / (1 - bounded));
}
