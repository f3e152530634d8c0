import type { Span } from "../text/phonemes";
import type { Scheme } from "../text/schemes";

export const NAME_TYPES = ["PER", "LOC", "ORG", "MISC"] as const;
export type NameType = (typeof NAME_TYPES)[number];

/** A model that finds names. What it finds in a passage depends on that passage alone. */
export interface Recogniser {
  /** The model's name, and the device that it really runs on. */
  readonly name: string;
  readonly device: string;
  /** For each passage, its names in order and without overlaps, down to `LOWEST_CONFIDENCE`. */
  recognise(passages: readonly string[], scheme: Scheme): Promise<Finding[][]>;
  dispose(): Promise<void>;
}

/** A name in a passage, with offsets into the passage's text. */
export interface Finding extends Span {
  type: NameType;
  confidence: number;
  /** The stem, in IAST. */
  lemma?: string;
}

export const LOWEST_CONFIDENCE = 0.2;
export const DEFAULT_THRESHOLD = 0.45;
