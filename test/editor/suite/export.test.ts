import assert from "node:assert/strict";
import { commands } from "vscode";
import { append, closeEditors, fileIn, openFile, readFile, writeFile } from "./driver";

const exportTo = (name: string, scope: string, format: string) =>
  commands.executeCommand("namadipa.exportCorpus", { scope, format, output: fileIn(name) });

describe("Export Corpus", () => {
  afterEach(closeEditors);

  it("writes the file as it stands in the editor", async () => {
    await append(await openFile("unsaved.txt", "tataḥ provāca "), "yudhiṣṭhiraḥ");
    await exportTo("file.jsonl", "file", "naamah");
    const { tokens, ner_tags } = JSON.parse(await readFile("file.jsonl"));
    assert.deepEqual(tokens, ["tataḥ", "provāca", "yudhiṣṭhiraḥ"]);
    assert.deepEqual(ner_tags, [0, 0, 1]);
  });

  it("writes the workspace's Sanskrit, without other text and files that were turned off", async () => {
    await writeFile("closed.TXT", "tato jagāma bhīmasenaḥ |\n");
    await writeFile("english.txt", "This is the preface of the edition.\n");
    await openFile("excluded.skt", "tato jagāma duryodhanaḥ |\n");
    await commands.executeCommand("namadipa.toggleHighlighting");
    await append(await openFile("edited.txt", "evam uktaṃ "), "ghaṭotkacena");
    await exportTo("workspace.conll", "workspace", "conll");
    const corpus = await readFile("workspace.conll");
    assert.match(corpus, /bhīmasenaḥ\sB-PER[^]*ghaṭotkacena/);
    assert.doesNotMatch(corpus, /preface|duryodhanaḥ/);
  });

  it("refuses to overwrite its source", async () => {
    await openFile("source.txt", "tataḥ provāca yudhiṣṭhiraḥ");
    assert.equal(await exportTo("source.txt", "file", "naamah"), undefined);
    assert.equal(await readFile("source.txt"), "tataḥ provāca yudhiṣṭhiraḥ");
  });
});
