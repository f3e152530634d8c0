import { isDeepStrictEqual } from "node:util";
import { loadTagger, type Tagger } from "../entities/tagger";
import type { ModelChoice } from "../recognition/load";
import type { ModelStatus } from "./protocol";

interface Loaded {
  tagger: Tagger;
  jobs: Set<Promise<unknown>>;
}

/** Holds the model in use. A new one takes over only once it has loaded, and running jobs finish on the old one. */
export class ModelSlot {
  private loaded?: Loaded;
  private chosen?: ModelChoice;
  private loading = Promise.resolve();

  constructor(private readonly announce: (status: ModelStatus) => void) {}

  choose(choice: ModelChoice): void {
    if (isDeepStrictEqual(choice, this.chosen)) return;
    this.chosen = choice;
    this.loading = this.loading.then(() => (choice === this.chosen ? this.load(choice) : undefined));
  }

  /** Runs a job on the model in use, and waits only for the first to load. Undefined if none would. */
  async use<Result>(job: (tagger: Tagger) => Promise<Result>): Promise<Result | undefined> {
    if (!this.loaded) await this.loading;
    if (!this.loaded) return undefined;
    const { tagger, jobs } = this.loaded;
    const running = job(tagger);
    jobs.add(running);
    return running.finally(() => jobs.delete(running));
  }

  private async load(choice: ModelChoice): Promise<void> {
    this.announce({ loading: true, inUse: this.inUse() });
    let problem: string | undefined;
    try {
      const tagger = await loadTagger(choice);
      this.install(tagger);
      const { name, device } = tagger.recogniser;
      if (choice.device !== "auto" && device !== choice.device) {
        problem = `${name} runs on ${device}. Set namadipa.device to auto, or to a device that this computer has.`;
      }
    } catch (error) {
      if (!this.loaded) await this.fallBack();
      const inUse = this.inUse();
      const meanwhile = inUse ? `names come from ${inUse.name} on ${inUse.device}` : "no names are marked";
      problem = `${(error as Error).message} Until then, ${meanwhile}.`;
    }
    this.announce({ loading: false, inUse: this.inUse(), problem });
  }

  private async fallBack(): Promise<void> {
    // The failure worth telling is that of the model that the user chose.
    const bundled = await loadTagger({ device: "cpu" }).catch(() => undefined);
    if (bundled) this.install(bundled);
  }

  private install(tagger: Tagger): void {
    const old = this.loaded;
    this.loaded = { tagger, jobs: new Set() };
    if (!old) return;
    Promise.allSettled(old.jobs)
      .then(() => old.tagger.recogniser.dispose())
      .catch(console.warn);
  }

  private inUse(): ModelStatus["inUse"] {
    const recogniser = this.loaded?.tagger.recogniser;
    // After a fallback, the recogniser adds the reason to the device's name.
    return recogniser && { name: recogniser.name, device: recogniser.device.split(" ")[0] };
  }
}
