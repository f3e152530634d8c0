import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import {
  commands,
  type Hover,
  type MarkdownString,
  Position,
  Range,
  type TextEditor,
  Uri,
  window,
  workspace,
  WorkspaceEdit,
} from "vscode";
import { append, closeEditors, configure, eventually, extension, fileIn, namesIn, openFile } from "./driver";

const VERSES = "tataḥ provāca yudhiṣṭhiraḥ |\nतदा कुरुक्षेत्रे समवेता युयुत्सवः ।\n";
const NAMES = ["yudhiṣṭhiraḥ|PER", "कुरुक्षेत्रे|LOC"];

const shows = (editor: TextEditor, names: string[]) => eventually(() => assert.deepEqual(namesIn(editor), names));
const toggle = () => commands.executeCommand("namadipa.toggleHighlighting");

describe("editing", () => {
  afterEach(closeEditors);

  // First of all, while nothing has needed the server.
  it("leaves other text alone, and starts no server for it", async () => {
    const editor = await openFile("notes.txt", "Then Arjuna said that he would not fight.\n");
    await setTimeout(500);
    assert.equal(editor.document.languageId, "plaintext");
    assert.equal(extension.exports.modelStatus(), undefined);
  });

  it("registers every command of the manifest", async () => {
    const registered = await commands.getCommands();
    for (const { command } of extension.packageJSON.contributes.commands)
      assert.ok(registered.includes(command), command);
  });

  it("marks a .txt file that holds Sanskrit, once, and follows edits", async () => {
    const editor = await openFile("verses.txt", VERSES);
    await shows(editor, NAMES);
    await eventually(() => assert.equal(editor.document.languageId, "sanskrit"));
    assert.ok(!(await commands.executeCommand("vscode.provideDocumentSemanticTokensLegend", editor.document.uri)));

    await append(editor, "evam uktaṃ dhanañjayena |");
    await shows(editor, [...NAMES, "dhanañjayena|PER"]);
    const at = [editor.document.uri, new Position(2, 14)];
    const [hover] = await commands.executeCommand<Hover[]>("vscode.executeHoverProvider", ...at);
    assert.match((hover.contents[0] as MarkdownString).value, /Arjuna.*अर्जुन/);
  });

  it("keeps the other lines' names in their places while one is typed, also just after a new line", async () => {
    const editor = await openFile("typing.txt", VERSES);
    await shows(editor, NAMES);
    const type = async (line: number, text: string) => {
      for (const [at, letter] of [...text].entries())
        await editor.edit((edit) => edit.insert(new Position(line, at), letter));
    };
    await type(0, "arjunaṃ ");
    await shows(editor, ["arjunaṃ|PER", ...NAMES]);

    await editor.edit((edit) => edit.insert(new Position(1, 0), "\n"));
    await type(1, "evam uktaṃ dhanañjayena |");
    // The first names that are shown for the finished line, before the pause has all of them drawn again.
    await eventually(() => assert.ok(namesIn(editor).includes("dhanañjayena|PER")));
    assert.deepEqual(namesIn(editor), ["arjunaṃ|PER", NAMES[0], "dhanañjayena|PER", NAMES[1]]);
  });

  it("lights up an untitled text once it is Sanskrit", async () => {
    // Not Untitled-1: VS Code can fill the next text of that name from a backup that it has yet to discard.
    const editor = await window.showTextDocument(await workspace.openTextDocument(Uri.parse("untitled:verses")));
    await append(editor, VERSES);
    await shows(editor, NAMES);
  });

  it("opens the sample with names of all three types", async () => {
    await commands.executeCommand("namadipa.openSample");
    await eventually(() => {
      const editor = window.activeTextEditor!;
      assert.match(editor.document.getText(), /^धृतराष्ट्र उवाच/);
      assert.match(namesIn(editor).join(), /\|PER.*\|LOC.*\|ORG/);
    });
  });

  it("remembers that a file was turned off, also under a new name", async () => {
    const editor = await openFile("off.txt", VERSES);
    await shows(editor, NAMES);
    await toggle();
    await shows(editor, []);
    await closeEditors();
    const rename = new WorkspaceEdit();
    rename.renameFile(fileIn("off.txt"), fileIn("renamed.txt"));
    await workspace.applyEdit(rename);

    const reopened = await openFile("renamed.txt");
    await setTimeout(500);
    assert.deepEqual(namesIn(reopened), []);
    await toggle();
    await shows(reopened, NAMES);
  });

  it("can be turned on for a file of another language, which keeps that language", async () => {
    const editor = await openFile("verses.ini", VERSES);
    await toggle();
    await shows(editor, NAMES);
    assert.equal(editor.document.languageId, "ini");
    await toggle();
  });

  it("follows the settings, and goes on with a missing model", async () => {
    const editor = await openFile("settings.txt", VERSES);
    await configure("types", ["LOC"]);
    await shows(editor, ["कुरुक्षेत्रे|LOC"]);
    await configure("model", "no-such-model");
    await eventually(() => assert.match(extension.exports.modelStatus()!.problem!, /no-such-model/));
    await configure("types", undefined);
    await shows(editor, NAMES);
    await configure("model", undefined);
    await eventually(() => assert.equal(extension.exports.modelStatus()!.problem, undefined));
  });

  it("goes on after a restart of the server, with unsaved text", async () => {
    const editor = await openFile("restart.txt", VERSES);
    await shows(editor, NAMES);
    await append(editor, "evam uktaṃ ");
    await commands.executeCommand("namadipa.restartServer");
    await append(editor, "dhanañjayena |");
    await shows(editor, [...NAMES, "dhanañjayena|PER"]);
  });

  it("decorates only the neighbourhood of the screen in a long file", async () => {
    const editor = await openFile("long.skt", "tataḥ provāca yudhiṣṭhiraḥ |\n".repeat(70_000));
    const lines = () => extension.exports.shownNames(editor).map(({ range }) => range.start.line);
    await eventually(() => assert.ok(lines().includes(100)));
    editor.revealRange(new Range(60_000, 0, 60_000, 0));
    await eventually(() => assert.ok(lines().includes(60_000)));
    assert.ok(lines().length < 1000);
    // VS Code keeps a closed document open for some minutes, and the server would go on reading it.
    await editor.edit((edit) => edit.delete(new Range(0, 0, editor.document.lineCount, 0)));
    await editor.document.save();
  });
});
