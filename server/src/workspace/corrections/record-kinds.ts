/**
 * What a store can hold. A new kind of record is a schema in `StoredRecord` with the fields of `decided`: it is then
 * merged, restored, undone and removed like the others and, if it has a `file`, follows that file's name.
 */
import { randomBytes } from "node:crypto";
import * as z from "zod";
import { IRI } from "../../core/identity/own-entity";
import { NAME_TYPES } from "../../core/text/name-types";

const ACTIONS = ["confirm", "reject", "retype", "resize", "add", "relink"] as const;
export type Action = (typeof ACTIONS)[number];

const word = z.string().min(1).max(2000);
const letters = z.string().max(2000);
const type = z.enum(NAME_TYPES);
const time = z.iso.datetime();
/**
 * From the store's folder, with forward slashes, and in NFC since macOS may give a name back in another form. A store
 * that came with a download must not lead out of it.
 */
const file = word
  .normalize()
  .refine((path) => !/^[/\\]|(^|[/\\])\.\.([/\\]|$)/.test(path), "leads out of the workspace");

const decided = {
  id: word,
  /** Shared by the records that one decision made, which are removed together. */
  decision: word.optional(),
  made: time,
  /** When it last moved or got a new anchor. */
  revised: time.optional(),
  /** The id of the original, if it came with a copy of a text. */
  copyOf: word.optional(),
};

const identity = {
  /** Whether a name of type MISC is the title of a work. Absent if that is left to the model. */
  work: z.boolean().optional(),
  /** Null if the user took the link away, and absent if that is left to the model. */
  entity: word.nullable().optional(),
  /** Which of the work's namesakes it is, where it has no entity. Absent if that is left to the model. */
  namesake: z.strictObject({ referent: word, qualifier: word.optional() }).optional(),
};

const Anchor = z.strictObject({
  /** For people alone: the name and its line as they were written. */
  written: word,
  excerpt: word,
  /** The letters of the name, of the rest of its verse, and of the text on either side of that. */
  above: letters,
  before: letters,
  name: word,
  after: letters,
  below: letters,
  /** How well, from 0 to 100, the likeliest other occurrence of the name fitted. */
  rival: z.int().min(0).max(100),
  /** Set if the whole verse stood elsewhere too: the number at its end, and its rank among copies with equal neighbours. */
  repeated: z.strictObject({ number: letters, rank: z.int(), of: z.int(), spread: z.int() }).optional(),
  /** The rest of its line, and how often the line stood. */
  line: z
    .strictObject({
      before: letters,
      after: letters,
      copies: z.int(),
      /** After a speaker's, the next line, if the two stood once. */
      speech: letters.optional(),
      /** Set if it stood once, and another line was much like it: how well that fitted. */
      rival: z.int().min(0).max(100).optional(),
    })
    .optional(),
});
export type Anchor = z.infer<typeof Anchor>;

/** The other texts that had the same words, and so can never be where they went. Absent if that is not known. */
const elsewhere = z.array(word).optional();

const anchored = {
  /** The verse reference when it was made. */
  reference: letters,
  anchor: Anchor,
  /** For a text that goes back to how it was. */
  earlier: z.array(Anchor).optional(),
  elsewhere,
};

const PlaceCorrection = z.strictObject({
  kind: z.literal("place"),
  file,
  ...decided,
  action: z.enum(ACTIONS),
  type,
  lemma: word.optional(),
  ...identity,
  /** The user's own tag, from a second opinion that they accepted. */
  tag: word.optional(),
  ...anchored,
});
export type PlaceCorrection = z.infer<typeof PlaceCorrection>;

/** A verdict on a suggestion that changes no Sanskrit name: a declined one, or any in Latin or Greek. */
const OpinionRecord = z.strictObject({
  kind: z.literal("opinion"),
  file,
  ...decided,
  action: z.enum(["accept", "decline"]),
  type,
  tag: word,
  /** Whether the text is Latin or Greek. */
  foreign: z.boolean().optional(),
  ...anchored,
});
export type OpinionRecord = z.infer<typeof OpinionRecord>;

/** For every form of a stem, in one file or, without `file`, in all. */
const FormsCorrection = z.strictObject({
  kind: z.literal("forms"),
  file: file.optional(),
  ...decided,
  action: z.enum(ACTIONS),
  lemma: word,
  /** The stem that its names get in place of `lemma`. */
  renamed: word.optional(),
  type: type.optional(),
  ...identity,
  /** The sounds and the type of the name on which it was made, for a model that sees it otherwise. */
  example: z.strictObject({ form: letters, type }).optional(),
  /** Whether its forms are looked for inside words, and against the model's names. */
  sought: z.boolean().optional(),
  /** The stem of the model's names whose edges it corrects. */
  replaces: word.optional(),
});
export type FormsCorrection = z.infer<typeof FormsCorrection>;

const EntityRecord = z.strictObject({
  kind: z.literal("entity"),
  ...decided,
  id: word.regex(IRI),
  name: word,
  type,
  description: word.optional(),
});

const Sampling = z.strictObject({ size: z.int(), samples: z.array(word).max(100) });
export type Sampling = z.infer<typeof Sampling>;

/** By which a text is known under another name. */
const TextRecord = z.strictObject({
  kind: z.literal("text"),
  file,
  ...Sampling.shape,
  /** Of all its letters. */
  digest: word.optional(),
  foreign: z.boolean().optional(),
  /** From before it last lost a part. */
  earlier: Sampling.optional(),
  /** The names that it had, under which a merge may bring more corrections. */
  formerly: z.array(word).optional(),
  elsewhere,
  made: time,
});
export type TextRecord = z.infer<typeof TextRecord>;

export const StoredRecord = z.discriminatedUnion("kind", [
  PlaceCorrection,
  OpinionRecord,
  FormsCorrection,
  EntityRecord,
  TextRecord,
]);
export type StoredRecord = z.infer<typeof StoredRecord>;
export type Anchored = PlaceCorrection | OpinionRecord;
export type Correction = Anchored | FormsCorrection;

export function isAnchored(record: StoredRecord): record is Anchored {
  return "anchor" in record;
}

export function isForeign(record?: StoredRecord): boolean {
  return record !== undefined && "foreign" in record && record.foreign === true;
}

/** Whether two are one decision, in a text and in its copy. */
export function areTwins(one: Correction, other: Correction): boolean {
  return (one.copyOf ?? one.id) === (other.copyOf ?? other.id);
}

/** Random, so that the corrections of two branches fall on different lines of the store. */
export function newId(): string {
  return randomBytes(6).toString("hex");
}

let lastMade = 0;

/** No two decisions of one process have the same time, so that "later" always has a meaning. */
export function now(): string {
  lastMade = Math.max(lastMade + 1, Date.now());
  return new Date(lastMade).toISOString();
}
