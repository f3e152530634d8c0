import assert from "node:assert/strict";
import { type CodeAction, commands, Selection, type TextEditor, workspace, WorkspaceEdit } from "vscode";
import { append, closeEditors, eventually, fileIn, namesIn, openFile, readFile } from "./driver";

function select(editor: TextEditor, words: string) {
  const start = editor.document.getText().indexOf(words);
  return (editor.selection = new Selection(
    editor.document.positionAt(start),
    editor.document.positionAt(start + words.length),
  ));
}

describe("corrections", () => {
  afterEach(async () => {
    await closeEditors();
    await workspace.fs.delete(fileIn(".namadipa/corrections.jsonl"));
  });

  it("are made by command and quick fix, undone, and kept through a save and a rename", async () => {
    let editor = await openFile("corrected.txt", "रामः वनं गच्छति ।\n\nसीता अयोध्यायां वसति ।\n\nतत्र");
    const shows = (...names: string[]) => eventually(() => assert.deepEqual(namesIn(editor), names));
    await shows("रामः|PER", "सीता|PER", "अयोध्यायां|LOC");
    select(editor, "वनं");
    await commands.executeCommand("namadipa.addName", { type: "LOC", scope: "place" });
    const { uri } = editor.document;
    const fixes = await commands.executeCommand<CodeAction[]>(
      "vscode.executeCodeActionProvider",
      uri,
      select(editor, "सीता"),
    );
    const { command } = fixes.find(({ title }) => title.startsWith("Reject “सीता”"))!;
    await commands.executeCommand(command!.command, ...command!.arguments!);
    await shows("रामः|PER", "वनं|LOC", "अयोध्यायां|LOC");
    await commands.executeCommand("namadipa.undoCorrection");
    await shows("रामः|PER", "वनं|LOC", "सीता|PER", "अयोध्यायां|LOC");

    const before = await readFile(".namadipa/corrections.jsonl");
    await append(editor, " सुखं भवति ।");
    await editor.document.save();
    await eventually(async () => assert.notEqual(await readFile(".namadipa/corrections.jsonl"), before));
    const rename = new WorkspaceEdit();
    rename.renameFile(uri, fileIn("renamed corrected.txt"));
    await workspace.applyEdit(rename);
    await eventually(async () => assert.match(await readFile(".namadipa/corrections.jsonl"), /renamed corrected/));
    editor = await openFile("renamed corrected.txt");
    await shows("रामः|PER", "वनं|LOC", "सीता|PER", "अयोध्यायां|LOC");
  });
});
