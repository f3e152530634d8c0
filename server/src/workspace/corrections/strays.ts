/**
 * Corrections whose words have gone to another file: by a rename, a split or a moved verse. They apply there from the
 * moment that it is beyond doubt, and the store is told when either text is saved. In doubt, they are orphans.
 */
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { signatureOf } from "./anchor";
import { digestOf } from "./digest";
import { stemStandsIn } from "./forms";
import { occurrences } from "./likeness";
import { identify, type ProjectTexts } from "./project-texts";
import {
  type Anchored,
  areTwins,
  type Correction,
  isAnchored,
  isForeign,
  type StoredRecord,
  type TextRecord,
} from "./record-kinds";
import { isCopy, isPart, likeness, lostSamples } from "./samples";
import type { Store } from "./store";

/** The share of its samples by which a text is recognised. */
const RECOGNISED = 0.7;
/** This many letters beside a name, still standing, show that it was respelt and not moved. */
const REMNANT_LETTERS = 8;

export interface Strays {
  /** The present name of each file that is gone. */
  heirs: Map<string, string>;
  /** A correction of every form goes to each part of its text, and stays where it was too. */
  moves: { correction: Correction; to: string }[];
  /** The letters of the texts that they move to, by which one is known if it is renamed before the store is told. */
  destinations: Map<string, string>;
  /** Those that apply nowhere. */
  orphans: Correction[];
}

export const NO_STRAYS: Strays = { heirs: new Map(), moves: [], destinations: new Map(), orphans: [] };

interface Search {
  store: Store;
  texts: ProjectTexts;
  /** The names of the store's texts, and whether those are all. */
  files(): Promise<{ files: string[]; complete: boolean }>;
  /** What was found last time. Typing in an open text does not undo that. */
  last: Strays;
  heirs: Strays["heirs"];
}

export async function findStrays(store: Store, texts: ProjectTexts, last = NO_STRAYS): Promise<Strays> {
  let listed: ReturnType<Search["files"]> | undefined;
  const strays: Strays = { heirs: new Map(), moves: [], destinations: new Map(), orphans: [] };
  const search: Search = { store, texts, last, heirs: strays.heirs, files: () => (listed ??= filesOf(store, texts)) };
  for (const file of store.missing.filter((each) => store.corrections.has(each))) {
    const heir = await findHeir(search, file);
    if (heir !== undefined) strays.heirs.set(file, heir);
  }

  for (const file of store.corrections.keys()) {
    if (file === undefined) continue;
    const home = store.missing.includes(file) ? strays.heirs.get(file) : file;
    const corrections = store.corrections
      .get(file)!
      .filter((each) => home !== undefined || !livesOnInCopy(store, each));
    if (corrections.length === 0) continue;
    const unplaced = home === undefined ? corrections : await texts.unplaced(store.pathOf(home), corrections);

    // Nothing leaves a text that merely cannot be read.
    const moves = unplaced ? await findParts(search, file, home) : [];
    for (const correction of unplaced?.filter(isAnchored) ?? []) {
      const to = await findWords(search, correction, home);
      if (to === undefined) continue;
      moves.push({ correction, to });
      if (!strays.destinations.has(to)) strays.destinations.set(to, await texts.letters(store.pathOf(to)));
    }
    const moved = new Set(moves.map(({ correction }) => correction.id));
    strays.moves.push(...moves);
    strays.orphans.push(...(unplaced ?? corrections).filter(({ id }) => !moved.has(id)));
  }
  return strays;
}

export async function filesOf(store: Store, texts: ProjectTexts): ReturnType<Search["files"]> {
  if (!store.folder) return { files: [], complete: false };
  const { paths, complete } = await texts.under(store.folder);
  return { files: paths.map((path) => store.fileOf(path)), complete };
}

/** The one text that is likest a file that is gone, and that was not there beside it. */
async function findHeir(search: Search, file: string): Promise<string | undefined> {
  const { store, texts, last } = search;
  const known = last.heirs.get(file);
  const corrections = store.corrections.get(file) ?? [];
  const isSavedCopy = (other: string): boolean => corrections.some((each) => hasTwin(store, other, each));
  if (known !== undefined && isOpen(search, known) && !isSavedCopy(known)) return known;
  const { files } = await search.files();
  const renamed = files.filter((each) => store.textRecord(each)?.formerly?.includes(file));
  const record = store.textRecord(file);
  if (renamed.length === 1 || !record) return renamed[0];

  // A text that lives on in a copy was likelier deleted than renamed, so only its very letters are taken for it.
  const mustBeSame = corrections.every((each) => livesOnInCopy(store, each));
  const heirs: { file: string; share: number; isSame: boolean }[] = [];
  for (const other of files) {
    if (record.elsewhere?.includes(other) || isSavedCopy(other)) continue;
    const letters = await texts.letters(store.pathOf(other), isForeign(record));
    const share = likeness(record, letters);
    const isSame = record.digest
      ? record.digest === digestOf([letters])
      : share === 1 && record.size === letters.length;
    if (isSame || (!mustBeSame && share >= RECOGNISED && !mayBeWitness(store, record, other, files)))
      heirs.push({ file: other, share, isSame });
  }
  const same = heirs.filter(({ isSame }) => isSame);
  const best = same.length > 0 ? same : heirs.filter(({ share }) => heirs.every((each) => each.share <= share));
  const chosen = best.length > 1 ? best.filter((each) => basename(each.file) === basename(file)) : best;
  return chosen.length === 1 ? chosen[0].file : undefined;
}

/** A witness may have been renamed too. Where none were noted, a text with corrections of its own is taken for one. */
function mayBeWitness(store: Store, { elsewhere }: TextRecord, file: string, files: string[]): boolean {
  return elsewhere ? elsewhere.some((each) => !files.includes(each)) : store.corrections.has(file);
}

/** The one text that has newly got the words that `home` has lost. */
async function findWords(search: Search, correction: Anchored, home?: string): Promise<string | undefined> {
  const { store, texts, last } = search;
  const appliesIn = async (file: string): Promise<boolean> =>
    (await texts.unplaced(store.pathOf(file), [correction]))?.length === 0;
  const pasted = [...texts.opened.values()].flatMap(({ path, followed }) =>
    followed.wasPasted(correction.id) && store.covers(path) ? store.fileOf(path) : [],
  );
  const known = last.moves.flatMap((move) => (move.correction.id === correction.id ? move.to : []));
  for (const file of [...pasted, ...(await Promise.all(known.map((each) => presentName(search, each))))]) {
    if (file !== home && [file, home].some((each) => each && isOpen(search, each)) && (await appliesIn(file)))
      return file;
  }

  const elsewhere = knownElsewhere(store, correction);
  if (!elsewhere) return undefined;
  const lettersOf = (file: string): Promise<string> => texts.letters(store.pathOf(file), isForeign(correction));
  const left = home === undefined ? "" : await lettersOf(home);
  const { before, name, after } = signatureOf(correction.anchor);
  const [side, withName] = before.length > after.length ? [before, before + name] : [after, name + after];
  const isRespelt =
    side.length >= REMNANT_LETTERS && occurrences(left, side).length > occurrences(left, withName).length;
  if (isRespelt) return undefined;

  const { files, complete } = await search.files();
  if (!complete || elsewhere.some((file) => !files.includes(file))) return undefined;
  // The words may as well have come from another text that had them, or with a copy of that.
  const words = before + name + after;
  const witnesses = await Promise.all(elsewhere.map(lettersOf));
  if (witnesses.some((letters) => !letters.includes(words))) return undefined;
  const newcomers: string[] = [];
  for (const file of files.filter((each) => each !== home && !elsewhere.includes(each))) {
    const letters = await lettersOf(file);
    if (letters.includes(words) && ![left, ...witnesses].some((each) => isCopy(each, letters))) newcomers.push(file);
  }
  const [to] = newcomers;
  return newcomers.length === 1 && !hasTwin(store, to, correction) && (await appliesIn(to)) ? to : undefined;
}

/** The other texts that had a correction's words, if that is known. */
function knownElsewhere(store: Store, correction: Anchored): string[] | undefined {
  if (correction.elsewhere) return correction.elsewhere;
  // A merge can bring corrections for a file that the other branch has renamed, and whose record is gone with it.
  if (!store.textRecord(correction.file)) return [];
  // A copy that never had the words stands in for its original, once that text is deleted.
  const ofDeleted = store.missing.flatMap((file) => store.corrections.get(file) ?? []).filter(isAnchored);
  return ofDeleted.find((each) => each.elsewhere && areTwins(each, correction))?.elsewhere;
}

/** A file's corrections of every form, for the new texts that are made of what it has lost. */
async function findParts(search: Search, file: string, home?: string): Promise<Strays["moves"]> {
  const { store, texts } = search;
  const ofForms = store.corrections.get(file)?.filter((each) => each.kind === "forms") ?? [];
  const record = store.textRecord(file);
  if (ofForms.length === 0 || !record) return [];
  const left = home === undefined ? "" : await texts.letters(store.pathOf(home));
  const losses = [record, record.earlier ?? record]
    .map((sampling) => ({ sampling, lost: lostSamples(sampling, left) }))
    .filter(({ lost }) => lost.length > 0);
  if (losses.length === 0) return [];

  const moves: Strays["moves"] = [];
  for (const to of (await search.files()).files) {
    if (to === home || store.textRecord(to) || record.elsewhere?.includes(to)) continue;
    const letters = await texts.letters(store.pathOf(to));
    if (!losses.some(({ sampling, lost }) => isPart(sampling, lost, letters)) || isCopy(left, letters)) continue;
    moves.push(...ofForms.filter((each) => stemStandsIn(letters, each)).map((correction) => ({ correction, to })));
  }
  return moves;
}

/** Of a text that may have been renamed, in the editor or outside it. */
async function presentName(search: Search, file: string): Promise<string> {
  const { store, texts, heirs, last } = search;
  const isRenamed = (each: StoredRecord): each is TextRecord => each.kind === "text" && !!each.formerly?.includes(file);
  if (existsSync(store.pathOf(file))) return file;
  const recorded = heirs.get(file) ?? [...store.records.values()].find(isRenamed)?.file;
  if (recorded !== undefined) return recorded;
  const same: string[] = [];
  for (const other of (await search.files()).files) {
    if ((await texts.letters(store.pathOf(other))) === last.destinations.get(file)) same.push(other);
  }
  return same.length === 1 ? same[0] : file;
}

/** A text was saved under another name, and the original deleted. */
function livesOnInCopy(store: Store, correction: Correction): boolean {
  const isCopied = (each: Correction): boolean => each.made >= correction.made && areTwins(each, correction);
  return [...store.corrections].some(([file, own]) => file && !store.missing.includes(file) && own.some(isCopied));
}

function hasTwin(store: Store, file: string, correction: Correction): boolean {
  return store.corrections.get(file)?.some((each) => areTwins(each, correction)) ?? false;
}

function isOpen({ store, texts }: Search, file: string): boolean {
  return texts.opened.has(identify(store.pathOf(file)));
}
