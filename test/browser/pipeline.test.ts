import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { canRunInBrowser, startEditor } from "../editor/harness";
import { freePort } from "../pipeline/servers/loopback";
import { PYTHON, writeCorpus } from "../pipeline/training/fixtures";
import { scratchFolder } from "../scratch-folder";
import { markedName, openFile, pick, runCommand } from "./workbench";

/** No model takes "on the boat" for a place unless it is taught to. */
const TAUGHT = ["tatra", "adya", "tadā", "punaḥ", "sadā", "prātaḥ", "api", "tathā"].flatMap((first) =>
  ["vasati", "tiṣṭhati", "paṭhati", "śete", "gāyati"].map((verb) => `${first} [naukāyāṃ|LOC] [rāmaḥ|PER] ${verb}`),
);

test.runIf(canRunInBrowser)(
  "with no endpoint or key, Run Pipeline ends in a model that changes the highlights",
  async () => {
    const folder = scratchFolder()("my संस्करण");
    await mkdir(folder);
    await writeFile(join(folder, "edition.skt"), "तत्र नौकायां रामः वसति ।\n");
    writeCorpus(join(folder, "own.jsonl"), TAUGHT);
    // The browser and the editor need a core, and PyTorch's threads crawl when they have to share one.
    vi.stubEnv("OMP_NUM_THREADS", "1");
    const { page, host, open, close } = await startEditor({
      settings: {
        "namadipa.pipeline.seeds.endpoint": `http://127.0.0.1:${await freePort()}/sparql`,
        "namadipa.pipeline.generate.count": 40,
        "namadipa.pipeline.train.corpora": ["own.jsonl"],
        "namadipa.pipeline.train.epochs": 4,
        "namadipa.pipeline.python": PYTHON,
      },
    });
    onTestFinished(close);
    page.setDefaultTimeout(150_000);
    await open(folder, [["extensionDevelopmentPath", `vscode-remote://${host}${resolve(".")}`]]);
    await openFile(page, "edition.skt");
    const [person, taught] = ["रामः", "नौकायां"].map((name) => markedName(page, name));
    await person.waitFor();
    expect(await taught.count()).toBe(0);

    const notices = page.locator(".notifications-toasts");
    await runCommand(page, "Nāmadīpa: Run Pipeline");
    await notices.getByText("The seeds come from the bundled catalogue").waitFor();
    await notices.getByText("Fine-tuning ·").waitFor();
    await notices.getByRole("button", { name: "Cancel" }).click();
    await notices.getByRole("button", { name: "Resume" }).click();

    await notices.getByRole("button", { name: "Use model-1" }).click();
    await taught.waitFor();
    const report = page.frameLocator("iframe.webview").frameLocator("#active-frame");
    await report.getByRole("heading", { name: "Evaluation of model-1" }).waitFor();
    expect(JSON.parse(await readFile(join(folder, ".vscode/settings.json"), "utf8"))).toEqual({
      "namadipa.model": ".namadipa/pipeline/train/1/model-1",
    });

    await page.locator(".statusbar").getByText("model-1 · CPU").click();
    await pick(page, "switch back");
    await taught.waitFor({ state: "detached" });
    await person.waitFor();
  },
  400_000,
);
