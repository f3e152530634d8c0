/** Mahānāma's labels, typed by the catalogue and cleaned of their systematic slips. */
import type { Entity } from "../../server/src/entities/catalogue";
import { stemKey } from "../../server/src/text/stems";
import type { StemmedExample, StemmedName } from "./augment";
import type { EpicVerse } from "./mahanama";
import type { NameKnowledge } from "./name-knowledge";

/** In narendra and rājendra, indra is "lord". */
const LORD_OF = /(nar|rAj|gaj|mfg|vAnar|pArTiv|manuj|mAnav|rAkzas|dvij|vipr|SEl|nAg|vAraR|dEty|dAnav|Bujag|pannag)$/;
/** Rarer than this, a common word marked as a name is from a litany, and teaches nothing about other texts. */
const RECURRING = 5;

export function epicExample(
  { sounds, names }: EpicVerse,
  entities: Map<string, Entity>,
  knowledge: NameKnowledge,
): StemmedExample {
  const cleaned = names.flatMap(({ start, end, entity, stem }): StemmedName[] => {
    if (stem === "indra" && LORD_OF.test(sounds.slice(0, start))) return [];
    const known = knowledge.get(stemKey(stem));
    const unclear = (known?.use === "never" && known.epicCount < RECURRING) || Math.abs(end - start - stem.length) > 6;
    // The index files "the rākṣasa" under whoever is meant.
    const type = known?.types[0] === "MISC" && known.use === "always" ? "MISC" : entities.get(entity)?.type;
    return [{ start, end, type: unclear ? undefined : type, stem }];
  });
  return { sounds, names: cleaned };
}
