/** Keeps the stores in step with what an editor does to the texts. */
import { randomUUID } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import pLimit from "p-limit";
import type { PiecedText } from "../../core/text/pieced-text";
import { isUri, isWithin } from "../../support/paths";
import type { Corrections, Text } from "./corrections";
import type { OpenText } from "./open-text";
import { identify } from "./project-texts";
import { type Correction, isAnchored, isForeign, now } from "./record-kinds";
import { addWhatTheyNeed, copiesOf, moveRecords, withAnchor } from "./renames";
import { sampleText } from "./samples";
import { settleStrays } from "./settle";
import type { Store } from "./store";
import { noteWitnesses } from "./witnesses";

/** Save As closes a text at about the time that it opens the copy. */
const REMEMBERED_CLOSED = 3;
/** A file's time may be this much behind the clock. */
const CLOCK_TICK_MS = 10;
/** In characters: what an editor may add or trim as it saves. */
const TRIMMED = 0.1;

/** A text that may be saved under another name. Its corrections are stored under `path`. */
interface Original {
  text: OpenText;
  path: string;
}

export class Upkeep {
  private readonly inTurn = pLimit(1);
  private closed: Original[] = [];

  constructor(private readonly corrections: Corrections) {}

  async opened(path: string): Promise<void> {
    const copy = await this.beforeAnyIsRead(() => this.inherit(path));
    if (!copy) return;
    // Each is now a witness of the other, so a correction that is taken out of one does not come back from the other.
    const texts = [path, copy.original].filter((each) => each === path || (!isUri(each) && copy.store.covers(each)));
    await noteWitnesses(copy.store, this.corrections.texts, ...texts);
  }

  /** The corrections of an untitled text wait for the file that it is saved as, not for the next of its name. */
  close(path: string): Promise<void> {
    const { texts, stores } = this.corrections;
    const text = texts.opened.get(identify(path));
    texts.opened.delete(identify(path));
    this.corrections.textsChanged();
    const [store] = stores.of(path).filter((each) => each.corrections.has(each.fileOf(path)));
    if (!text || !store) return Promise.resolve();

    const original = { text, path: isUri(path) ? `${path} ${randomUUID()}` : path };
    this.closed = [original, ...this.closed].slice(0, REMEMBERED_CLOSED);
    if (!isUri(path)) return Promise.resolve();
    return this.beforeAnyIsRead(async () => {
      await moveRecords(store, store.fileOf(path), store, store.fileOf(original.path));
      for (const other of [...texts.opened.values()]) await this.inherit(other.path);
    });
  }

  /** Brings the stores up to date with a text: which corrections are its own, their anchors and its samples. */
  async saved(text: Text): Promise<void> {
    const { corrections } = this;
    const open = corrections.texts.opened.get(identify(text.path));
    open?.saved();
    corrections.textsChanged();
    // The user may type on while the stores are read.
    const followed = corrections.followed(text);
    followed.renewAnchors(text.edition);
    const anchorsWhenSaved = followed.anchors;
    if (open?.openedEmpty) await this.opened(text.path);

    await this.inTurn(async () => {
      const stores = corrections.stores.of(text.path);
      for (const store of stores) await store.refresh();
      if (stores.some(({ problem }) => problem)) return;
      for (const store of stores) await settleStrays(corrections, store, text.path);
      for (const store of stores) {
        const file = store.fileOf(text.path);
        const own = store.corrections.get(file) ?? [];
        if (own.length === 0) continue;
        const current = corrections.followed(text);
        current.renewAnchors(
          text.edition,
          own.filter(isAnchored).filter((each) => !isForeign(each)),
        );
        const anchors = current === followed ? current.anchors : new Map([...current.anchors, ...anchorsWhenSaved]);
        const foreign = own.every(isForeign);
        const letters = foreign
          ? await corrections.texts.letters(text.path, true)
          : current.lettersOf(text.edition).text;
        await store.changeIfNeeded((records) => {
          sampleText(records, file, letters, foreign);
          for (const { id, made } of own) {
            // Another window may have changed or removed it meanwhile.
            const record = records.get(id);
            if (record?.made === made && isAnchored(record)) records.set(id, withAnchor(record, anchors.get(id)));
          }
        });
        await noteWitnesses(store, corrections.texts, text.path);
      }
    });
  }

  /** A file or folder has been renamed. A folder that has a store of its own has taken that along. */
  renamed(oldPath: string, newPath: string): Promise<void> {
    return this.inTurn(async () => {
      const { stores } = this.corrections;
      stores.forgetChains();
      for (const from of isUri(oldPath) || isUri(newPath) ? [] : stores.of(oldPath)) {
        await from.refresh();
        await this.move(from, oldPath, isWithin(newPath, from.folder!) ? from : stores.of(newPath)[0], newPath);
      }
    });
  }

  private beforeAnyIsRead<Result>(job: () => Promise<Result>): Promise<Result> {
    const done = this.corrections.inheriting.then(job);
    this.corrections.inheriting = done.catch(() => undefined);
    return done;
  }

  /**
   * No editor tells of Save As. It shows as a new file with the very text of one that is open, or has just been.
   * Gives the store that then has the copy's corrections, and the original's path.
   */
  private async inherit(path: string): Promise<{ store: Store; original: string } | undefined> {
    const { texts, stores } = this.corrections;
    const content = texts.opened.get(identify(path))?.document.content();
    const others = [...texts.opened.values()]
      .filter((text) => !isUri(text.path))
      .map((text) => ({ text, path: text.path }));
    const original = content && [...others, ...this.closed].find((each) => isSavedAs(each, path, content));
    if (!original) return;
    const targets = stores.of(path);
    for (const store of targets) await store.refresh();
    if (targets.some((store) => store.textRecord(store.fileOf(path)))) return;

    const { followed, document } = original.text;
    if (hasText(document.content(), content)) followed.renewAnchors(document.edition());
    const { anchors } = followed;
    const [to, file] = [targets[0], targets[0].fileOf(path)];
    for (const from of stores.of(original.path)) {
      await from.refresh();
      const stored = await this.standingIn(from, original.path, path);
      if (stored.length === 0) continue;
      const own = stored.map((each) => withAnchor(each, anchors.get(each.id)));
      const letters = await texts.letters(path, own.every(isForeign));
      if (!from.folder) await this.move(from, original.path, to, path);
      await to.change((records) => {
        const arrivals = from.folder ? copiesOf(own, file) : own.map((each) => ({ ...each, file, revised: now() }));
        for (const each of arrivals) records.set(each.id, each);
        addWhatTheyNeed(records, arrivals, from);
        sampleText(records, file, letters, own.every(isForeign));
      });
    }
    return { store: to, original: original.path };
  }

  /** A text's own corrections, with those that were pasted into it and without those that were cut from it. */
  private async standingIn(store: Store, path: string, copy: string): Promise<Correction[]> {
    const [file, { moves }] = [store.fileOf(path), await this.corrections.strays(store, Infinity)];
    const pasted = moves.filter(({ correction, to }) => isAnchored(correction) && to !== store.fileOf(copy));
    const moved = new Set(pasted.map(({ correction }) => correction.id));
    const own = (store.corrections.get(file) ?? []).filter(({ id }) => !moved.has(id));
    return [...own, ...pasted.filter(({ to }) => to === file).map(({ correction }) => correction)];
  }

  private async move(from: Store, oldPath: string, to: Store, newPath: string): Promise<void> {
    await moveRecords(from, from.fileOf(oldPath), to, to.fileOf(newPath));
    if (from !== to) this.corrections.history.follow(from, to);
  }
}

function isSavedAs({ text, path }: Original, copy: string, content: PiecedText): boolean {
  // Of the texts with a URI, one from git or a preview is a copy of a file, and no heir to anything.
  const mayInherit = isUri(path)
    ? !isUri(copy) || copy.startsWith("untitled:")
    : identify(path) !== identify(copy) && existsSync(path) && writtenAt(copy) >= text.openedAt - CLOCK_TICK_MS;
  return mayInherit && [text.document.content(), text.previous].some((each) => each && hasText(each, content));
}

function writtenAt(path: string): number {
  return (!isUri(path) && statSync(path, { throwIfNoEntry: false })?.mtimeMs) || 0;
}

function hasText(one: PiecedText, other: PiecedText): boolean {
  const bare = (text: PiecedText): string => text.toString().replace(/\s+/g, "");
  return one.length > 0 && Math.abs(other.length / one.length - 1) <= TRIMMED && bare(one) === bare(other);
}
