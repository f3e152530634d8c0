import { existsSync } from "node:fs";
import { basename } from "node:path";
import type { CancellationToken } from "vscode-languageserver";
import { URI } from "vscode-uri";
import { EXPORT_FORMATS, exportCorpus, type ExportFormatName, type SourceDocument } from "../../corpus/export";
import { readText } from "../../files";
import type { Task } from "../../task";
import { holdsSanskrit } from "../../text/detect";
import type { ExportFormat, ExportParams, ExportResult, ExportSource } from "../protocol";
import type { Session } from "../session";
import { runTask } from "../task";

export function exportFormats(): ExportFormat[] {
  return Object.entries(EXPORT_FORMATS).map(([id, { label, extension }]) => ({ id, label, extension }));
}

export function exportSources(session: Session, params: ExportParams, token: CancellationToken): Promise<ExportResult> {
  return runTask(session.connection, "Exporting the corpus", params, token, async (task) => {
    const format = exportFormats().find(({ id }) => id === params.format);
    if (!format) throw new Error(`There is no format "${params.format}".`);
    const out = outputPath(params.output, format);
    const { documents, unreadable } = await gather(session, params.sources, task);
    if (documents.length === 0) throw new Error(["No Sanskrit text was found to export.", ...unreadable].join(" "));
    await session.configured;
    const options = { ...task, format: format.id as ExportFormatName, out, threshold: session.settings.threshold };
    const result = await session.model.use((tagger) => exportCorpus(tagger, documents, options));
    if (!result) throw new Error("Nothing was exported, since no model could be loaded. The status bar says why.");
    return { files: documents.length, sentences: result.sentences, names: result.names, unreadable };
  });
}

/** The core protects the texts being exported. One wrong click in a dialog could also hit the edition beside them. */
function outputPath(uri: string, { label, extension }: ExportFormat): string {
  const { scheme, fsPath } = URI.parse(uri);
  if (scheme !== "file") throw new Error("A corpus can only be written to a file on disk.");
  if (existsSync(fsPath) && !fsPath.toLowerCase().endsWith(`.${extension}`)) {
    throw new Error(
      `${basename(fsPath)} is not a ${label} file, and would be lost. Choose a name that ends in .${extension}.`,
    );
  }
  return fsPath;
}

async function gather(
  session: Session,
  sources: ExportSource[],
  { signal }: Task,
): Promise<{ documents: SourceDocument[]; unreadable: string[] }> {
  const documents: SourceDocument[] = [];
  const unreadable: string[] = [];
  for (const { uri, text: given, onlyIfSanskrit } of sources) {
    signal?.throwIfAborted();
    const path = URI.parse(uri).fsPath;
    try {
      const text = given ?? session.documents.get(uri)?.text ?? (await readText(path));
      if (!onlyIfSanskrit || holdsSanskrit(text)) documents.push({ path, text });
    } catch (error) {
      if (!onlyIfSanskrit) throw error;
      unreadable.push((error as Error).message);
    }
  }
  return { documents, unreadable };
}
