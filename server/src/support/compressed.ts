/** Plain data that is seldom read, kept in memory at a fraction of its size. */
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { LRUCache } from "lru-cache";

/** Those around the place that is being read, and a few that are read again and again. */
const opened = new LRUCache<object, object>({ max: 16 });
/** The highest of zlib's fast levels, since it runs on the main thread. */
const LEVEL = 3;

export class Compressed<Data extends object> {
  /** A character for each byte. A small buffer would hold on to the larger one that it was cut from. */
  private readonly deflated: string;

  constructor(data: Data) {
    this.deflated = deflateRawSync(JSON.stringify(data), { level: LEVEL }).toString("latin1");
  }

  /** As it comes back from JSON. It is shared, and must not be changed. */
  get data(): Readonly<Data> {
    if (!opened.has(this))
      opened.set(this, JSON.parse(inflateRawSync(Buffer.from(this.deflated, "latin1")).toString()));
    return opened.get(this) as Data;
  }
}
