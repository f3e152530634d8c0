import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { STORE_PATH } from "../../server/src/entities/corrections/store";
import { canRunInBrowser, startEditor } from "../editor/harness";
import { scratchFolder } from "../scratch-folder";
import { markedName, openFile, pick } from "./workbench";

const SHORT = "tataḥ provāca yudhiṣṭhiraḥ |\n\nevam uktaṃ dhanañjayena |\n";
const LONG = `${"arjunaḥ kurukṣetre tiṣṭhati |\n".repeat(50_000)}evam uktaṃ dhanañjayena |`;

test.runIf(canRunInBrowser)("names are corrected by key and reviewed, and 100,000 of them scroll", async () => {
  const pathOf = scratchFolder({ "short.skt": SHORT, "long.skt": LONG });
  const { page, host, open, close } = await startEditor({ settings: { "namadipa.indexInBackground": false } });
  onTestFinished(close);
  page.setDefaultTimeout(60_000);
  const pressChord = async (key: string) => {
    await page.keyboard.press("ControlOrMeta+'");
    await page.keyboard.press(key);
  };
  const title = (text: string) => page.locator(".quick-input-title", { hasText: text }).waitFor();
  await open(pathOf(), [["extensionDevelopmentPath", `vscode-remote://${host}${resolve(".")}`]]);
  await openFile(page, "short.skt");

  const name = markedName(page, "yudhiṣṭhiraḥ");
  await name.click();
  await pressChord("x");
  await name.waitFor({ state: "detached" });
  await pressChord("z");
  await name.waitFor();

  await pressChord("u");
  await title("1 of 2");
  await pick(page, "Reject");
  await title("2 of 2");
  await pick(page, "Undo and go back");
  await title("1 of 2");
  await pick(page, "Confirm");
  await title("2 of 2");
  await page.keyboard.press("Escape");
  expect(readFileSync(pathOf(STORE_PATH), "utf8").match(/"action":"\w+"/g)).toEqual(['"action":"confirm"']);

  await openFile(page, "long.skt");
  await markedName(page, "kurukṣetre").click();
  for (let pages = 0; pages < 20; pages++) await page.keyboard.press("PageDown");
  await markedName(page, "kurukṣetre").waitFor();
  await page.keyboard.press("ControlOrMeta+End");
  await markedName(page, "dhanañjayena").waitFor();
});
