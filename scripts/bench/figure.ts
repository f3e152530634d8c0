export interface Bench {
  verses: string[];
  device: string;
  transformer?: string;
  /** An empty folder that is removed afterwards. */
  scratch: string;
}

export type Figure = [measure: string, result: string, target: string];

export async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}
