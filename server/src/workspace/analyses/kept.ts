/** The analyses in memory. Those of a whole text are compressed, some neighbours together. */
import { LRUCache } from "lru-cache";
import { Compressed } from "../../support/compressed";
import { giveWay } from "../../support/pause";
import type { PackedAnalysis } from "./packed";

/** Of a passage and its scheme. Unlike the passage, it keeps no document alive. */
export type Digest = string;
export type Entry = [Digest, PackedAnalysis];

/** An analysis, or the bundle that has it. */
export type Kept = PackedAnalysis | Compressed<Entry[]>;

/** Room for the Mahābhārata, half-verse by half-verse, and more. */
const KEPT_PASSAGES = 300_000;
/** Enough to share their words, and few enough to open in a fraction of a millisecond. */
const BUNDLE_PASSAGES = 64;

export class KeptAnalyses {
  private readonly kept = new LRUCache<Digest, Kept>({ maxSize: KEPT_PASSAGES, sizeCalculation: () => 1 });

  /** It opens nothing. What it gives can be read even after its room here has gone to another. */
  find(digest: Digest): Kept | undefined {
    return this.kept.get(digest);
  }

  add(digest: Digest, analysis: PackedAnalysis): void {
    if (!this.find(digest)) this.kept.set(digest, analysis);
  }

  /** Takes passages in the order in which they will be read. */
  async compress(digests: readonly Digest[]): Promise<void> {
    const loose = [...new Set(digests)].flatMap((digest): Entry[] => {
      const kept = this.find(digest);
      return typeof kept === "string" ? [[digest, kept]] : [];
    });
    for (let first = 0; first < loose.length; first += BUNDLE_PASSAGES) {
      const entries = loose.slice(first, first + BUNDLE_PASSAGES);
      const bundle = new Compressed(entries);
      for (const [digest] of entries) this.kept.set(digest, bundle);
      await giveWay();
    }
  }
}

export function readKept(digest: Digest, kept: Kept): PackedAnalysis {
  return typeof kept === "string" ? kept : kept.data.find(([each]) => each === digest)![1];
}
