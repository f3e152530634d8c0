import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import { scratchFolder } from "../scratch-folder";
import { editorTest } from "./packaged-editor";
import { hoverOver, markedName, openFile, pick, runCommand } from "./workbench";

const VERSE = "तदा कुरुक्षेत्रे समवेता युयुत्सवः ।\n";

editorTest("the packaged extension marks, explains and exports names in Restricted Mode", async ({ editor }) => {
  const { page, configure, open } = editor;
  const scratch = scratchFolder()();
  const folder = join(scratch, "my संस्करण");
  await mkdir(join(folder, ".vscode"), { recursive: true });
  await writeFile(join(folder, "gita.txt"), VERSE);
  await writeFile(join(folder, ".vscode/settings.json"), JSON.stringify({ "namadipa.model": join(folder, "foreign") }));
  await configure({ "security.workspace.trust.enabled": true, "files.autoSave": "off" });
  await open(folder);
  await openFile(page, "gita.txt");
  const place = markedName(page, "कुरुक्षेत्रे");
  await place.waitFor();

  // Had the workspace chosen the model, which is missing, this would be a warning.
  await page.locator(".statusbar").getByText("Restricted Mode").waitFor();
  await page.locator('[id="namadipa.namadipa.namadipa.status"] .codicon-flame').waitFor();

  await page.locator(".view-lines").click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("evam uktaṃ dhanañjayena |");
  const person = markedName(page, "dhanañjayena");
  const hover = await hoverOver(page, person);
  expect(await hover.innerText()).toMatch(/Arjuna · अर्जुन\s+Person/);
  expect(await hover.getByText("DBpedia").first().getAttribute("data-href")).toBe("http://dbpedia.org/resource/Arjuna");

  const [ofPerson, ofPlace] = await Promise.all(
    [person, place].map((name) =>
      name.evaluate((span) => {
        const { color, textDecorationLine, textDecorationStyle } = getComputedStyle(span);
        return { color, underline: `${textDecorationLine} ${textDecorationStyle}` };
      }),
    ),
  );
  expect([ofPerson.underline, ofPlace.underline]).toEqual(["underline solid", "underline dashed"]);
  expect(ofPerson.color).not.toBe(ofPlace.color);

  await runCommand(page, "Nāmadīpa: Export Corpus");
  await pick(page, "This file");
  await pick(page, "CoNLL BIO");
  await expect
    .poll(() => page.locator(".quick-input-box input").inputValue(), { timeout: 30_000 })
    .toMatch(/gita\.conll$/);
  await page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
  await page.locator(".notifications-toasts").getByText("Exported 2 names").waitFor();
  expect(await readFile(join(folder, "gita.conll"), "utf8")).toMatch(/कुरुक्षेत्रे\sB-LOC[^]*dhanañjayena\sB-PER/);
  expect(await readFile(join(folder, "gita.txt"), "utf8")).toBe(VERSE);
});
