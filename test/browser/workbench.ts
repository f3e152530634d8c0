/** What a user does with the keyboard and the mouse. */
import type { Locator, Page } from "playwright-core";

export async function runCommand(page: Page, title: string): Promise<void> {
  await page.keyboard.press("F1");
  await page.locator(".quick-input-box input").fill(`>${title}`);
  await pick(page, title);
}

/** Chooses an item of the list that is open. */
export async function pick(page: Page, label: string): Promise<void> {
  await page.locator(".quick-input-list .monaco-list-row", { hasText: label }).first().click();
}

export async function openFile(page: Page, name: string): Promise<void> {
  await page.locator(".explorer-folders-view").getByText(name, { exact: true }).dblclick();
}

/** The decorated stretch of the editor that reads `text`. */
export function markedName(page: Page, text: string): Locator {
  return page.locator('.view-line span[class*="TextEditorDecorationType"]').getByText(text, { exact: true }).first();
}

export async function hoverOver(page: Page, name: Locator): Promise<Locator> {
  await name.hover();
  const hover = page.locator(".monaco-hover:visible", { hasText: "confidence" });
  await hover.waitFor();
  return hover;
}
