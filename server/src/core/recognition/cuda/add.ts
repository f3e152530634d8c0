/** Downloads ONNX Runtime's providers for CUDA and TensorRT, which are too large for any package. */
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { cp, mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { type AsyncUnzipOptions, unzip, type Unzipped } from "fflate";
import { bundledPath } from "../../../support/bundled-path";
import { explain } from "../../../support/files";
import { fetchByProxy } from "../../../support/proxy";
import type { Task } from "../../../support/task";
import { CUDA_PROVIDER_VERSION, cudaFolder, cudaRuntime, NVIDIA_LIBRARIES } from "./folder";

export interface Archive {
  url: string;
  bytes: number;
  sha256: string;
}

const PACKAGE = "microsoft.ml.onnxruntime.gpu.linux";

/** Microsoft's package, on the feed from which the install script of onnxruntime-node takes the same files. */
export function cudaArchive(): Archive {
  const manifest = bundledPath("dist", "node_modules", "onnxruntime-node", "package.json");
  const { providerFeed } = JSON.parse(readFileSync(manifest, "utf8")) as { providerFeed: string };
  const path = `/v3-flatcontainer/${PACKAGE}/${CUDA_PROVIDER_VERSION}/${PACKAGE}.${CUDA_PROVIDER_VERSION}.nupkg`;
  return {
    url: new URL(path, providerFeed).href,
    bytes: 236_037_232,
    sha256: "77ca23682fc164789e67cd0fa4ce022b1b1c94e1978046c6446eee5fb0a3a3d6",
  };
}

/** The providers, with the licence and notices that go with them. */
const WANTED = /^(runtimes\/linux-x64\/native\/libonnxruntime_providers_\w+\.so|LICENSE|ThirdPartyNotices\.txt)$/;
const RUNTIME_PACKAGES = ["onnxruntime-node", "onnxruntime-common"];
const BINARIES = join("node_modules", "onnxruntime-node", "bin", "napi-v6", "linux", "x64");

/** What the user must agree to before `addCuda`. Throws if there is nothing to agree to. */
export function cudaQuestion({ url, bytes }: Archive = cudaArchive()): string {
  checkCanAdd();
  return (
    `Download ONNX Runtime's CUDA provider, ${Math.round(bytes / 1e6)} MB, from ${new URL(url).host} ` +
    `into ${cudaFolder()}? It needs ${NVIDIA_LIBRARIES}, which you install yourself.`
  );
}

/** Gives the folder, which appears whole or not at all. */
export async function addCuda(archive = cudaArchive(), task: Task = {}): Promise<string> {
  checkCanAdd();
  const zip = await download(archive, task);
  const files = await promisify<Uint8Array, AsyncUnzipOptions, Unzipped>(unzip)(zip, {
    filter: ({ name }) => WANTED.test(name),
  });
  task.signal?.throwIfAborted();

  const folder = cudaFolder();
  await install(files, folder).catch((cause) => Promise.reject(explain(`Cannot write ${folder}`, cause)));
  return folder;
}

function checkCanAdd(): void {
  if (process.platform !== "linux" || process.arch !== "x64") {
    throw new Error("The CUDA provider is for Linux on x64 only. Elsewhere, what can use a GPU is installed already.");
  }
  if (!existsSync(bundledPath("dist", BINARIES))) {
    throw new Error("This package has no native runtime to add CUDA to. Install the one for linux-x64.");
  }
  if (cudaRuntime()) throw new Error(`The CUDA provider is there already. To remove it, delete ${cudaFolder()}.`);
}

async function download({ url, bytes, sha256 }: Archive, { signal, report }: Task): Promise<Buffer> {
  const content = Buffer.alloc(bytes);
  let done = 0;
  try {
    const response = await fetchByProxy(url, { signal });
    if (!response.ok) throw new Error(`it answered ${response.status} ${response.statusText}`);
    for await (const chunk of response.body ?? []) {
      if (done + chunk.length > bytes) throw new Error("the file is larger than it should be");
      content.set(chunk, done);
      done += chunk.length;
      report?.({ done, total: bytes });
    }
    if (createHash("sha256").update(content).digest("hex") !== sha256) throw new Error("the file's checksum is wrong");
    return content;
  } catch (error) {
    signal?.throwIfAborted();
    const { message } = ((error as Error).cause ?? error) as Error;
    throw new Error(`The download from ${new URL(url).host} failed: ${message}. Nothing was added.`, { cause: error });
  }
}

async function install(files: Unzipped, folder: string): Promise<void> {
  await mkdir(dirname(folder), { recursive: true });
  const partial = await mkdtemp(`${folder}.partial-`);
  try {
    for (const name of RUNTIME_PACKAGES) {
      await cp(bundledPath("dist", "node_modules", name), join(partial, "node_modules", name), { recursive: true });
    }
    for (const [name, content] of Object.entries(files)) {
      await writeFile(join(partial, BINARIES, basename(name)), content);
    }
    // Whatever is there lacks its runtime.
    await rm(folder, { recursive: true, force: true });
    await rename(partial, folder);
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
}
