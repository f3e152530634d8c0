import { mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Bench, Figure } from "./figure";
import { startServer } from "./server";

const FILES = 2_000;

/** From the server's start to the complete index of the verses, dealt out into many files. */
export async function measureReopening(bench: Bench): Promise<Figure[]> {
  const workspace = await mkdtemp(join(bench.scratch, "reopening-"));
  const each = Math.ceil(bench.verses.length / FILES);
  for (let file = 0; file < FILES; file++)
    await writeFile(join(workspace, `${file}.txt`), bench.verses.slice(file * each, (file + 1) * each).join("\n"));
  const seconds = async (): Promise<number> => {
    const start = performance.now();
    const server = await startServer(bench, workspace);
    await server.indexed();
    const taken = (performance.now() - start) / 1000;
    await server.stop();
    return taken;
  };
  const [first, again] = [await seconds(), await seconds()];
  const result = `${again.toFixed(1)} s against ${first.toFixed(0)} s: ${(first / again).toFixed(0)} times faster`;
  return [[`Reopening a workspace of ${FILES} files`, result, "20 times"]];
}
