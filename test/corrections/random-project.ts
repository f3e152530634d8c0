/** A small project, and all that its editor, other programs and a colleague may do to it, at random. */
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Random, randomFor } from "../../server/src/pipeline/generation/random";
import { portablePath } from "../../server/src/support/paths";
import type { Edit } from "../../server/src/workspace/corrections/clipboard";
import { newId, now } from "../../server/src/workspace/corrections/record-kinds";
import { STORE_PATH } from "../../server/src/workspace/corrections/store";
import { TextEdit } from "../../server/src/workspace/corrections/text-edit";
import { Editor } from "./editor";
import { type File, type Line, NAME, namesIn, spell, textOf } from "./project-lines";
import { linkTo, Referee, type Tally } from "./referee";

const SYLLABLES = "ka ti su ro ve dā ṣṭa bhi jña tra śu ge pra lo hṛ cī dya sva na mu".split(" ");
/** Without them, a line may be taken for Hindi or Pali, and not be read at all. */
const ENDINGS = ["sya", "ḥ", "bhiḥ", "bhyāṃ"];
const FORMULAS = [`${NAME} uvāca`, `sa jayati sadā ${NAME} sarvalokasukhāvahaḥ`];
const MOST_FILES = 4;

export class RandomProject {
  readonly log: string[] = [];
  private editor: Editor;
  private readonly files: File[] = [];
  private readonly referee = new Referee(this.files);
  private branch?: { base: string; store: string };
  private readonly random: Random;
  private count = 0;

  constructor(
    private readonly folder: string,
    seed: number,
  ) {
    this.random = randomFor(String(seed));
    this.editor = new Editor(join(folder, "main"));
    for (const length of [7, 4]) {
      this.files.push({ name: this.newName(), saved: Array.from({ length }, () => this.newLine()), undo: [] });
      this.write(this.files.at(-1)!);
    }
  }

  /** Each with how often it is taken. */
  private readonly steps: [number, (file: File) => Promise<unknown>][] = [
    [6, this.correct],
    [6, this.emend],
    [2, this.insertLine],
    [2, this.deleteLine],
    [4, this.moveLine],
    [3, this.swapLines],
    [3, this.moveToOtherFile],
    [5, this.undo],
    [6, this.save],
    [2, this.closeUnsaved],
    [1, this.transliterate],
    [1, this.rename],
    [1, this.renameOutside],
    [1, this.editOutside],
    [1, this.saveAs],
    [1, this.split],
    [1, this.restart],
    [2, this.branchOrMerge],
  ];

  async step(tally: Tally): Promise<void> {
    const step = this.random.pick(this.steps.flatMap(([weight, each]) => Array<typeof each>(weight).fill(each)));
    const file = this.random.pick(this.files);
    this.log.push(`${step.name} ${file.name}`);
    this.referee.noteSettings();
    await step.call(this, file);
    await this.check(tally);
    tally.steps++;
    if (step === this.correct) tally.corrections++;
  }

  private async check(tally: Tally): Promise<void> {
    const listed = (await this.editor.list()).map(({ correction, path, span }) => ({
      correction,
      file: this.files.find(({ name }) => name === portablePath(this.editor.folder, path!)),
      span,
    }));
    this.referee.check(listed, tally);
  }

  private async correct(file: File): Promise<void> {
    const lines = await this.open(file);
    await this.correctIn(this.editor, file.name, lines);
  }

  private async correctIn(editor: Editor, name: string, lines: Line[]): Promise<void> {
    const names = namesIn(lines);
    if (names.length === 0) return;
    const { at, start, end } = this.random.pick(names);
    const edit = await TextEdit.begin(editor.corrections, editor.text(name));
    const link = { action: "relink", type: "PER", lemma: "rāma", entity: linkTo(lines[at]) } as const;
    edit.putName({ start, end, ...link }, { decision: newId(), made: now() });
    await edit.commit("Linked");
    await editor.draw(name);
    this.referee.noteCorrection(lines[at], editor !== this.editor);
    this.log.push(`  line ${lines[at].id}`);
  }

  /** One word of a line is replaced, which may be its name. */
  private async emend(file: File): Promise<void> {
    const lines = await this.open(file);
    if (lines.length === 0) return;
    const at = this.random.below(lines.length);
    const word = this.random.below(lines[at].words.length);
    const line = { ...lines[at], words: lines[at].words.with(word, this.newWord()) };
    const start = textOf(lines.slice(0, at)).length + spell(line).slice(0, word).join(" ").length + Math.sign(word);
    await this.edit(file, lines.with(at, line), {
      start,
      removed: spell(lines[at])[word],
      inserted: spell(line)[word],
    });
  }

  private async insertLine(file: File): Promise<void> {
    await this.paste(file, [this.newLine()]);
  }

  private async deleteLine(file: File): Promise<void> {
    await this.cut(file, 1);
  }

  private async moveLine(file: File): Promise<void> {
    await this.paste(file, await this.cut(file, 1 + this.random.below(2)));
  }

  private async moveToOtherFile(file: File): Promise<void> {
    await this.paste(this.random.pick(this.files), await this.cut(file, 1 + this.random.below(2)));
  }

  /** As Alt+Up does it: the line above is put in below, and then taken out. */
  private async swapLines(file: File): Promise<void> {
    const lines = await this.open(file);
    if (lines.length < 2) return;
    const at = this.random.below(lines.length - 1);
    const [start, end] = [at, at + 2].map((each) => textOf(lines.slice(0, each)).length);
    const upper = textOf([lines[at]]);
    await this.edit(
      file,
      lines.toSpliced(at, 2, lines[at + 1], lines[at]),
      { start: end - 1, removed: "", inserted: `\n${upper.trimEnd()}` },
      { start, removed: upper, inserted: "" },
    );
  }

  private async undo(file: File): Promise<void> {
    const last = file.undo.pop();
    if (!last) return;
    const inverse = last.edits.map(({ start, removed, inserted }) => ({ start, removed: inserted, inserted: removed }));
    await this.edit(file, last.lines, ...inverse.reverse());
    file.undo.pop();
  }

  private async transliterate(file: File): Promise<void> {
    const lines = await this.open(file);
    const changed = lines.map((line) => ({ ...line, devanagari: !lines[0]?.devanagari }));
    await this.edit(file, changed, { start: 0, removed: textOf(lines), inserted: textOf(changed) });
  }

  private async save(file: File): Promise<void> {
    if (!file.shown) return;
    file.saved = file.shown;
    await this.editor.save(file.name);
    const [store] = this.editor.corrections.stores.above(this.editor.folder);
    this.referee.noteSave(file, store.corrections.get(file.name) ?? []);
  }

  private async closeUnsaved(file: File): Promise<void> {
    if (!file.shown) return;
    await this.editor.close(file.name);
    this.referee.noteClosing(file);
    Object.assign(file, { shown: undefined, undo: [] });
  }

  private async saveAndClose(file: File): Promise<void> {
    await this.save(file);
    await this.closeUnsaved(file);
  }

  private async rename(file: File): Promise<void> {
    await this.saveAndClose(file);
    await this.editor.rename(file.name, (file.name = this.newName()));
  }

  private async renameOutside(file: File): Promise<void> {
    await this.saveAndClose(file);
    renameSync(this.pathOf(file), join(this.editor.folder, (file.name = this.newName())));
  }

  /** Another program moves a line, and transliterates the text. */
  private async editOutside(file: File): Promise<void> {
    await this.saveAndClose(file);
    if (file.saved.length === 0) return;
    const at = this.random.below(file.saved.length);
    this.referee.noteMoveOutside(file.saved, at);
    const moved = file.saved.toSpliced(at, 1).toSpliced(this.random.below(file.saved.length), 0, file.saved[at]);
    const devanagari = this.random.below(2) === 0;
    file.saved = moved.map((line) => ({ ...line, devanagari }));
    this.write(file);
  }

  /** The original is then deleted, and its corrections with it. */
  private async saveAs(file: File): Promise<void> {
    await this.open(file);
    await this.save(file);
    const old = this.pathOf(file);
    await this.editor.saveAs(file.name, (file.name = this.newName()));
    file.undo = [];
    rmSync(old);
  }

  private async split(file: File): Promise<void> {
    if (this.files.length === MOST_FILES) return;
    const lines = await this.cut(file, 3);
    if (lines.length === 0) return;
    const part: File = { name: this.newName(), saved: [], undo: [] };
    this.files.push(part);
    this.write(part);
    await this.paste(part, lines);
    for (const each of [part, file]) await this.save(each);
  }

  private async restart(): Promise<void> {
    for (const file of this.files) await this.saveAndClose(file);
    this.editor = new Editor(this.editor.folder);
  }

  /** A colleague corrects a clone. Later, Git merges that store with this one, whatever has become of the texts. */
  private async branchOrMerge(): Promise<void> {
    for (const file of this.files) await this.save(file);
    const ours = join(this.editor.folder, STORE_PATH);
    if (!existsSync(ours)) return;
    if (!this.branch) return this.correctClone(readFileSync(ours, "utf8"));
    const { base, store } = this.branch;
    this.branch = undefined;
    writeFileSync(join(this.folder, "base"), base);
    const { status } = spawnSync("git", ["merge-file", "--union", ours, join(this.folder, "base"), store]);
    if (status !== 0) throw new Error("Git did not merge the stores.");
    this.referee.noteMerge();
  }

  private async correctClone(base: string): Promise<void> {
    const clone = new Editor(join(this.folder, `clone-${this.count++}`));
    this.branch = { base, store: join(clone.folder, STORE_PATH) };
    mkdirSync(dirname(this.branch.store), { recursive: true });
    writeFileSync(this.branch.store, base);
    for (const { name, saved } of this.files) writeFileSync(join(clone.folder, name), textOf(saved));
    const { name, saved } = this.random.pick(this.files);
    await this.correctIn(clone, name, saved);
  }

  private async open(file: File): Promise<Line[]> {
    if (!file.shown) await this.editor.open(file.name);
    return (file.shown ??= file.saved);
  }

  /** Nothing, if that would leave the file empty. */
  private async cut(file: File, count: number): Promise<Line[]> {
    const lines = await this.open(file);
    if (lines.length <= count) return [];
    const at = this.random.below(lines.length - count + 1);
    const taken = lines.slice(at, at + count);
    const start = textOf(lines.slice(0, at)).length;
    await this.edit(file, lines.toSpliced(at, count), { start, removed: textOf(taken), inserted: "" });
    return taken;
  }

  private async paste(file: File, pasted: Line[]): Promise<void> {
    if (pasted.length === 0) return;
    const lines = await this.open(file);
    const at = this.random.below(lines.length + 1);
    const start = textOf(lines.slice(0, at)).length;
    await this.edit(file, lines.toSpliced(at, 0, ...pasted), { start, removed: "", inserted: textOf(pasted) });
  }

  private async edit(file: File, lines: Line[], ...edits: Edit[]): Promise<void> {
    this.referee.noteEdit(file, lines);
    file.undo.push({ lines: file.shown!, edits });
    file.shown = lines;
    this.log.push(`  ${file.name}: ${lines.map(({ id }) => id).join(" ")}`);
    await this.editor.edit(file.name, ...edits);
  }

  /** One in four is a speaker's line or a refrain. */
  private newLine(): Line {
    const isFormula = this.random.below(4) === 0;
    const words = isFormula
      ? this.random.pick(FORMULAS).split(" ")
      : Array.from({ length: 4 }, () => this.newWord()).toSpliced(this.random.below(5), 0, NAME);
    return { id: this.count++, words, isFormula, devanagari: false, endsVerse: this.random.below(2) === 0 };
  }

  private newWord(): string {
    return Array.from({ length: 3 }, () => this.random.pick(SYLLABLES)).join("") + this.random.pick(ENDINGS);
  }

  private newName(): string {
    return `text-${this.count++}.txt`;
  }

  private write(file: File): void {
    mkdirSync(this.editor.folder, { recursive: true });
    writeFileSync(this.pathOf(file), textOf(file.saved));
  }

  private pathOf({ name }: File): string {
    return join(this.editor.folder, name);
  }
}
