/** A real VS Code for tests: code-server on a loopback port with private folders, shown in headless Chromium. */
import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { chromium, type Page } from "playwright-core";
import { findChromium, findCodeServer } from "./programs";

export interface EditorOptions {
  /** A packaged extension to install first. */
  vsix?: string;
  /** User settings. */
  settings?: Record<string, unknown>;
  viewport?: { width: number; height: number };
}

export interface Editor {
  page: Page;
  /** `127.0.0.1:PORT` */
  host: string;
  /** Replaces the user settings. */
  configure(settings: Record<string, unknown>): Promise<void>;
  /** Opens a folder and waits for the workbench. `payload` holds the workbench's start-up options. */
  open(folder: string, payload?: [string, string][]): Promise<void>;
  /** Stops the browser and the server, and removes their folders. */
  close(): Promise<void>;
}

export const QUIET_SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.reduceMotion": "on",
  "editor.cursorBlinking": "solid",
  "editor.minimap.enabled": false,
  "security.workspace.trust.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "extensions.autoCheckUpdates": false,
  "chat.disableAIFeatures": true,
  "git.enabled": false,
};

const OFFLINE_CHROMIUM = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];
const START_MS = 120_000;

export async function startEditor(options: EditorOptions = {}): Promise<Editor> {
  const { vsix, settings = {}, viewport = { width: 1280, height: 800 } } = options;
  const [program, ...entry] = findCodeServer() ?? [];
  const executablePath = findChromium();
  if (!program || !executablePath) throw new Error("This test needs code-server and Chromium on PATH.");

  const home = await mkdtemp(join(tmpdir(), "nāma दीप editor "));
  const cleanUps: (() => Promise<unknown>)[] = [() => rm(home, { recursive: true, force: true, maxRetries: 5 })];
  const close = async () => {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  };
  const configure: Editor["configure"] = async (chosen) => {
    // code-server is a remote, where a setting of the machine's scope is not taken from the user's file.
    for (const scope of ["User", "Machine"]) {
      await mkdir(join(home, scope), { recursive: true });
      await writeFile(join(home, scope, "settings.json"), JSON.stringify({ ...QUIET_SETTINGS, ...chosen }));
    }
  };
  try {
    await configure(settings);
    const env = {
      ...process.env,
      NAMADIPA_CACHE: join(home, "cache"),
      EXTENSIONS_GALLERY: "{}",
      PORT: undefined,
      VSCODE_IPC_HOOK_CLI: undefined,
    };
    const common = [
      ...entry,
      `--config=${join(home, "config.yaml")}`,
      `--user-data-dir=${home}`,
      `--extensions-dir=${join(home, "extensions")}`,
    ];
    if (vsix) await promisify(execFile)(program, [...common, "--install-extension", vsix], { env, timeout: START_MS });

    const flags = ["--disable-telemetry", "--disable-update-check", "--disable-proxy"];
    // A process group of its own lets the extension host and the language server be stopped with it.
    const server = spawn(program, [...common, "--bind-addr=127.0.0.1:0", "--auth=none", ...flags], {
      env,
      detached: true,
    });
    cleanUps.push(stopperOf(server));
    const host = await listeningHost(server);

    const browser = await chromium.launch({ executablePath, args: [...OFFLINE_CHROMIUM, "--disable-gpu"] });
    cleanUps.push(() => browser.close());
    const page = await browser.newPage({ viewport });
    const open: Editor["open"] = async (folder, payload = []) => {
      const query = `folder=${encodeURIComponent(folder)}&payload=${encodeURIComponent(JSON.stringify(payload))}`;
      await page.goto(`http://${host}/?${query}`, { timeout: START_MS, waitUntil: "commit" });
      await page.locator(".monaco-workbench .statusbar").waitFor({ timeout: START_MS });
      // With no GPU, a spinning icon takes a good part of a core.
      await page.addStyleTag({ content: "*, ::before { animation: none !important }" });
    };
    return { page, host, configure, open, close };
  } catch (error) {
    await close();
    throw error;
  }
}

function listeningHost(server: ChildProcess): Promise<string> {
  return new Promise((resolve, reject) => {
    let log = "";
    const fail = () => reject(new Error(`code-server did not start:\n${log}`));
    const timer = setTimeout(fail, START_MS).unref();
    const read = (chunk: Buffer) => {
      log += chunk.toString();
      const host = /listening on http:\/\/(127\.0\.0\.1:\d+)\//.exec(log)?.[1];
      if (!host) return;
      clearTimeout(timer);
      resolve(host);
    };
    server.stdout?.on("data", read);
    server.stderr?.on("data", read);
    server.on("error", reject).on("exit", fail);
  });
}

/** The server also goes when this process exits first, as it does on Ctrl+C. */
function stopperOf(server: ChildProcess): () => Promise<void> {
  const running = () => server.pid !== undefined && server.exitCode === null && server.signalCode === null;
  const kill = () => running() && process.kill(-server.pid!, "SIGKILL");
  process.once("exit", kill);
  return async () => {
    process.off("exit", kill);
    if (kill()) await once(server, "exit");
  };
}
