import { once } from "node:events";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT, startServer } from "./client";

const TEXT = "tataḥ provāca yudhiṣṭhiraḥ |\r\n😀 तदा कुरुक्षेत्रे समवेता युयुत्सवः ।\r\nevam uktaṃ dhanañjayena |\r\n";

describe("a client that knows nothing of Nāmadīpa", () => {
  test("gets tokens with no settings at all, and none of our messages", async () => {
    const args = [join(ROOT, "dist/cli.js"), "lsp"];
    const server = await startServer({ args, initializationOptions: undefined });
    const document = await server.open(TEXT);
    expect(await document.tokens()).toEqual(["yudhiṣṭhiraḥ|person", "कुरुक्षेत्रे|place", "dhanañjayena|person"]);
    expect(await document.tokens({ start: { line: 1, character: 0 }, end: { line: 1, character: 9 } })).toEqual([
      "कुरुक्षेत्रे|place",
    ]);
    expect(server.received("namadipa/modelStatus")).toEqual([]);
    expect(server.received("window/showMessage")).toEqual([]);

    await server.connection.sendRequest("shutdown");
    await server.connection.sendNotification("exit");
    expect((await once(server.child, "exit"))[0]).toBe(0);
  });

  test("gets a token for each line of a hyphenated name", async () => {
    const document = await (await startServer()).open("tataḥ provāca yudhi-\r\nṣṭhiraḥ |");
    expect(await document.tokens()).toEqual(["yudhi-|person", "ṣṭhiraḥ|person"]);
  });

  test("has its other text files left alone", async () => {
    const server = await startServer();
    expect(await (await server.open("Then Arjuna said that he would not fight.", "text")).tokens()).toEqual([]);
    expect(await (await server.open(TEXT, "text")).tokens()).toContain("yudhiṣṭhiraḥ|person");
  });

  test("learns from a hover who bears an epithet", async () => {
    const document = await (await startServer()).open(TEXT);
    const hover = await document.hover("dhanañjayena");
    expect(hover?.range).toEqual({ start: { line: 2, character: 11 }, end: { line: 2, character: 23 } });
    expect(hover?.contents.value).toMatch(/^\*\*Arjuna\*\* · अर्जुन\n\nPerson · confidence \d+%/);
    expect(hover?.contents.value).toContain("[DBpedia](<http://dbpedia.org/resource/Arjuna>)");
    expect(hover?.contents.value).toContain("[Wikipedia](<https://en.wikipedia.org/wiki/Arjuna>)");
    expect((await document.hover("provāca"))?.contents.value).not.toContain("Person");
  });

  test("gets plain hovers if it cannot show Markdown", async () => {
    const server = await startServer({ capabilities: { textDocument: { hover: { contentFormat: ["plaintext"] } } } });
    const hover = await (await server.open(TEXT)).hover("dhanañjayena");
    expect(hover?.contents).toEqual({ kind: "plaintext", value: expect.stringMatching(/^Arjuna · अर्जुन/) });
  });

  test("sets options at the start, and overrides them by its configuration", async () => {
    const server = await startServer({
      capabilities: { workspace: { configuration: true, semanticTokens: { refreshSupport: true } } },
      initializationOptions: { device: "cpu", types: ["LOC"] },
    });
    const document = await server.open(TEXT);
    expect(await document.tokens()).toEqual(["कुरुक्षेत्रे|place"]);
    expect((await document.hover("dhanañjayena"))?.contents.value).not.toContain("Person");

    const refreshes = server.received("workspace/semanticTokens/refresh").length;
    await server.configure({ types: ["PER"] });
    expect(await document.tokens()).toEqual(["yudhiṣṭhiraḥ|person", "dhanañjayena|person"]);
    expect(server.received("workspace/semanticTokens/refresh").length).toBeGreaterThan(refreshes);
  });

  test("is told of a faulty setting, while the others hold", async () => {
    const server = await startServer();
    await server.configure({ threshold: 45, types: ["LOC"] });
    expect(await (await server.open(TEXT)).tokens()).toEqual(["कुरुक्षेत्रे|place"]);
    expect(server.received("window/showMessage")).toMatchObject([
      { message: expect.stringMatching(/threshold.*0 to 1/) },
    ]);
  });
});
