/** The border with Python: see `namadipa_training/job.py`. */
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { writeAtomically } from "../../files";
import type { Progress, Task } from "../../task";
import type { PreparedJob, Recipe } from "./recipe";
import { lastLine, runPython } from "./run-python";

export async function writeJob(folder: string, recipe: Recipe, job: PreparedJob, validation: string[]): Promise<void> {
  const writeExamples = (name: string, examples: object[]): Promise<void> =>
    writeAtomically(join(folder, `${name}.jsonl`), examples.map((each) => JSON.stringify(each) + "\n").join(""));
  await writeExamples("train", job.train);
  for (const [at, examples] of job.validation.entries()) await writeExamples(`validation-${at}`, examples);
  const { base, settings } = recipe;
  const description = { format: 1, base, labels: job.labels, validation, settings };
  await writeAtomically(join(folder, "job.json"), JSON.stringify(description, null, 2) + "\n");
}

/** Runs the job in `folder` unless it has run to its end already, and returns its `result.json`. */
export async function runJob(
  folder: string,
  launch: { interpreter: string; module: string; processes: number },
  task: Task,
): Promise<unknown> {
  const result = join(folder, "result.json");
  if (!existsSync(result)) {
    const { interpreter, module, processes } = launch;
    const torchrun = ["-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"];
    const args = [...(processes > 1 ? [...torchrun, `--nproc-per-node=${processes}`] : []), "-m", module, folder];
    let cause: string | undefined;
    const { succeeded, output } = await runPython(interpreter, args, task.signal, (line) => {
      const event = parseEvent(line);
      cause ??= event.error;
      if (event.progress) task.report?.(event.progress);
    });
    if (!succeeded) {
      const log = join(folder, "python.log");
      await writeAtomically(log, output);
      throw new Error(`Training failed. ${cause ?? lastLine(output)} Python's last output is in ${log}.`);
    }
  }
  return JSON.parse(await readFile(result, "utf8"));
}

/** Libraries print to standard output too. */
function parseEvent(line: string): { progress?: Progress; error?: string } {
  try {
    return line.startsWith("{") ? JSON.parse(line) : {};
  } catch {
    return {};
  }
}
