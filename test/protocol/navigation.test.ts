import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { scratchFolder } from "../scratch-folder";
import { longText, startServer } from "./client";

const IAST =
  "tataḥ provāca yudhiṣṭhiraḥ |\narjunaḥ kurukṣetre bhīmasenam apaśyat |\ntato dhanañjayaḥ śaṅkhaṃ dadhmau |\n";
const DEVANAGARI = "ततः प्रोवाच युधिष्ठिरः ।\nभीमसेनः अर्जुनेन सह जगाम ।\n";
const TEI = `<TEI><teiHeader><title>arjunaḥ</title></teiHeader><text><body>
<l n="3">bhīmasenaś ca yudhiṣṭhiraś ca arju<lb break="no"/>naḥ ca vanaṃ jagmuḥ</l></body></text></TEI>`;

async function startIn(files: Record<string, string | Buffer>, options = {}) {
  const path = scratchFolder(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`मम texts/${name}`, text])),
  );
  vi.stubEnv("NAMADIPA_CACHE", path("cache"));
  const pathOf = (name = "") => path(`मम texts/${name}`);
  const uriOf = (name?: string) => URI.file(pathOf(name)).toString();
  const server = await startServer({ rootUri: uriOf(), ...options });
  const ask = (method: string, params: object = {}) => server.connection.sendRequest(method, params);
  const at = (name: string, word: string) => ({
    textDocument: { uri: uriOf(name) },
    position: TextDocument.create("", "", 0, String(files[name])).positionAt(String(files[name]).indexOf(word) + 1),
  });
  const written = ({ uri, range }) =>
    TextDocument.create(uri, "", 0, readFileSync(URI.parse(uri).fsPath, "utf8")).getText(range);
  const countOf = async (name: string) =>
    (await ask("namadipa/entities", { complete: true })).entities.find((each) => each.name === name)?.count;
  return { server, pathOf, uriOf, ask, at, written, countOf };
}

test("a plain client finds an entity under its epithets, in any script and format", async () => {
  const english = "# Notes\n\nArjuna is the third of the brothers, and he is the hero of this part.\n";
  const files = { "1.txt": IAST, "2.txt": DEVANAGARI, "3.xml": TEI, "notes.md": english };
  const { server, uriOf, ask, at, written } = await startIn(files);
  await server.open(IAST, "plaintext", uriOf("1.txt"));
  await server.open(english, "markdown", uriOf("notes.md"));

  const references = await ask("textDocument/references", { ...at("1.txt", "dhanañjayaḥ"), context: {} });
  expect(references.map(written)).toEqual(["arjunaḥ", "dhanañjayaḥ", "अर्जुनेन", 'arju<lb break="no"/>naḥ']);
  const highlights = await ask("textDocument/documentHighlight", at("1.txt", "arjunaḥ"));
  expect(highlights.map(({ range }) => written({ uri: uriOf("1.txt"), range }))).toEqual(["arjunaḥ", "dhanañjayaḥ"]);
  const outline = await ask("textDocument/documentSymbol", at("1.txt", ""));
  expect(outline.slice(0, 2)).toMatchObject([{ name: "Yudhiṣṭhira" }, { name: "Arjuna", containerName: "Person · 2" }]);

  for (const [query, name] of Object.entries({
    अर्जु: "अर्जुन",
    dhanañ: "Dhana",
    yudhishthira: "Yudhiṣṭhira (yudhishthira)",
  })) {
    const symbols = await ask("workspace/symbol", { query });
    expect(symbols).toMatchObject([{ name: expect.stringContaining(name), location: { uri: uriOf("1.txt") } }]);
  }
  for (const method of ["references", "documentHighlight", "documentSymbol", "hover"]) {
    expect(await ask(`textDocument/${method}`, at("notes.md", "Arjuna"))).toBeNull();
  }
  expect(await ask("textDocument/references", at("1.txt", "provāca"))).toBeNull();

  const { key } = await ask("namadipa/entityAt", at("1.txt", "arjunaḥ"));
  const { total, lines } = await ask("namadipa/concordance", { key, stem: "arjuna", skip: 1, limit: 5 });
  expect(total).toBe(3);
  expect(lines).toMatchObject([
    { file: "2.txt", before: "भीमसेनः ", name: "अर्जुनेन", after: " सह जगाम ।" },
    { file: "3.xml", name: "arjunaḥ", reference: "3" },
  ]);
  const profile = await ask("namadipa/entity", { key });
  expect(profile.texts.map(({ count }) => count)).toEqual([2, 1, 1]);
  expect(profile.companions.map(({ name }) => name)).toContain("yudhiṣṭhira");
});

test("the index follows edits, the disk, the settings and the user's choices", async () => {
  const files = { "1.txt": IAST, "drafts/2.txt": DEVANAGARI, "wide.txt": Buffer.from(IAST, "utf16le") };
  const { server, pathOf, uriOf, ask, countOf } = await startIn(files);
  expect(await countOf("yudhiṣṭhira")).toBe(2);
  expect((await ask("namadipa/entities")).problems).toEqual([expect.stringMatching(/wide\.txt.*UTF-8/)]);

  // This client escapes nothing in a URI.
  const document = await server.open(IAST, "sanskrit", `file://${pathOf("1.txt")}`);
  await document.replace("tato dhanañjayaḥ", "tato yudhiṣṭhiraḥ");
  await server.open(IAST, "sanskrit", `git:${pathOf("1.txt")}`);
  expect(await countOf("yudhiṣṭhira")).toBe(3);
  await server.connection.sendNotification("textDocument/didClose", { textDocument: { uri: document.uri } });
  expect(await countOf("yudhiṣṭhira")).toBe(2);

  writeFileSync(pathOf("3.txt"), DEVANAGARI + DEVANAGARI);
  rmSync(pathOf("1.txt"));
  expect(await countOf("yudhiṣṭhira")).toBe(3);
  await server.configure({ exclude: ["drafts"] });
  expect(await countOf("yudhiṣṭhira")).toBe(2);
  await server.connection.sendNotification("namadipa/fileChoices", { on: [], off: [uriOf("3.txt")] });
  await server.open(IAST);
  expect(await countOf("yudhiṣṭhira")).toBe(1);
  await vi.waitFor(() => expect(server.received("namadipa/indexChanged")).not.toEqual([]), 10_000);
});

test("a small text is served while a long one is still being indexed", async () => {
  const { server, uriOf, ask, at } = await startIn({ "1.txt": longText(20_000), "2.txt": IAST });
  await vi.waitFor(async () => expect((await ask("namadipa/entities")).progress).toBeGreaterThan(0), 50_000);
  const document = await server.open(IAST, "sanskrit", uriOf("2.txt"));
  expect(await document.tokens()).toContain("arjunaḥ|person");
  expect((await ask("textDocument/documentSymbol", at("2.txt", "")))[0].name).toBe("Yudhiṣṭhira");
  expect((await ask("namadipa/entities")).progress).toBeLessThan(0.5);
});

test("the index takes in every folder of the workspace, and untitled texts while they are open", async () => {
  const path = scratchFolder({ "one/a.txt": IAST, "द्वे/a.txt": DEVANAGARI });
  const workspaceFolders = ["one", "द्वे"].map((name) => ({ name, uri: URI.file(path(name)).toString() }));
  const { server, ask, countOf } = await startIn({}, { rootUri: null, workspaceFolders });
  const untitled = await server.open(IAST);
  const { entities } = await ask("namadipa/entities", { query: "yudhiṣṭhira", complete: true });
  const { lines } = await ask("namadipa/concordance", { key: entities[0].key, limit: 9 });
  expect(lines.map(({ file }) => file).sort()).toEqual(["1", "one/a.txt", "द्वे/a.txt"]);
  await untitled.close();
  expect(await countOf("yudhiṣṭhira")).toBe(2);
});
