/**
 * Knows where the corrections of a random project may be, and where they must be. A correction links the name of a line
 * to that line's identity, so it is always known whether it is on its own words.
 */
import type { Span } from "../../server/src/core/text/phonemes";
import type { Correction } from "../../server/src/workspace/corrections/record-kinds";
import { type Setting, settingAt, settingsOf, takesPlaceOf } from "./line-settings";
import { type File, type Line, linesOf, NAME, namesIn, textOf, wordingOf } from "./project-lines";

export interface Tally {
  steps: number;
  corrections: number;
  /** Corrections are counted after each step: those of lines that can be told from all others, which must apply. */
  distinct: number;
  /** Those of a repeated line, or of one that was changed where the editor could not see it. */
  ambiguousPlaced: number;
  ambiguousOrphaned: number;
  /** How often a copy of a corrected refrain took its place, so that the file read as if it were that line. */
  replacedByCopy: number;
}

/** The words that a corrected line had when the editor last showed it, and when the store was last told. */
interface Known {
  shown: string;
  stored: string;
  isPlaced?: boolean;
}

export const linkTo = ({ id }: Line): string => `urn:line:${id}`;

function lineOf(correction: Correction): number {
  return Number(correction.kind === "place" && correction.entity!.split(":")[2]);
}

export class Referee {
  private readonly corrected = new Map<number, Known>();
  /** Those that a colleague has corrected in a clone, until that is merged. */
  private readonly onBranch = new Map<number, Known>();
  /** Lines that have stood in two places at once, so that either may be the corrected one. */
  private readonly doubled = new Set<number>();
  /** By a line, the repetitions of it whose corrections it has got. */
  private readonly takenFrom = new Map<number, number[]>();
  /** By a refrain or a speaker's line, each setting that it has had since it was corrected. */
  private readonly settings = new Map<number, Setting[]>();
  private readonly removed: { line: Line; file: File }[] = [];
  /** By a line, the equal ones whose own paste, undo or move would have looked the very same as its did. */
  private readonly standsFor = new Map<number, number[]>();

  constructor(private readonly files: readonly File[]) {}

  /** Throws unless each correction is where it should be. One without a span is reported as an orphan. */
  check(listed: { correction: Correction; file?: File; span?: Span }[], tally: Tally): void {
    for (const { correction, file, span } of listed)
      if (span) this.checkPlace(lineOf(correction), linesOf(file!), span, tally);

    const standing = this.files.flatMap(linesOf);
    for (const { id } of standing) if (standing.filter((each) => each.id === id).length > 1) this.doubled.add(id);
    for (const [id, known] of this.corrected) {
      const own = listed.filter(({ correction }) => lineOf(correction) === id);
      if (own.length === 0) throw new Error(`The correction of line ${id} is neither applied nor reported.`);
      known.isPlaced = own.some(({ span }) => span);
      const line = standing.find((each) => each.id === id);
      if (!line?.words.includes(NAME)) continue;
      // A correction does not pass to a text that has other lines in common with its own, since that may be a witness.
      const home = this.files.find((file) => linesOf(file).includes(line))!;
      const isInWitness =
        !own.some(({ file }) => file === home) && linesOf(home).some(({ id }) => this.doubled.has(id));
      if (isInWitness) this.doubled.add(id);
      const isDistinct = wordingOf(line) === known.shown && !line.isFormula && !this.doubled.has(id);
      if (isDistinct && !known.isPlaced)
        throw new Error(`The correction of line ${id} is orphaned, though its words stand.`);
      tally[isDistinct ? "distinct" : known.isPlaced ? "ambiguousPlaced" : "ambiguousOrphaned"]++;
    }
  }

  /** Before each step. */
  noteSettings(): void {
    const isCorrected = (id: number): boolean => this.corrected.has(id) || this.onBranch.has(id);
    for (const lines of this.files.map(linesOf)) {
      for (const [at, { id, isFormula }] of lines.entries()) {
        if (!isFormula) continue;
        for (const owner of [id, ...(this.takenFrom.get(id) ?? [])].filter(isCorrected))
          this.settings.set(owner, [...(this.settings.get(owner) ?? []), settingAt(lines, at)]);
      }
    }
  }

  noteCorrection(line: Line, inClone: boolean): void {
    for (const replaced of this.takenFrom.get(line.id) ?? []) {
      for (const each of [this.corrected, this.onBranch]) each.delete(replaced);
    }
    (inClone ? this.onBranch : this.corrected).set(line.id, { shown: wordingOf(line), stored: wordingOf(line) });
  }

  noteMerge(): void {
    for (const [id, known] of this.onBranch) this.corrected.set(id, known);
    this.onBranch.clear();
  }

  /** Before an open file shows these lines. */
  noteEdit(file: File, lines: Line[]): void {
    for (const line of lines.filter(({ words }) => words.includes(NAME))) {
      const [old, known] = [file.shown!.find(({ id }) => id === line.id), this.corrected.get(line.id)];
      if (old && known?.isPlaced && known.shown === wordingOf(old)) known.shown = wordingOf(line);
    }
    this.notePuttingBack(file, lines);
  }

  /** A correction that was pasted here is not among the `stored` until the file that it came from is saved too. */
  noteSave({ saved }: File, stored: readonly Correction[]): void {
    for (const id of stored.map(lineOf)) {
      const known = this.corrected.get(id);
      if (!known || !saved.some((line) => line.id === id)) continue;
      known.stored = known.shown;
      // Once the store knows of a copy, the line's own words no longer tell it.
      if (known.isPlaced && !this.onBranch.has(id) && !settingsOf(saved, id)[0].isOnlyCopy)
        for (const old of this.settings.get(id) ?? []) old.isOnlyCopy = false;
    }
  }

  /** Of two equal lines side by side, a file does not show which one another program has taken away. */
  noteMoveOutside(lines: readonly Line[], at: number): void {
    const moved = lines[at];
    for (const other of [lines[at - 1], lines[at + 1]]) {
      if (!other || textOf([other]) !== textOf([moved])) continue;
      this.allowOn(other, [moved]);
      this.allowOn(moved, [other]);
    }
  }

  noteClosing({ shown = [], saved }: File): void {
    for (const known of [...shown, ...saved].flatMap(({ id }) => this.corrected.get(id) ?? []))
      known.shown = known.stored;
  }

  /** A correction must be on its own line, or on a copy that has taken that line's place letter for letter. */
  private checkPlace(id: number, lines: Line[], span: Span, tally: Tally): void {
    const at = namesIn(lines).find(({ start, end }) => start === span.start && end === span.end)?.at;
    if (at === undefined) throw new Error(`The correction of line ${id} is on no name.`);
    const found = lines[at].id;
    if (found === id || this.takenFrom.get(found)?.includes(id)) return;
    const hasTakenPlace =
      this.standsFor.get(found)?.includes(id) || this.settings.get(id)?.some((old) => takesPlaceOf(lines, at, old));
    if (!hasTakenPlace) {
      const known = this.corrected.get(id) ?? this.onBranch.get(id);
      const what = [known?.shown, known?.stored].includes(wordingOf(lines[at])) ? "an equal line" : "other words";
      throw new Error(`The correction of line ${id} is on ${what}, in line ${found}.`);
    }
    this.takenFrom.set(found, [id, ...(this.takenFrom.get(found) ?? [])]);
    tally.replacedByCopy++;
  }

  /** An undo can bring back any line that its file has lost, and a paste the last that any file has. */
  private notePuttingBack(file: File, lines: Line[]): void {
    const lacks = (others: Line[], { id }: Line): boolean => !others.some((each) => each.id === id);
    for (const line of file.shown!.filter((each) => lacks(lines, each))) this.removed.push({ line, file });
    const gone = this.removed.filter((each) => each.file === file || each === this.removed.at(-1));
    for (const added of lines.filter((each) => lacks(file.shown!, each))) {
      const equal = gone.filter(({ line }) => lacks(lines, line) && textOf([line]) === textOf([added]));
      this.allowOn(
        added,
        equal.map(({ line }) => line),
      );
    }
  }

  private allowOn({ id }: Line, equals: readonly Line[]): void {
    const ids = equals.flatMap((line) => [line.id, ...(this.takenFrom.get(line.id) ?? [])]);
    this.standsFor.set(id, [...ids, ...(this.standsFor.get(id) ?? [])]);
  }
}
