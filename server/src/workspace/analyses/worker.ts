import type { Worker } from "node:worker_threads";
import type { ModelChoice } from "../../core/recognition/load";
import { REINSTALL } from "../../core/recognition/model-folder";
import type { Scheme } from "../../core/text/schemes";
import type { PackedAnalysis } from "./packed";
import { takeThread } from "./thread";
import type { ModelInUse, Reply, Request } from "./worker-main";

/** A model in a thread of its own. It takes one request at a time. */
export class AnalysisWorker {
  /** As of the last answer: a model changes its device by itself. */
  model!: ModelInUse;
  private thread?: Worker;
  private answer?: (reply: Reply | Error) => void;

  private constructor(private readonly choice: ModelChoice) {}

  /** Rejects with what to do if the model does not load. */
  static async start(choice: ModelChoice): Promise<AnalysisWorker> {
    const worker = new AnalysisWorker(choice);
    await worker.analyse([], "iast").catch((error: Error) => {
      worker.close();
      throw error;
    });
    return worker;
  }

  /** A thread that dies is started again, and gets the same passages. */
  async analyse(passages: readonly string[], scheme: Scheme): Promise<PackedAnalysis[]> {
    const request = { choice: this.choice, passages, scheme };
    let reply = await this.ask(request);
    if (reply instanceof Error) reply = await this.ask(request);
    if (reply instanceof Error) {
      throw new Error(`The model stopped twice in a row (${reply.message}). If it goes on: ${REINSTALL}`, {
        cause: reply,
      });
    }
    if ("failure" in reply) throw new Error(reply.failure);
    this.model = reply.model;
    return reply.analyses;
  }

  /** The thread frees its model first, so it keeps the process alive until then. */
  close(): void {
    this.thread?.ref();
    this.thread?.postMessage("close" satisfies Request);
  }

  /** Gives an error if the thread dies meanwhile. */
  private async ask(request: Request): Promise<Reply | Error> {
    const thread = (this.thread ??= this.startThread());
    const reply = new Promise<Reply | Error>((resolve) => (this.answer = resolve));
    thread.ref();
    thread.postMessage(request);
    return reply.finally(() => thread.unref());
  }

  private startThread(): Worker {
    let death = new Error("its thread has ended");
    return takeThread()
      .on("message", (reply: Reply) => this.answer?.(reply))
      .on("error", (error: Error) => (death = error))
      .on("exit", () => {
        this.thread = undefined;
        this.answer?.(death);
      });
  }
}
