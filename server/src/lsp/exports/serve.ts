import type { ServerCapabilities } from "vscode-languageserver";
import type { Session } from "../session";
import { exportFormats, exportSources } from "./export";
import { ExportFormatsRequest, ExportRequest } from "./messages";

export function serveExports(session: Session): ServerCapabilities {
  session.connection.onRequest(ExportFormatsRequest, exportFormats);
  session.connection.onRequest(ExportRequest, (params, token) => exportSources(session, params, token));
  return {};
}
