import { readFile } from "node:fs/promises";
import { expect } from "vitest";
import { scratchFolder } from "../scratch-folder";
import { editorTest } from "./packaged-editor";
import { markedName, pick, runCommand } from "./workbench";

editorTest("the walkthrough leads from the sample to an export", async ({ editor }) => {
  const { page, open } = editor;
  const at = scratchFolder({ "my संस्करण/notes.md": "" });
  await open(at("my संस्करण"));
  await runCommand(page, "Welcome: Open Walkthrough");
  await pick(page, "Get Started with Nāmadīpa");
  const walkthrough = page.locator(".gettingStartedContainer");
  async function follow(step: string, button: string) {
    await walkthrough.locator(".getting-started-step", { hasText: step }).locator(".step-title").click();
    await walkthrough.getByRole("button", { name: button, exact: true }).click();
  }

  const explanation = page.frameLocator("iframe.webview").frameLocator("#active-frame");
  await explanation.getByRole("heading", { name: "Names light up" }).waitFor();
  await follow("Open the sample", "Open Sample");
  await markedName(page, "कुरुक्षेत्रे").waitFor();
  await follow("Correct a name", "Review Uncertain Names");
  await pick(page, "Confirm");
  await page.locator(".quick-input-title", { hasText: "2 of" }).waitFor();
  await page.keyboard.press("Escape");

  await follow("Export the names", "Export Corpus");
  await pick(page, "This file, confirmed names only");
  await pick(page, "CoNLL BIO");
  await expect.poll(() => page.locator(".quick-input-box input").inputValue(), { timeout: 30_000 }).toMatch(/conll$/);
  await page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
  await page.locator(".notifications-toasts").getByText("Exported 1 name").waitFor();
  expect((await readFile(at("my संस्करण/corpus.conll"), "utf8")).match(/\tB-/g)).toHaveLength(1);
});
