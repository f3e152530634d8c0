import { hash } from "node:crypto";
import { availableParallelism } from "node:os";
import { LRUCache } from "lru-cache";
import { batchCharacters, withoutRemark } from "../../core/recognition/devices";
import { modelFingerprint } from "../../core/recognition/fingerprint";
import type { ModelChoice } from "../../core/recognition/load";
import type { Analysis, Recogniser } from "../../core/recognition/recogniser";
import type { Edition } from "../../core/text/edition";
import type { Scheme } from "../../core/text/schemes";
import { type FileCache, fileCache } from "../../support/file-cache";
import { pause } from "../../support/pause";
import type { Task } from "../../support/task";
import { type Digest, type Entry, type Kept, KeptAnalyses, readKept } from "./kept";
import { unpack } from "./packed";
import { type Job, WorkerQueue } from "./queue";
import { AnalysisWorker } from "./worker";

/** A few screens with their contexts, which every keystroke asks for again. */
const UNPACKED_PASSAGES = 1_000;
/** A text is stored in parts, so that none takes long to read or write, and a run that is killed keeps the finished ones. */
const PART_PASSAGES = 2_000;
/** With more, the main thread's judging and linking would take most of the time. */
const MOST_WORKERS = 6;

const onDisk = (): FileCache<Entry[]> => fileCache("analyses", 1);

export interface StoreOptions extends ModelChoice {
  /** Whether a long job may take a worker for each core, at some 100 MB each. The editor leaves the cores to its user. */
  inBulk?: boolean;
}

export async function openAnalysisStore({ model, device, inBulk }: StoreOptions = {}): Promise<AnalysisStore> {
  const [first, fingerprint] = await Promise.all([AnalysisWorker.start({ model, device }), modelFingerprint(model)]);
  const startMore = (): Promise<AnalysisWorker>[] => {
    // A transformer takes all cores by itself.
    const isWanted = inBulk && first.model.kind === "letters" && first.model.device === "cpu";
    const length = isWanted ? Math.min(availableParallelism(), MOST_WORKERS) - 1 : 0;
    return Array.from({ length }, () => AnalysisWorker.start({ model, device: "cpu" }));
  };
  // A transformer has other weights on a named device than on the CPU.
  const weights = first.model.kind === "letters" ? "" : withoutRemark(first.model.device);
  return new AnalysisStore(new WorkerQueue(first, startMore), fingerprint + weights);
}

/** The analyses that all features read. A passage goes through the model once, off the main thread. */
export class AnalysisStore implements Recogniser {
  private readonly kept = new KeptAnalyses();
  private readonly unpacked = new LRUCache<Digest, Analysis>({ max: UNPACKED_PASSAGES });

  constructor(
    private readonly queue: WorkerQueue,
    /** Changes whenever the model's answers may. */
    readonly fingerprint: string,
  ) {}

  get name(): string {
    return this.queue.model.name;
  }

  get kind(): Recogniser["kind"] {
    return this.queue.model.kind;
  }

  get device(): string {
    return this.queue.model.device;
  }

  /** For passages that someone is waiting for. They go ahead of whole texts, and the latest request first. */
  async analyse(passages: readonly string[], scheme: Scheme, task: Task = {}): Promise<Analysis[]> {
    const digests = await digestsOf(passages, scheme);
    const found = await this.gather(passages, digests, scheme, (jobs) => this.queue.addWaitedFor(jobs), task);
    const analyses: Analysis[] = [];
    for (const digest of digests) {
      const analysis = this.unpacked.get(digest) ?? unpack(readKept(digest, found.get(digest)!));
      this.unpacked.set(digest, analysis);
      analyses.push(analysis);
      await pause();
    }
    return analyses;
  }

  /**
   * Brings the analyses of a whole text into memory: from the disk, or else from the model when nobody is waiting for
   * it. With `keep`, they are on the disk afterwards, under the text's path.
   */
  async analyseText(path: string, edition: Edition, { keep, signal, report }: Task & { keep: boolean }): Promise<void> {
    const { scheme } = edition;
    const passages = edition.passages.map(({ text }) => text);
    const enqueue = this.queue.inBackground();
    const digests = await digestsOf(passages, scheme);
    const stored = keep || digests.some((digest) => !this.kept.find(digest)) ? await this.restore(path) : [];

    for (let part = 0; part * PART_PASSAGES < passages.length; part++) {
      const [first, end] = [part * PART_PASSAGES, Math.min(passages.length, (part + 1) * PART_PASSAGES)];
      const ofPart = digests.slice(first, end);
      const reportPart: Task["report"] = ({ done, total }) =>
        report?.({ done: first + ((end - first) * done) / total, total: passages.length });
      try {
        await this.gather(passages.slice(first, end), ofPart, scheme, enqueue, { signal, report: reportPart });
      } finally {
        if (keep) await this.save(`${part} ${path}`, ofPart, stored[part]);
      }
      await this.kept.compress(ofPart);
    }
  }

  /** Whatever is still waiting fails. */
  dispose(): Promise<void> {
    return this.queue.close();
  }

  /** Gives the digests that each stored part has. */
  private async restore(path: string): Promise<Set<Digest>[]> {
    const parts: Set<Digest>[] = [];
    for (let entries; (entries = onDisk().get(`${parts.length} ${path}`, [this.fingerprint]));) {
      for (const [digest, analysis] of entries) this.kept.add(digest, analysis);
      const digests = entries.map(([digest]) => digest);
      parts.push(new Set(digests));
      await this.kept.compress(digests);
      await pause();
    }
    return parts;
  }

  /** Also for a part that was stopped halfway. */
  private async save(name: string, digests: readonly Digest[], stored?: ReadonlySet<Digest>): Promise<void> {
    const known = [...new Set(digests)].filter((digest) => this.kept.find(digest));
    if (known.every((digest) => stored?.has(digest))) return;
    const entries = known.map((digest): Entry => [digest, readKept(digest, this.kept.find(digest)!)]);
    await onDisk().set(name, [this.fingerprint], entries);
  }

  private async gather(
    passages: readonly string[],
    digests: readonly Digest[],
    scheme: Scheme,
    enqueue: (jobs: Job[]) => Promise<void>,
    { signal, report }: Task,
  ): Promise<Map<Digest, Kept>> {
    const found = new Map<Digest, Kept>();
    const isMissing = (at: number): boolean => {
      const known = this.kept.find(digests[at]);
      if (known) found.set(digests[at], known);
      return !known;
    };
    const distinct = new Map(digests.map((digest, at) => [digest, at]));
    const wanted = [...distinct.values()].filter(isMissing);
    const batches = batchesOf(wanted, (at) => passages[at].length, batchCharacters(this.device));

    const analyseBatch = async (worker: AnalysisWorker, batch: number[], done: number): Promise<void> => {
      signal?.throwIfAborted();
      report?.({ done, total: batches.length });
      // Another request may have had them analysed meanwhile.
      const missing = batch.filter(isMissing);
      if (missing.length === 0) return;
      const texts = missing.map((at) => passages[at]);
      for (const [row, analysis] of (await worker.analyse(texts, scheme)).entries()) {
        found.set(digests[missing[row]], analysis);
        this.kept.add(digests[missing[row]], analysis);
      }
    };
    await enqueue(batches.map((batch, done) => (worker) => analyseBatch(worker, batch, done)));
    return found;
  }
}

async function digestsOf(passages: readonly string[], scheme: Scheme): Promise<Digest[]> {
  const digests: Digest[] = [];
  for (const passage of passages) {
    digests.push(hash("sha1", `${scheme} ${passage}`, "base64"));
    await pause();
  }
  return digests;
}

/** Shortest first, since a batch costs as much as if all in it were as long as its longest. */
function batchesOf<Item>(items: Item[], lengthOf: (item: Item) => number, room: number): Item[][] {
  const batches: Item[][] = [];
  for (const item of items.sort((one, other) => lengthOf(one) - lengthOf(other))) {
    const batch = batches.at(-1);
    if (batch && (batch.length + 1) * lengthOf(item) <= room) batch.push(item);
    else batches.push([item]);
  }
  return batches;
}
