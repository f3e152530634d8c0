import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { expect, test, vi } from "vitest";
import { preload } from "../faults/preload";
import { scratchFolder } from "../scratch-folder";
import { longText, startServer } from "./client";

const LINES = ["rāmaḥ sītayā saha vanaṃ gacchati", "arjunaḥ kurukṣetre yudhyate", "sa pitrā saha vasati"];

function watchedWorkspace(text: string, variables = {}) {
  const path = scratchFolder({ "texts/a.txt": text, log: "" });
  vi.stubEnv("NAMADIPA_CACHE", path("cache"));
  preload("watch-worker.cjs", { WORKER_LOG: path("log"), ...variables });
  return {
    async open() {
      const server = await startServer({ rootUri: pathToFileURL(path("texts")).href });
      return { server, document: await server.open(text, "sanskrit", pathToFileURL(path("texts/a.txt")).href) };
    },
    analysed: () => readFileSync(path("log"), "utf8").split("\n").slice(0, -1),
  };
}

test("opening, hovering, indexing and searching analyse each passage once, and a later run none", async () => {
  const { open, analysed } = watchedWorkspace(LINES.join("\n"));
  const ofText = () => analysed().filter((passage) => passage !== "pitṛ");
  const search = ({ connection }) => connection.sendRequest("namadipa/search", { query: "pitṛ" });

  const { server, document } = await open();
  expect(await document.names()).toContain("arjunaḥ|PER");
  expect((await document.hover("pitrā"))!.contents.value).toContain("pitṛ");
  await server.connection.sendRequest("namadipa/entities", { complete: true });
  expect((await search(server)).hits).toHaveLength(1);
  expect(ofText().sort()).toEqual(LINES.toSorted());

  const later = await open();
  expect((await search(later.server)).hits).toHaveLength(1);
  expect((await later.document.hover("pitrā"))!.contents.value).toContain("pitṛ");
  expect(ofText()).toHaveLength(LINES.length);
});

test("the server ends cleanly while the model is at work on a long text", async () => {
  const { open, analysed } = watchedWorkspace(longText(20_000));
  const { server } = await open();
  server.connection.sendRequest("namadipa/entities", { complete: true }).catch(() => undefined);
  await expect.poll(() => analysed().length, { timeout: 30_000 }).toBeGreaterThan(100);

  await server.connection.sendRequest("shutdown");
  const atShutdown = analysed().length;
  await setTimeout(200);
  expect(analysed()).toHaveLength(atShutdown);
  const [ending] = await Promise.all([once(server.child, "exit"), server.connection.sendNotification("exit")]);
  expect(ending).toEqual([0, null]);
});

test("the visible lines go ahead of a text that is being indexed", async () => {
  const { open, analysed } = watchedWorkspace(longText(20_000));
  const { server } = await open();
  server.connection.sendRequest("namadipa/entities", { complete: true }).catch(() => undefined);
  await expect.poll(() => analysed().length, { timeout: 30_000 }).toBeGreaterThan(0);
  expect(await (await server.open(LINES[1])).names()).toContain("arjunaḥ|PER");
  expect(analysed().indexOf(LINES[1])).toBeLessThan(1_000);
});

test("a worker that dies is started again, and no name is lost", async () => {
  const { open, analysed } = watchedWorkspace(LINES.join("\n"), { WORKER_DIES_AT: LINES[1] });
  const { server, document } = await open();
  expect(await document.names()).toContain("arjunaḥ|PER");
  expect(analysed().filter((passage) => passage === LINES[1])).toHaveLength(2);
  expect(server.received("window/showMessage")).toEqual([]);
});
