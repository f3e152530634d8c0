/** What the names around a mention say about it. The linker and its training see the same cues. */
import { remembering } from "../../support/remembering";
import type { Bearer, Bearers } from "./bearers";
import type { Context, Occurrence } from "./context";

/** A cue and its strength. */
export type Cue = [string, number];

const NEAR_PASSAGES = 1;
/** Each name's cues are spelt once, since a string that is made anew must be hashed anew. */
const cuesFrom = remembering((key) => ({ near: `near ${key}`, to: `to ${key}`, of: `of ${key}` }));

/** The cues whose weights are learned for each entity. */
export function cuesOf(occurrence: Occurrence, { distances, speaker }: Context, bearers: Bearers): Cue[] {
  const addressed = occurrence.finding.inflection?.case === "voc" ? "to" : "of";
  const cues: Cue[] = [...formCues(occurrence), [`${speaker ?? "nobody"} speaks ${addressed}`, 1]];
  const dilution = 1 / Math.sqrt(distances.size);
  distances.forEach((distance, other) => {
    if (other === occurrence.key || !bearers.has(other)) return;
    const spelt = cuesFrom(other);
    if (distance <= NEAR_PASSAGES && addressed === "of") cues.push([spelt.near, 0.5]);
    cues.push([spelt[addressed], dilution]);
  });
  return cues;
}

export function formCues({ key, finding }: Occurrence): Cue[] {
  const { case: inCase = "", number = "" } = finding.inflection ?? {};
  return [
    [`is ${key}`, 1],
    [`is ${key} ${inCase} ${number}`, 1],
    [`number ${number}`, 1],
  ];
}

/** The cues that mean the same for every entity, and so serve the rare ones too. */
export function generalCues(bearer: Bearer, { finding }: Occurrence, { distances }: Context): Cue[] {
  const { entity } = bearer;
  const allNames = bearer.allNames();
  let [around, near] = [0, 0];
  for (const key of (allNames.size < distances.size ? allNames : distances).keys()) {
    const distance = distances.get(key);
    const other = allNames.get(key);
    if (!other || other === bearer || distance === undefined) continue;
    around = Math.max(around, other.share);
    near = Math.max(near, other.share / (1 + distance / 3));
  }
  return [
    ["share", Math.log(bearer.share) / 4],
    ["standard", Number(bearer.standard)],
    ["named around", around],
    ["named near", near],
    [`${entity.type} as ${finding.type}`, 1],
    [`${entity.gender ?? ""} as ${finding.inflection?.gender ?? ""}`, 1],
  ];
}
