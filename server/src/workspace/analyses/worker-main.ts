/** The thread that `AnalysisWorker` starts. It holds one model, and answers each request in turn. */
import { parentPort } from "node:worker_threads";
import { loadRecogniser, type ModelChoice } from "../../core/recognition/load";
import type { Recogniser } from "../../core/recognition/recogniser";
import { loadRuntime } from "../../core/recognition/runtime";
import type { Scheme } from "../../core/text/schemes";
import { pack, type PackedAnalysis } from "./packed";

/** The first request's `choice` holds for all. */
type Analysing = { choice: ModelChoice; passages: readonly string[]; scheme: Scheme };
export type Request = Analysing | "close";
export type ModelInUse = Pick<Recogniser, "name" | "kind" | "device">;
export type Reply = { analyses: PackedAnalysis[]; model: ModelInUse } | { failure: string };

const port = parentPort!;
let loading: Promise<Recogniser> | undefined;

// Every model needs it. If it fails, the first request is told why.
loadRuntime().catch(() => undefined);

port.on("message", async (request: Request) => {
  if (request === "close") {
    await loading?.then((recogniser) => recogniser.dispose()).catch(() => undefined);
    return port.close();
  }
  port.postMessage(await answer(request).catch(({ message }) => ({ failure: message })));
});

async function answer({ choice, passages, scheme }: Analysing): Promise<Reply> {
  const recogniser = await (loading ??= loadRecogniser(choice));
  const analyses = (await recogniser.analyse(passages, scheme)).map(pack);
  const { name, kind, device } = recogniser;
  return { analyses, model: { name, kind, device } };
}
