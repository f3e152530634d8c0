import { RequestType, RequestType0, type WorkDoneProgressParams } from "vscode-languageserver-protocol";

/** The formats that `namadipa/export` writes. */
export const ExportFormatsRequest = new RequestType0<ExportFormat[], void>("namadipa/exportFormats");

export interface ExportFormat {
  id: string;
  label: string;
  /** Without the dot. */
  extension: string;
}

/** Writes a corpus, with work-done progress. If it fails or is cancelled, the output stays as it was. */
export const ExportRequest = new RequestType<ExportParams, ExportResult, void>("namadipa/export");

export interface ExportParams extends WorkDoneProgressParams {
  sources: ExportSource[];
  format: string;
  /** A file URI. An existing file is replaced only if it has the format's extension and is not a source. */
  output: string;
}

export interface ExportSource {
  uri: string;
  /** The text as it stands in the editor. Without it, the file is read. */
  text?: string;
  /** Leave this source out unless it holds Sanskrit. */
  onlyIfSanskrit?: boolean;
}

export interface ExportResult {
  files: number;
  sentences: number;
  names: number;
  /** For each source marked `onlyIfSanskrit` that could not be read, the reason. */
  unreadable: string[];
}
