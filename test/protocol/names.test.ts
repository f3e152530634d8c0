import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LSPErrorCodes } from "vscode-languageserver";
import { EVERYTHING, longText, ROOT, startServer } from "./client";

const start = () => startServer({ initializationOptions: { device: "cpu", drawsNames: true } });
const line = (line: number) => ({ start: { line, character: 0 }, end: { line, character: 5 } });

test("a client that draws names is offered no semantic tokens", async () => {
  expect((await start()).capabilities.semanticTokensProvider).toBeUndefined();
});

test("names follow edits", async () => {
  const document = await (await start()).open("tataḥ provāca yudhiṣṭhiraḥ |\nevam uktaṃ tena |");
  expect(await document.names()).toEqual(["yudhiṣṭhiraḥ|PER"]);
  await document.replace("tena", "dhanañjayena");
  await document.replace("tataḥ provāca yudhiṣṭhiraḥ", "kurukṣetre samavetāḥ |\ntataḥ provāca");
  expect(await document.names()).toEqual(["kurukṣetre|LOC", "dhanañjayena|PER"]);
});

test("names cover whole akṣaras and never overlap", async () => {
  const server = await start();
  const text = `${await readFile(join(ROOT, "samples/sample.txt"), "utf8")}सहार्जुनेनेन्द्रसमेन भीमार्जुनौ ।`;
  const { uri } = await server.open(text);
  const names = await server.connection.sendRequest("namadipa/names", { textDocument: { uri }, range: EVERYTHING });
  expect(names.length).toBeGreaterThan(10);
  const lines = text.split("\n");
  names.forEach(({ range: { start, end } }, at) => {
    const edges = [...new Intl.Segmenter().segment(`${lines[start.line]} `)].map(({ index }) => index);
    expect(edges).toEqual(expect.arrayContaining([start.character, end.character]));
    const before = names[at - 1]?.range.end;
    if (before?.line === start.line) expect(start.character).toBeGreaterThanOrEqual(before.character);
  });
});

test("a higher threshold shows fewer names", async () => {
  const server = await start();
  const document = await server.open(await readFile(join(ROOT, "samples/sample.txt"), "utf8"));
  const before = await document.names();
  await server.configure({ threshold: 1 });
  expect((await document.names()).length).toBeLessThan(before.length);
});

test("visible lines overtake the rest of a long file, and an edit stops that work", async () => {
  const document = await (await start()).open(longText(70_000));
  const whole = document.names().catch(({ code }) => code);
  expect(await document.names(line(60_000))).toEqual(["yudhiṣṭhiraḥ|PER"]);
  await document.replace("yudhiṣṭhiraḥ | 60000", "dhanañjayaḥ | 60000");
  expect(await whole).toBe(LSPErrorCodes.ContentModified);
  expect(await document.names(line(60_000))).toEqual(["dhanañjayaḥ|PER"]);
});

test("an empty or closed document has no names", async () => {
  const server = await start();
  expect(await (await server.open("")).names()).toEqual([]);
  const document = await server.open("tataḥ provāca yudhiṣṭhiraḥ |");
  await server.connection.sendNotification("textDocument/didClose", { textDocument: { uri: document.uri } });
  expect(await document.names()).toEqual([]);
});

test("a name that the source tags is shown, though no one knows its type", async () => {
  const { open } = await start();
  const document = await open("<TEI><l>iti <name>smaraṇāt</name> tathā ca vakṣyati |</l></TEI>", "xml");
  expect(await document.names()).toEqual(["smaraṇāt|MISC"]);
});

test("XML past the depth limit is refused with the cause, and is read again once it is mended", async () => {
  const { open } = await start();
  const document = await open(`<TEI>${"<hi>".repeat(600)}tataḥ provāca yudhiṣṭhiraḥ |`, "xml");
  await expect(document.names()).rejects.toThrow(/500 elements deep/);
  await document.replace("<hi>".repeat(600), "<l>");
  expect(await document.names()).toEqual(["yudhiṣṭhiraḥ|PER"]);
});
