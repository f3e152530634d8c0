/** What an editor does to a text in a day's work, with the corrections expected on their words after each. */
import { mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { attachCorrection } from "../../server/src/workspace/corrections/correct";
import { newId, now } from "../../server/src/workspace/corrections/record-kinds";
import { statusOf } from "../../server/src/workspace/corrections/status";
import { TextEdit } from "../../server/src/workspace/corrections/text-edit";
import { exportCorpus } from "../../server/src/workspace/export";
import { Editor } from "./editor";
import { read, tagger, workspace } from "./workspace";

const LINES = [
  "sañjaya uvāca\n",
  "rāmaḥ prātar utthāya vanaṃ gacchati |\n",
  "sītā tena saha nadītīre vasati ||\n",
  "sañjaya uvāca\n",
  "arjunaḥ dhanur ādāya raṇe yudhyate |\n",
  "meghaḥ kāleṣu varṣati sasyaṃ phalati ||\n",
];
const TEXT = LINES.join("");
const ALL = ["a.txt arjunaḥ", "a.txt rāmaḥ", "a.txt sītā"];
const inFile = (file: string) => ALL.map((each) => each.replace("a.txt", file));

async function corrected(others: Record<string, string> = {}) {
  const here = workspace({ "a.txt": TEXT, ...others });
  for (const name of ["rāmaḥ", "sītā", "arjunaḥ"]) await here.correct(name, { action: "confirm" });
  const editor = new Editor(here.pathOf(), here.corrections);
  const placesFor = async (window: Editor) =>
    (await window.list())
      .map(({ path, span }) => {
        const file = path!.slice(here.pathOf().length + 1).normalize();
        return span
          ? `${file} ${window.text(path!.slice(here.pathOf().length + 1)).edition.text.slice(span.start, span.end)}`
          : "orphan";
      })
      .sort();
  const startOf = (file: string, line: string) => editor.text(file).edition.text.indexOf(line);
  return {
    ...here,
    editor,
    places: () => placesFor(editor),
    placesOnDisk: () => placesFor(new Editor(here.pathOf())),
    cut: (line: string, file = "a.txt") =>
      editor.edit(file, { start: startOf(file, line), removed: line, inserted: "" }),
    paste: (line: string, start: number, file = "a.txt") => editor.edit(file, { start, removed: "", inserted: line }),
  };
}

test.for([1, 2, 4])("line %i is cut and pasted elsewhere, in the editor or outside it", async (at) => {
  const here = await corrected();
  here.write("a.txt", [LINES[at], ...LINES.toSpliced(at, 1)].join(""));
  expect(await here.placesOnDisk()).toEqual(ALL);
  here.write("a.txt", TEXT);
  await here.editor.open("a.txt");
  await here.cut(LINES[at]);
  await here.paste(LINES[at], 0);
  expect(await here.places()).toEqual(ALL);
});

test("a line is moved and saved, and that is undone and saved", async () => {
  const here = await corrected();
  await here.editor.open("a.txt");
  for (const start of [0, LINES.slice(0, 5).join("").length]) {
    await here.cut(LINES[5]);
    await here.paste(LINES[5], start);
    await here.editor.save("a.txt");
    expect(await here.placesOnDisk()).toEqual(ALL);
  }
  expect(readFileSync(here.pathOf("a.txt"), "utf8")).toBe(TEXT);
});

test("a line goes to a file that is saved, and then renamed outside the editor, before its old file is saved", async () => {
  const here = await corrected({ "b.txt": LINES.toSpliced(1, 1).join("") });
  for (const file of ["a.txt", "b.txt"]) await here.editor.open(file);
  await here.cut(LINES[1]);
  await here.paste(LINES[1], 0, "b.txt");
  await here.editor.save("b.txt");
  await here.editor.close("b.txt");
  renameSync(here.pathOf("b.txt"), here.pathOf("c.txt"));
  expect(await here.places()).toEqual(["a.txt arjunaḥ", "a.txt sītā", "c.txt rāmaḥ"]);
});

async function savedAsCopy() {
  const here = await corrected();
  await here.editor.open("a.txt");
  await here.editor.saveAs("a.txt", "b.txt");
  return here;
}

test("Save As copies the corrections, and deleting the original then orphans none", async () => {
  const here = await savedAsCopy();
  const copies = inFile("b.txt");
  expect(await here.placesOnDisk()).toEqual([...ALL, ...copies]);
  rmSync(here.pathOf("a.txt"));
  expect(await here.placesOnDisk()).toEqual(copies);
});

test("after Save As, the original keeps its corrections when another program renames it", async () => {
  const here = await savedAsCopy();
  renameSync(here.pathOf("a.txt"), here.pathOf("c.txt"));
  expect(await here.placesOnDisk()).toEqual([...inFile("b.txt"), ...inFile("c.txt")]);
});

test("the deleted original of a Save As adds nothing to a later copy, or to a new witness", async () => {
  const here = await savedAsCopy();
  rmSync(here.pathOf("a.txt"));
  await here.places();
  await here.editor.saveAs("b.txt", "c.txt");
  await here.editor.save("c.txt");
  here.write("witness.txt", TEXT.replace("kāleṣu", "sarvadā"));
  expect(await here.places()).toEqual([...inFile("b.txt"), ...inFile("c.txt")]);
});

test("corrections that are removed after Save As do not come back from the deleted original", async () => {
  const here = await savedAsCopy();
  rmSync(here.pathOf("a.txt"));
  const [store] = here.corrections.stores.above(here.pathOf());
  await store.change((records) => store.corrections.get("b.txt")!.forEach(({ id }) => records.delete(id)));
  expect(await here.placesOnDisk()).toEqual(["orphan", "orphan", "orphan"]);
});

test("a correction of a pasted line goes back with it when neither text is saved, also after Save As", async () => {
  const here = await corrected({ "b.txt": "nadīnāṃ sāgaro bhartā |\ndaśarathaḥ ayodhyāyāṃ rājyaṃ karoti ||\n" });
  const line = "daśarathaḥ ayodhyāyāṃ rājyaṃ karoti ||\n";
  for (const file of ["a.txt", "b.txt"]) await here.editor.open(file);
  await here.cut(line, "b.txt");
  await here.paste(line, 0);
  const edit = await TextEdit.begin(here.corrections, here.editor.text("a.txt"));
  const name = { start: 0, end: "daśarathaḥ".length, action: "confirm", type: "PER" } as const;
  edit.putName(name, { decision: newId(), made: now() });
  await edit.commit("Confirmed");
  await here.editor.close("a.txt");
  await here.editor.open("a.txt");
  await here.editor.saveAs("a.txt", "c.txt");
  rmSync(here.pathOf("a.txt"));
  await here.editor.close("b.txt");
  expect(await here.places()).toEqual(["b.txt daśarathaḥ", ...inFile("c.txt")]);
});

test("a file is split by another program", async () => {
  const here = await corrected();
  here.write("a.txt", LINES.slice(0, 3).join(""));
  here.write("b.txt", LINES.slice(3).join(""));
  expect(await here.placesOnDisk()).toEqual(["a.txt rāmaḥ", "a.txt sītā", "b.txt arjunaḥ"]);
});

test("a verse moves to another file, though a third has it too, and stays if that is not saved", async () => {
  const here = await corrected({ "b.txt": LINES[5], "witness.txt": TEXT });
  for (const file of ["a.txt", "b.txt"]) await here.editor.open(file);
  await here.cut(LINES[4]);
  await here.paste(LINES[4], 0, "b.txt");
  await here.editor.save("b.txt");
  const moved = ["a.txt rāmaḥ", "a.txt sītā", "b.txt arjunaḥ"];
  expect([await here.places(), await here.placesOnDisk()]).toEqual([moved, ALL]);
  await here.editor.save("a.txt");
  expect(await here.placesOnDisk()).toEqual(moved);
});

test("another witness does not take the corrections of a file that was renamed outside the editor", async () => {
  const here = await corrected({ "b.txt": TEXT.replace("phalati", "vardhate") });
  renameSync(here.pathOf("a.txt"), here.pathOf("c.txt"));
  await here.editor.open("b.txt");
  await here.editor.save("b.txt");
  expect(await here.placesOnDisk()).toEqual(ALL.map((each) => each.replace("a.txt", "c.txt")));
});

test("a file's name comes back in another Unicode form", async () => {
  const here = workspace({ "kathā.txt": TEXT });
  await here.correct("sītā", { action: "reject", scope: "file" }, "kathā.txt");
  const decomposed = "kathā.txt".normalize("NFD");
  renameSync(here.pathOf("kathā.txt"), here.pathOf(decomposed));
  here.write(decomposed, "sītā gṛhe tiṣṭhati |");
  expect(await here.anotherWindow().names(decomposed)).toEqual([]);
});

test("a colleague's store in a subfolder applies together with the root's", async () => {
  const here = workspace({ "part/a.txt": TEXT });
  const colleague = workspace({ "a.txt": TEXT });
  await here.correct("rāmaḥ", { action: "confirm" }, "part/a.txt");
  await colleague.correct("sītā", { action: "confirm" });
  mkdirSync(here.pathOf("part/.namadipa"));
  here.write("part/.namadipa/corrections.jsonl", colleague.stored());
  const later = here.anotherWindow();
  expect((await later.names("part/a.txt")).filter((name) => name.endsWith("!"))).toEqual(["rāmaḥ|PER!", "sītā|PER!"]);
  expect(await later.list()).toHaveLength(2);
});

test("an orphan is counted, is warned of in an export, and can be attached again", async () => {
  const here = await corrected();
  here.write("a.txt", TEXT.replace("sītā", "jānakī"));
  const { corrections } = here.anotherWindow();
  const status = async () => statusOf(corrections, await corrections.allStores());
  expect(await status()).toEqual({ orphans: 1 });
  const { warnings } = await exportCorpus(await tagger(), corrections, [{ path: here.pathOf("a.txt") }], {
    format: "csv",
  });
  expect(warnings).toContainEqual(expect.stringMatching(/Orphaned corrections in a.txt.*“sītā”/));

  const { correction } = (await here.list()).find(({ orphaned }) => orphaned)!;
  const start = TEXT.indexOf("sītā");
  await attachCorrection(
    await tagger(),
    corrections,
    await read(here.pathOf("a.txt")),
    { start, end: start + 6 },
    correction.id,
  );
  expect([await status(), await here.placesOnDisk()]).toEqual([
    { orphans: 0 },
    ["a.txt arjunaḥ", "a.txt jānakī", "a.txt rāmaḥ"],
  ]);
});
