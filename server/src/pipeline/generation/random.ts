import { hash } from "node:crypto";
import { unsafeUniformIntDistribution, xoroshiro128plus } from "pure-rand";

export interface Random {
  /** A whole number from 0 up to, but not including, the limit. */
  below: (limit: number) => number;
  chance: (probability: number) => boolean;
  pick: <Item>(items: readonly Item[]) => Item;
}

/** The same key always gives the same numbers, and keys that differ by little give unrelated ones. */
export function randomFor(key: string): Random {
  const digest = hash("sha256", key, "buffer");
  const generator = xoroshiro128plus.fromState([0, 4, 8, 12].map((at) => digest.readInt32LE(at)));
  const below = (limit: number): number => unsafeUniformIntDistribution(0, limit - 1, generator);
  return {
    below,
    chance: (probability) => below(1e6) < probability * 1e6,
    pick: (items) => items[below(items.length)],
  };
}
