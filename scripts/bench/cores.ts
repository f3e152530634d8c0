/** The command line on a long text, held to one core and to two. It needs Linux's `taskset`. */
import { execFileSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { bundledPath } from "../../server/src/support/bundled-path";
import { type Bench, type Figure, milliseconds } from "./figure";
import { sampleOf } from "./tagging";

/** Enough that starting the program and a second worker is a small part of a run. */
const VERSES = 16_000;

export async function measureCores({ verses, device, scratch }: Bench): Promise<Figure[]> {
  if (process.platform !== "linux") return [];
  const [path, sample] = [join(scratch, "cores.txt"), sampleOf(verses, VERSES)];
  await writeFile(path, sample.join("\n"));
  const rateOn = async (cores: string): Promise<number> => {
    const command = [process.execPath, bundledPath("dist", "cli.js"), "tag", path, "--device", device];
    const env = { ...process.env, NAMADIPA_CACHE: join(scratch, `cache on ${cores}`) };
    const tag = async (): Promise<unknown> =>
      execFileSync("taskset", ["--cpu-list", cores, ...command], { env, stdio: ["ignore", "ignore", "inherit"] });
    return (1000 * sample.length) / (await milliseconds(tag));
  };
  const [one, two] = [await rateOn("0"), await rateOn("0,1")];
  const result = `${(two / one).toFixed(2)} times: ${two.toFixed(0)} and ${one.toFixed(0)} verses a second`;
  return [["Two cores against one", result, "1.7 times"]];
}
