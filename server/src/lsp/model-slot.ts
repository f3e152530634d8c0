import { isDeepStrictEqual } from "node:util";
import { fallsShort, isWebAssembly, withoutRemark } from "../core/recognition/devices";
import type { ModelChoice } from "../core/recognition/load";
import type { ModelStatus } from "../protocol";
import { loadTagger, type StoringTagger } from "../workspace/tagger";

interface Loaded {
  tagger: StoringTagger;
  jobs: Set<Promise<unknown>>;
}

/** A model changes its device by itself: `auto` moves to a GPU after a trial, and one that fails gives way to the CPU. */
const DEVICE_WATCH_MS = 2000;

/** Holds the model in use. A new one takes over only once it has loaded, and running jobs finish on the old one. */
export class ModelSlot {
  private loaded?: Loaded;
  private chosen?: ModelChoice;
  private loading = Promise.resolve();
  private deviceWatch?: NodeJS.Timeout;

  constructor(private readonly announce: (status: ModelStatus) => void) {}

  choose(choice: ModelChoice): void {
    if (isDeepStrictEqual(choice, this.chosen)) return;
    this.chosen = choice;
    this.loading = this.loading.then(() => (choice === this.chosen ? this.load(choice) : undefined));
  }

  /** Runs a job on the model in use, and waits only for the first to load. Undefined if none would. */
  async use<Result>(job: (tagger: StoringTagger) => Promise<Result>): Promise<Result | undefined> {
    if (!this.loaded) await this.loading;
    if (!this.loaded) return undefined;
    const { tagger, jobs } = this.loaded;
    const running = job(tagger);
    jobs.add(running);
    return running.finally(() => jobs.delete(running));
  }

  /** Waits for the batch in hand, since the runtime aborts a process that exits while it runs. Later jobs find no model. */
  close(): Promise<void> {
    return (this.loading = this.loading.then(async () => {
      const { loaded } = this;
      this.loaded = undefined;
      clearInterval(this.deviceWatch);
      await loaded?.tagger.recogniser.dispose();
    }));
  }

  private async load(choice: ModelChoice): Promise<void> {
    clearInterval(this.deviceWatch);
    this.announce({ loading: true, inUse: this.inUse() });
    let failure: string | undefined;
    try {
      this.install(await loadTagger(choice));
    } catch (error) {
      if (!this.loaded) await this.fallBack();
      failure = (error as Error).message;
    }
    let announced = this.statusAfter(choice, failure);
    this.announce(announced);
    this.deviceWatch = setInterval(() => {
      const status = this.statusAfter(choice, failure);
      if (!isDeepStrictEqual(status, announced)) this.announce((announced = status));
    }, DEVICE_WATCH_MS).unref();
  }

  private statusAfter({ device: wanted }: ModelChoice, failure?: string): ModelStatus {
    const inUse = this.inUse();
    const recogniser = this.loaded?.tagger.recogniser;
    let problem: string | undefined;
    if (failure !== undefined) {
      const meanwhile = inUse ? `names come from ${inUse.name} on ${inUse.device}` : "no names are marked";
      problem = `${failure} Until then, ${meanwhile}.`;
    } else if (recogniser && fallsShort(recogniser.device, wanted)) {
      problem = `${recogniser.name} runs on ${recogniser.device}.`;
      if (wanted !== "auto" && wanted !== "cpu") {
        problem += " Set namadipa.device to auto, or to a device that this computer has.";
      }
    }
    return { loading: false, inUse, problem };
  }

  private async fallBack(): Promise<void> {
    // The failure worth telling is that of the model that the user chose.
    const bundled = await loadTagger({ device: "cpu" }).catch(() => undefined);
    if (bundled) this.install(bundled);
  }

  private install(tagger: StoringTagger): void {
    const old = this.loaded;
    this.loaded = { tagger, jobs: new Set() };
    if (!old) return;
    Promise.allSettled(old.jobs)
      .then(() => old.tagger.recogniser.dispose())
      .catch(console.warn);
  }

  private inUse(): ModelStatus["inUse"] {
    if (!this.loaded) return undefined;
    const { name, device } = this.loaded.tagger.recogniser;
    return { name, device: withoutRemark(device), ...(isWebAssembly(device) && { webAssembly: true }) };
  }
}
