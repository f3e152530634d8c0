/** A trie in flat arrays, so that a lexicon of half a million words loads without parsing. */
export interface Trie {
  /** Nodes are numbered breadth first from the root, 0. Those of `n` run from `children[n]` to `children[n + 1]`. */
  children: Uint32Array;
  labels: Uint8Array;
  /** Likewise the entries of the key that ends at a node. */
  entries: Uint32Array;
  values: Uint32Array;
  tags: Uint16Array;
  /** Negative log probabilities, in units of `COST_UNIT`. */
  costs: Uint8Array;
}

export interface TrieEntry {
  key: string;
  value: number;
  tag: number;
  /** In nats. */
  cost: number;
}

export const COST_UNIT = 1 / 8;

/** The node that a sound leads to, or -1. */
export function follow({ children, labels }: Trie, node: number, code: number): number {
  for (let child = children[node], end = children[node + 1]; child < end; child++) {
    if (labels[child] === code) return child;
  }
  return -1;
}

export function followAll(trie: Trie, from: number, sounds: string): number {
  let node = from;
  for (let at = 0; at < sounds.length && node >= 0; at++) node = follow(trie, node, sounds.charCodeAt(at));
  return node;
}

export function buildTrie(unsorted: readonly TrieEntry[]): Trie {
  const sorted = unsorted.toSorted((a, b) => (a.key < b.key ? -1 : a.key > b.key ? 1 : a.cost - b.cost));
  const nodes = [{ first: 0, end: sorted.length, depth: 0 }];
  const labels = [0];
  const children: number[] = [];
  const entries: number[] = [];
  const placed: TrieEntry[] = [];
  for (const { first, end, depth } of nodes) {
    children.push(nodes.length);
    entries.push(placed.length);
    let at = first;
    while (at < end && sorted[at].key.length === depth) placed.push(sorted[at++]);
    while (at < end) {
      const from = at;
      const code = sorted[at].key.charCodeAt(depth);
      while (at < end && sorted[at].key.charCodeAt(depth) === code) at++;
      nodes.push({ first: from, end: at, depth: depth + 1 });
      labels.push(code);
    }
  }
  return {
    children: Uint32Array.from([...children, nodes.length]),
    labels: Uint8Array.from(labels),
    entries: Uint32Array.from([...entries, placed.length]),
    values: Uint32Array.from(placed, ({ value }) => value),
    tags: Uint16Array.from(placed, ({ tag }) => tag),
    costs: Uint8Array.from(placed, ({ cost }) => Math.max(0, Math.min(255, Math.round(cost / COST_UNIT)))),
  };
}
