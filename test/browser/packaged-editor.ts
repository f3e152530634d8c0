/** One editor with the packaged extension serves all the browser tests in turn, since starting one is slow. */
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "vitest";
import { canRunInBrowser, type Editor, packageExtension, startEditor } from "../editor/harness";

const withEditor = test
  // eslint-disable-next-line no-empty-pattern -- Vitest reads from the pattern which fixtures are needed.
  .extend("sharedEditor", { scope: "worker" }, async ({}, { onCleanup }): Promise<Editor> => {
    const folder = await mkdtemp(join(tmpdir(), "namadipa-vsix-"));
    try {
      const editor = await startEditor({
        vsix: await packageExtension(folder),
        viewport: { width: 1600, height: 800 },
      });
      onCleanup(editor.close);
      return editor;
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  })
  .extend("editor", async ({ sharedEditor }, { onCleanup }) => {
    sharedEditor.page.setDefaultTimeout(90_000);
    await sharedEditor.configure({});
    onCleanup(async () => void (await sharedEditor.page.goto("about:blank")));
    return sharedEditor;
  });

export const editorTest = withEditor.runIf(canRunInBrowser);
