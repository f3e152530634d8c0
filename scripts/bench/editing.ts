/** Opening, typing and hovering in the middle of a file, as the server sees them. */
import { mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { Range, uinteger } from "vscode-languageserver";
import { NamesRequest, type ShownName } from "../../server/src/protocol";
import { type Bench, type Figure, milliseconds, percentile } from "./figure";
import { type Server, startServer } from "./server";

const VISIBLE_LINES = 40;
/** With the margins that the editor draws ahead. */
const DRAWN_LINES = 160;
const KEYSTROKES = 100;
/** A quick typist. */
const KEYSTROKE_MS = 120;
/** Long enough for the model to have started on the whole file. */
const SETTLING_MS = 8_000;
const SHORT_VERSES = 100;
const STARTS = 5;

export async function measureEditing(bench: Bench): Promise<Figure[]> {
  const first = (bench.verses.length - SHORT_VERSES) >> 1;
  const short = await edit(bench, bench.verses.slice(first, first + SHORT_VERSES));
  await short.server.stop();
  const { server, opening, keystroke, screen, hover } = await edit(bench, bench.verses);
  const mentions = await server.indexed();
  const memory = server.megabytes();
  await server.stop();
  const slowing = (keystroke / short.keystroke).toFixed(1);
  return [
    ["Server start to names for the visible lines", `${(opening / 1000).toFixed(2)} s`, "0.8 s"],
    [`The same in a file of ${SHORT_VERSES} verses`, `${(short.opening / 1000).toFixed(2)} s`, ""],
    ["Keystroke to its line's names during background tagging, p95", `${keystroke.toFixed(1)} ms`, "16 ms"],
    ["Against the same in the short file", `${slowing} times its ${short.keystroke.toFixed(1)} ms`, "1.2 times"],
    ["Keystroke to the whole screen's names, p95", `${screen.toFixed(1)} ms`, ""],
    ["Hover during background tagging, p95", `${hover.toFixed(1)} ms`, "20 ms"],
    [`Server memory with all ${mentions} mentions found`, `${memory.toFixed(0)} MB`, "350 MB"],
    ["The same with the short file", `${short.memory.toFixed(0)} MB`, ""],
  ];
}

type Times = Record<"opening" | "keystroke" | "screen" | "hover", number>;

/** It sends the requests that `client/src/decorations.ts` does. */
async function edit(bench: Bench, verses: string[]): Promise<{ server: Server; memory: number } & Times> {
  const workspace = await mkdtemp(join(bench.scratch, "editing-"));
  const [path, text, middle] = [join(workspace, "text.txt"), verses.join("\n"), verses.length >> 1];
  await writeFile(path, text);
  const textDocument = { uri: pathToFileURL(path).href };
  const around = (lines: number): Range => Range.create(Math.max(0, middle - lines / 2), 0, middle + lines / 2, 0);
  const namesIn = ({ connection }: Server, range: Range): Promise<ShownName[]> =>
    connection.sendRequest(NamesRequest, { textDocument, range });

  const openings: number[] = [];
  const open = async (): Promise<Server> => {
    // A cache of its own, so that no start gains by the one before.
    const scratch = await mkdtemp(join(bench.scratch, "start-"));
    const start = performance.now();
    const started = await startServer({ ...bench, scratch }, workspace);
    await started.connection.sendNotification("textDocument/didOpen", {
      textDocument: { ...textDocument, languageId: "sanskrit", version: 0, text },
    });
    await namesIn(started, around(VISIBLE_LINES));
    openings.push(performance.now() - start);
    return started;
  };
  while (openings.length < STARTS - 1) await (await open()).stop();
  const server = await open();
  await namesIn(server, around(DRAWN_LINES));
  await setTimeout(SETTLING_MS);

  const typed = bench.verses.slice(0, 10).join(" ");
  let version = 0;
  const typing = (line: number, range: Range): Promise<number> =>
    p95(async (key) => {
      await server.connection.sendNotification("textDocument/didChange", {
        textDocument: { ...textDocument, version: ++version },
        contentChanges: [{ range: Range.create(line, key, line, key), text: typed[key] }],
      });
      await namesIn(server, range);
    });
  const keystroke = await typing(middle, Range.create(middle, 0, middle, uinteger.MAX_VALUE));
  const screen = await typing(middle + 1, around(VISIBLE_LINES));
  const names = await namesIn(server, around(VISIBLE_LINES));
  const hover = await p95((key) => {
    const position = names[key % names.length].range.start;
    return server.connection.sendRequest("textDocument/hover", { textDocument, position });
  });
  return { server, opening: percentile(openings, 0.5), keystroke, screen, hover, memory: server.megabytes() };
}

async function p95(act: (count: number) => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  for (let count = 0; count < KEYSTROKES; count++) {
    times.push(await milliseconds(() => act(count)));
    await setTimeout(KEYSTROKE_MS);
  }
  return percentile(times, 0.95);
}
