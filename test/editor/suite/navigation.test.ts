import assert from "node:assert/strict";
import { commands, type DocumentSymbol, type Location, Position, Selection, window } from "vscode";
import { closeEditors, eventually, fileIn, openFile, writeFile } from "./driver";

const IAST = "tataḥ provāca yudhiṣṭhiraḥ |\nghaṭotkacaḥ bhīmasenam apaśyat |\n";

describe("Navigation", () => {
  after(closeEditors);

  it("finds references across scripts, once each, and outlines the names", async () => {
    await writeFile("navigation 2.txt", "युधिष्ठिरः भीमसेनः च घटोत्कचेन सह जग्मतुः ।\n");
    const { uri } = (await openFile("navigation [1].txt", IAST)).document;
    await eventually(async () => {
      const found = await commands.executeCommand<Location[]>(
        "vscode.executeReferenceProvider",
        uri,
        new Position(1, 2),
      );
      const files = found
        .map((each) => each.uri.path.split("/").at(-1)!)
        .filter((name) => name.startsWith("navigation"));
      assert.deepEqual(files.sort(), ["navigation 2.txt", "navigation [1].txt"]);
      const symbols = await commands.executeCommand<DocumentSymbol[]>("vscode.executeDocumentSymbolProvider", uri);
      assert.deepEqual(symbols.map(({ name }) => name).slice(0, 2), ["Yudhiṣṭhira", "Ghaṭotkaca"]);
      assert.equal(symbols.length, 3);
    });
  });

  it("leads from the Names view to a mention, and from there to the entity's page", async () => {
    // eslint-disable-next-line @typescript-eslint/no-explicit-any -- the view is the client's own object
    const view = await commands.executeCommand<any>("namadipa.showNames");
    await view.filter("ghatotkaca");
    const line = await eventually(async () => {
      const [entity, ...others] = await view.getChildren((await view.getChildren())[0]);
      assert.deepEqual([entity.label, others], ["Ghaṭotkaca", []]);
      const [first] = await view.getChildren(entity);
      const lines = first.stem ? await view.getChildren(first) : await view.getChildren(entity);
      return lines.find(({ description }) => description.endsWith("navigation 2.txt")) ?? assert.fail("no line");
    });
    await view.filter("");
    await commands.executeCommand(line.command.command, ...line.command.arguments);
    await eventually(() => {
      const { document, selection } = window.activeTextEditor!;
      assert.equal(document.getText(selection), "घटोत्कचेन");
    });
    await openFile("navigation [1].txt");
    window.activeTextEditor!.selection = new Selection(1, 2, 1, 2);
    await commands.executeCommand("namadipa.showEntity");
    const tabs = () => window.tabGroups.all.flatMap((group) => group.tabs);
    await eventually(() => assert.ok(tabs().some(({ label }) => label === "Ghaṭotkaca")));
    await window.tabGroups.close(tabs().filter(({ label }) => label === "Ghaṭotkaca"));
    await commands.executeCommand("workbench.view.explorer");
  });

  it("leaves the outline of other Markdown as it is", async () => {
    await openFile("navigation.md", "# Arjuna\n\nHe is the third of the brothers.\n");
    await eventually(async () => {
      const symbols = await commands.executeCommand<DocumentSymbol[]>(
        "vscode.executeDocumentSymbolProvider",
        fileIn("navigation.md"),
      );
      assert.deepEqual(
        symbols.map(({ name }) => name),
        ["# Arjuna"],
      );
    });
  });
});
